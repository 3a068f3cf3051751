# Snake for a person: the same rules and registers, with a title, a head, sound and an ending.
#
# minebus: control left,right,up,down steer

.include "arcade_bitmap.inc"

.eqv ALL_FOOD       419                 # The snake then fills the field.
.eqv HEAD           0x00ffff87
.eqv LOOKS          5                   # at the keyboard, in each frame
.eqv BETWEEN_LOOKS  20                  # milliseconds

        .data
title_text:     .asciiz "SNAKE"

        .text
title:
        set     (phase, PLAYING)
        write   (title_text, 6, 3, WHITE)
        li      $s0, 6
title_snake:
        move    $a0, $s0
        srl     $a1, $s0, 2             # It winds: four cells up, and four down.
        andi    $a1, $a1, 1
        addiu   $a1, $a1, 11
        li      $a2, SNAKE
        jal     draw_dot
        addiu   $s0, $s0, 1
        blt     $s0, 22, title_snake
        li      $a0, 22
        li      $a1, 12
        li      $a2, HEAD
        jal     draw_dot
        li      $a0, 25
        li      $a1, 12
        li      $a2, FOOD
        jal     draw_dot
        jal     wait_for_key
new_game:
        li      $s0, START
        li      $s1, 0
        li      $s2, 0
        li      $s3, 0
        li      $s4, 0
        set     (phase, PLAYING)
        sw      $zero, score
        jal     draw_field
        sw      $s0, body
        li      $t0, HEAD
        sw      $t0, ($s0)
        la      $a0, start_tune
        jal     play_tune
next_food:
        sw      $s4, score
        li      $s5, WON
        beq     $s4, ALL_FOOD, ending
        jal     place_food
next_move:
        move    $a0, $s1
        jal     wait_and_steer
        move    $s1, $v0
        beqz    $s1, next_move

        li      $t0, SNAKE              # The old head becomes body.
        sw      $t0, ($s0)
        addu    $s0, $s0, $s1
        lw      $t1, ($s0)
        beq     $t1, WALL, hit
        beq     $t1, SNAKE, hit
        li      $t0, HEAD
        sw      $t0, ($s0)
        addiu   $s2, $s2, 4
        andi    $s2, $s2, RING_MASK
        sw      $s0, body($s2)
        beq     $t1, FOOD, eat
        lw      $t0, body($s3)
        sw      $zero, ($t0)
        addiu   $s3, $s3, 4
        andi    $s3, $s3, RING_MASK
        j       next_move
eat:
        andi    $a0, $s4, 7             # The pitch climbs with each bite, eight at a time.
        sll     $a0, $a0, 1
        addiu   $a0, $a0, 72
        beep    (70)
        addiu   $s4, $s4, 1
        j       next_food
hit:
        li      $t0, WHITE
        sw      $t0, ($s0)
        li      $a0, 36
        beep    (200)
        li      $s5, LOST
ending:
        move    $a0, $s5
        jal     show_ending
        j       new_game

# wait_and_steer: lets a frame pass, and reads keys until one turns the snake. So the repeats of a held key
# do not delay a turn, and the second of two quick turns is kept for the next frame.
#   $a0  the step so far
#   $v0  returns the new step
wait_and_steer:
        push    ($ra)
        push    ($s0)
        push    ($s1)
        push    ($s2)
        move    $s0, $a0                # the old step
        move    $s1, $a0                # the new one
        li      $s2, LOOKS
look:
        sleep   (BETWEEN_LOOKS)
        bne     $s1, $s0, looked
        move    $a0, $s0
        jal     steer
        move    $s1, $v0
looked:
        addiu   $s2, $s2, -1
        bnez    $s2, look
        move    $v0, $s1
        pop     ($s2)
        pop     ($s1)
        pop     ($s0)
        pop     ($ra)
        jr      $ra

# wait_for_key: waits for any key, and takes it.
wait_for_key:
        lw      $t0, KEY_READY
        andi    $t0, $t0, 1
        beqz    $t0, wait_for_key
        lw      $t0, KEY_DATA
        jr      $ra
