# Letters and tunes for the built-in games. A game supplies draw_dot, which takes x, y and a colour.

.eqv LETTER_STEP    4                   # dots from one letter to the next

        .data
phase:          .word 0
score:          .word 0
# A letter is 3 dots wide and 5 high. Each hexadecimal digit is a row: 7 is all three dots, and 4 the left one.
digit_shapes:   .word 0x75557, 0x26227, 0x71747, 0x71317, 0x55711, 0x74717, 0x74757, 0x71122, 0x75757, 0x75717
letter_shapes:  .word 0x25755, 0x65656, 0x34443, 0x65556, 0x74647, 0x74644, 0x34553, 0x55755, 0x72227   # A to I
                .word 0x11152, 0x55655, 0x44447, 0x57755, 0x65555, 0x25552, 0x65644, 0x25573, 0x65655   # J to R
                .word 0x34216, 0x72222, 0x55557, 0x55552, 0x55775, 0x55255, 0x55222, 0x71247            # S to Z
# A tune is pairs of a pitch (60 is middle C) and milliseconds, and ends with a zero.
start_tune:     .half 60, 80, 64, 80, 67, 80, 72, 160, 0
lost_tune:      .half 55, 200, 54, 200, 53, 200, 48, 500, 0
won_tune:       .half 67, 130, 72, 130, 76, 130, 79, 260, 76, 130, 84, 500, 0
number_text:    .space 12               # Its last byte stays zero.
game_text:      .asciiz "GAME"
over_text:      .asciiz "OVER"
you_text:       .asciiz "YOU"
win_text:       .asciiz "WIN"
total_text:     .asciiz "SCORE"

        .text
# draw_text: draws capitals, digits and spaces.
#   $a0  the text       $a1, $a2  x and y of its top left dot       $a3  the colour
draw_text:
        push    ($ra)
        push    ($s0)
        push    ($s1)
        push    ($s2)
        push    ($s3)
        move    $s0, $a0
        move    $s1, $a1
        move    $s2, $a2
        move    $s3, $a3
next_letter:
        lbu     $t0, ($s0)
        beqz    $t0, text_drawn
        beq     $t0, ' ', letter_drawn
        la      $t1, digit_shapes
        subiu   $t2, $t0, '0'
        blt     $t0, 'A', shape_found
        la      $t1, letter_shapes
        subiu   $t2, $t0, 'A'
shape_found:
        sll     $t2, $t2, 2
        addu    $t1, $t1, $t2
        lw      $a0, ($t1)
        move    $a1, $s1
        move    $a2, $s2
        move    $a3, $s3
        jal     draw_shape
letter_drawn:
        addiu   $s0, $s0, 1
        addiu   $s1, $s1, LETTER_STEP
        j       next_letter
text_drawn:
        pop     ($s3)
        pop     ($s2)
        pop     ($s1)
        pop     ($s0)
        pop     ($ra)
        jr      $ra

# draw_shape: draws one letter, from its bottom right dot back.
#   $a0  the shape      $a1, $a2  x and y of its top left dot       $a3  the colour
draw_shape:
        push    ($ra)
        push    ($s0)
        push    ($s1)
        push    ($s2)
        push    ($s3)
        push    ($s4)
        move    $s0, $a0
        addiu   $s1, $a1, 2
        addiu   $s2, $a2, 4
        move    $s3, $a3
        li      $s4, 0                  # the bit's number
next_dot:
        andi    $t0, $s0, 1
        beqz    $t0, dot_done
        andi    $t0, $s4, 3
        subu    $a0, $s1, $t0
        srl     $t0, $s4, 2
        subu    $a1, $s2, $t0
        move    $a2, $s3
        jal     draw_dot
dot_done:
        addiu   $s4, $s4, 1
        srl     $s0, $s0, 1
        bnez    $s0, next_dot
        pop     ($s4)
        pop     ($s3)
        pop     ($s2)
        pop     ($s1)
        pop     ($s0)
        pop     ($ra)
        jr      $ra

# draw_number: draws a number in decimal.
#   $a0  the number     $a1  x of its middle     $a2  y of its top     $a3  the colour
draw_number:
        move    $t0, $a0
        la      $a0, number_text+11
next_digit:
        rem     $t1, $t0, 10
        div     $t0, $t0, 10
        addiu   $t1, $t1, '0'
        addiu   $a0, $a0, -1
        sb      $t1, ($a0)
        addiu   $a1, $a1, -2            # half a letter
        bnez    $t0, next_digit
        j       draw_text               # It returns to our caller.

# play_tune: returns when the tune has ended.
#   $a0  the tune
play_tune:
        move    $t0, $a0
next_note:
        lhu     $a0, ($t0)
        beqz    $a0, tune_played
        lhu     $a1, 2($t0)
        li      $a2, SQUARE_WAVE
        li      $a3, VOLUME
        li      $v0, 33
        syscall
        addiu   $t0, $t0, 4
        j       next_note
tune_played:
        jr      $ra
