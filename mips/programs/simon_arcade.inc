# Simon for a person: the same rules and registers, with a title, a score, sound and an ending.

.include "arcade_bitmap.inc"

        .data
title_text:     .asciiz "SIMON"
play_text:      .asciiz "PLAY"

        .text
title:
        set     (phase, PLAYING)
        write   (title_text, 6, 2, GOLD)
        write   (play_text, 8, 9, WHITE)
        jal     wait_for_key
new_game:
        li      $s0, 0                  # the rounds won
        set     (phase, PLAYING)
        sw      $zero, score
        jal     draw_score
        la      $a0, start_tune
        jal     play_tune
next_round:
        sleep   (PAUSE)
        li      $a0, 0
        li      $a1, 4
        li      $v0, 42
        syscall
        li      $t0, 1
        sllv    $t0, $t0, $a0
        sb      $t0, sequence($s0)

        li      $s1, 0
next_flash:
        lbu     $t8, sequence($s1)      # The device lights the pad and sounds its note.
still_lit:
        bnez    $t8, still_lit
        addiu   $s1, $s1, 1
        ble     $s1, $s0, next_flash

        li      $s1, 0
next_press:
        jal     wait_for_key
        lbu     $t0, sequence($s1)
        bne     $v0, $t0, wrong_pad
        addiu   $s1, $s1, 1
        ble     $s1, $s0, next_press

        addiu   $s0, $s0, 1
        sw      $s0, score
        jal     draw_score
        blt     $s0, LONGEST, next_round
        li      $a0, WON
        j       ending
wrong_pad:
        li      $a0, 36
        beep    (300)
        li      $a0, LOST
ending:
        jal     show_ending
        j       new_game

# wait_for_key: waits for a pad to be pressed.
#   $v0  returns its colour
wait_for_key:
        move    $t9, $zero
no_press:
        beqz    $t9, no_press
        move    $v0, $t9
        jr      $ra
