# Drawing on the bitmap display, which has a word for each cell, row by row.

        .include "constants.asm"

        .text
        .globl paint, clear_screen

# paint colours one cell.
#   $a0: the colour   $a1: x   $a2: y
paint:  mul     $t0, $a2, WIDTH
        add     $t0, $t0, $a1
        sll     $t0, $t0, 2
        sw      $a0, SCREEN($t0)
        jr      $ra

# clear_screen gives every cell the colour of the floor.
clear_screen:
        li      $t0, SCREEN
        li      $t1, WIDTH
        mul     $t1, $t1, HEIGHT        # cells to go
        li      $t2, FLOOR_COLOUR
next:   sw      $t2, 0($t0)
        addi    $t0, $t0, 4
        addi    $t1, $t1, -1
        bnez    $t1, next
        jr      $ra
