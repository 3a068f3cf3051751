# The screens that Snake and Simon share, on a bitmap of 32 by 16. A game supplies wait_for_key.

.include "arcade_macros.inc"
.include "arcade.inc"

.eqv BITMAP         0x10008000
.eqv BITMAP_END     0x10008800
.eqv MIDDLE         16
.eqv WHITE          0x00ffffff
.eqv GOLD           0x00ffd75f
.eqv CRIMSON        0x00ff5f5f
.eqv QUIET          250                 # milliseconds; a held key repeats faster

        .text
# draw_dot: colours one cell.
#   $a0, $a1  x and y       $a2  the colour
draw_dot:
        sll     $t0, $a1, 5
        addu    $t0, $t0, $a0
        sll     $t0, $t0, 2
        sw      $a2, BITMAP($t0)
        jr      $ra

# clear_screen: makes every cell black.
clear_screen:
        li      $t0, BITMAP
        li      $t1, BITMAP_END
clear_cell:
        sw      $zero, ($t0)
        addiu   $t0, $t0, 4
        bne     $t0, $t1, clear_cell
        jr      $ra

# draw_score: fills the screen with the score.
draw_score:
        push    ($ra)
        jal     clear_screen
        write   (total_text, 6, 2, WHITE)
        lw      $a0, score
        li      $a1, MIDDLE
        li      $a2, 9
        li      $a3, GOLD
        jal     draw_number
        pop     ($ra)
        jr      $ra

# show_ending: shows how the game has ended and then the score, until the player wants another.
#   $a0  LOST or WON
show_ending:
        push    ($ra)
        sw      $a0, phase
        sleep   (400)                   # time to see what has happened
        jal     clear_screen
        lw      $t0, phase
        beq     $t0, WON, show_win
        write   (game_text, 8, 2, CRIMSON)
        write   (over_text, 8, 9, CRIMSON)
        la      $a0, lost_tune
        j       ending_drawn
show_win:
        write   (you_text, 10, 2, GOLD)
        write   (win_text, 10, 9, GOLD)
        la      $a0, won_tune
ending_drawn:
        jal     play_tune
        jal     draw_score
        jal     wait_for_new_key
        pop     ($ra)
        jr      $ra

# wait_for_new_key: waits for a key that follows a quiet moment, so not for one that was typed ahead or is held.
wait_for_new_key:
        push    ($ra)
        push    ($s0)
too_soon:
        li      $v0, 30                 # the time, in $a0
        syscall
        move    $s0, $a0
        jal     wait_for_key
        li      $v0, 30
        syscall
        subu    $t0, $a0, $s0
        blt     $t0, QUIET, too_soon
        pop     ($s0)
        pop     ($ra)
        jr      $ra
