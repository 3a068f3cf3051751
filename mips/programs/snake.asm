# Snake, steered with w, a, s and d. In MARS, connect these two tools:
#
# minebus: device bitmap:base=0x10008000,width=256,height=128,unit=8
# minebus: device keyboard
# minebus: referee snake
#
# Scripts and bots meet the bare game in this file. A person starts in snake_arcade.inc, which dresses it up.
#
# minebus: title Snake
# minebus: about Eat and grow, and keep off the walls and your tail
# minebus: person start title
# minebus: person device keyboard:arrows=wasd

.eqv SCREEN         0x10008000
.eqv COLUMNS        32
.eqv LAST_COLUMN    31
.eqv LAST_ROW       15
.eqv CELLS          512
.eqv ROW_BYTES      128
.eqv UP_A_ROW       -128
.eqv START          0x10008420          # row 8, column 8
.eqv RING_MASK      2047                # The body is a ring of CELLS words.

.eqv KEY_READY      0xffff0000
.eqv KEY_DATA       0xffff0004
.eqv FRAME          100                 # milliseconds

.eqv EMPTY          0x00000000
.eqv WALL           0x005f87af
.eqv SNAKE          0x005fd75f
.eqv FOOD           0x00ff5f5f

        .data
body:           .word 0:CELLS           # the addresses of the snake's cells
score_text:     .asciiz "Steer with w, a, s and d. Score: "

# $s0  the address of the head          $s1  the step from it to the next cell
# $s2  the head's place in body         $s3  the tail's place
# $s4  the score
        .text
main:
        jal     draw_field
        li      $s0, START
        li      $s1, 0                  # The snake waits for the first key.
        li      $s2, 0
        li      $s3, 0
        li      $s4, 0
        sw      $s0, body
        li      $t0, SNAKE
        sw      $t0, ($s0)
fed:
        jal     place_food
        move    $a0, $s4
        jal     print_score
frame:
        li      $a0, FRAME
        li      $v0, 32
        syscall
        move    $a0, $s1
        jal     steer
        move    $s1, $v0
        beqz    $s1, frame

        addu    $s0, $s0, $s1
        lw      $t1, ($s0)              # The screen tells what is there.
        beq     $t1, WALL, crashed
        beq     $t1, SNAKE, crashed
        li      $t0, SNAKE
        sw      $t0, ($s0)
        addiu   $s2, $s2, 4
        andi    $s2, $s2, RING_MASK
        sw      $s0, body($s2)
        beq     $t1, EMPTY, move_tail
        addiu   $s4, $s4, 1
        j       fed
move_tail:
        lw      $t0, body($s3)
        sw      $zero, ($t0)
        addiu   $s3, $s3, 4
        andi    $s3, $s3, RING_MASK
        j       frame
crashed:
        li      $a0, 1000
        li      $v0, 32
        syscall
        j       main

# steer: reads a key, if there is one. The snake cannot turn back on itself.
#   $a0  the step so far
#   $v0  returns the new step
steer:
        lw      $t0, KEY_READY
        andi    $t0, $t0, 1
        beqz    $t0, keep_going
        lw      $t0, KEY_DATA
        li      $v0, UP_A_ROW
        beq     $t0, 'w', turn
        li      $v0, ROW_BYTES
        beq     $t0, 's', turn
        li      $v0, -4
        beq     $t0, 'a', turn
        li      $v0, 4
        bne     $t0, 'd', keep_going
turn:   addu    $t0, $v0, $a0
        bnez    $t0, steered
keep_going:
        move    $v0, $a0
steered:
        jr      $ra

# draw_field: empties the screen, with a wall around it.
draw_field:
        li      $t0, 0                  # the cell's number
draw_cell:
        div     $t1, $t0, COLUMNS       # the row
        rem     $t2, $t0, COLUMNS       # the column
        li      $t3, WALL
        beqz    $t1, paint_cell
        beq     $t1, LAST_ROW, paint_cell
        beqz    $t2, paint_cell
        beq     $t2, LAST_COLUMN, paint_cell
        li      $t3, EMPTY
paint_cell:
        sll     $t1, $t0, 2
        li      $t2, SCREEN
        addu    $t1, $t1, $t2
        sw      $t3, ($t1)
        addiu   $t0, $t0, 1
        blt     $t0, CELLS, draw_cell
        jr      $ra

# place_food: puts food on an empty cell, chosen at random.
place_food:
        li      $a0, 0
        li      $a1, CELLS
        li      $v0, 42
        syscall
        sll     $a0, $a0, 2
        li      $t0, SCREEN
        addu    $a0, $a0, $t0
        lw      $t0, ($a0)
        bne     $t0, EMPTY, place_food
        li      $t0, FOOD
        sw      $t0, ($a0)
        jr      $ra

# print_score: prints a line with the score.
#   $a0  the score
print_score:
        move    $t0, $a0
        la      $a0, score_text
        li      $v0, 4
        syscall
        move    $a0, $t0
        li      $v0, 1
        syscall
        li      $a0, '\n'
        li      $v0, 11
        syscall
        jr      $ra

.include "snake_arcade.inc"
