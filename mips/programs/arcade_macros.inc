# Shorthand for the built-in games. The routines that it calls are in arcade.inc.

.macro push (%register)
        addiu   $sp, $sp, -4
        sw      %register, ($sp)
.end_macro

.macro pop (%register)
        lw      %register, ($sp)
        addiu   $sp, $sp, 4
.end_macro

# set: stores a constant in a word. It changes $t0.
.macro set (%address, %value)
        li      $t0, %value
        sw      $t0, %address
.end_macro

# sleep: waits. It changes $a0 and $v0.
.macro sleep (%milliseconds)
        li      $a0, %milliseconds
        li      $v0, 32
        syscall
.end_macro

# beep: starts a note, whose pitch is in $a0, and goes on. It changes $a1 to $a3 and $v0.
.macro beep (%milliseconds)
        li      $a1, %milliseconds
        li      $a2, SQUARE_WAVE
        li      $a3, VOLUME
        li      $v0, 31
        syscall
.end_macro

# write: calls draw_text.
.macro write (%label, %x, %y, %colour)
        la      $a0, %label
        li      $a1, %x
        li      $a2, %y
        li      $a3, %colour
        jal     draw_text
.end_macro

.eqv SQUARE_WAVE    80                  # an instrument of General MIDI
.eqv VOLUME         70

# A game keeps one of these in the word phase, where its referee looks, as it does in score.
.eqv PLAYING        1
.eqv LOST           2
.eqv WON            3
