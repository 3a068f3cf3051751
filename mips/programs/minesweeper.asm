# Minesweeper: open every cell that has no mine. The first click is safe.
#
# Left opens a cell, or the cells round a number that has all its flags. Right
# puts a flag on or takes it off. Reset or a new size starts again.
#
# A program argument sets a puzzle: "*" for a mine and "0" for any other cell,
# row by row. It is used as it is, so the first click may lose, on any board
# with that many cells. Boards of other sizes are random.

.include "minesweeper_names.inc"


        .data
mines_laid:     .word 0                 # 0 until this game has its mines
layout:         .word 0                 # the address of the argument
layout_length:  .word 0                 # 0 if there is none
layout_next:    .word 0                 # the next character for lay_from_layout

usage_text:     .asciiz "A layout has only a * or a 0 for each cell, so the mines are random.\n"

        .text
main:
        beqz    $a0, power_on           # $a0 is the number of arguments,
        lw      $a0, 0($a1)             # and $a1 points to their addresses.
        jal     take_layout
power_on:
        li      $a0, POWER_ON_SIZE
on_size:
        jal     new_board
        jal     use_layout
        sw      $v0, mines_laid
        jal     start_game
ready:
        move    $t9, $zero              # This lets the hardware send more input.
wait:   beq $t9, $zero, wait
        move    $a0, $t9
        srl     $t0, $a0, 24
        beq     $t0, LEFT_CLICK, on_left
        beq     $t0, RIGHT_CLICK, on_right
        j       on_size                 # Reset and a new size both carry a size.
on_left:
        jal     clicked_cell
        move    $s0, $v0
        move    $a0, $s0
        jal     lay_mines_if_first
        move    $a0, $s0
        jal     left_click
        j       ready
on_right:
        jal     clicked_cell
        move    $a0, $v0
        jal     right_click
        j       ready

# lay_mines_if_first: lays the mines just before the first cell is opened,
# anywhere but there. A click on a flag opens nothing, so it does not count.
#   $a0  the cell of a left click
lay_mines_if_first:
        lw      $t0, mines_laid
        bnez    $t0, not_first
        lbu     $t0, 0($a0)
        andi    $t0, $t0, IS_FLAGGED
        bnez    $t0, not_first
        li      $t0, 1
        sw      $t0, mines_laid
        j       scatter_mines           # It returns to our caller.
not_first:
        jr      $ra

# take_layout: remembers a layout and its length, or says that it is not one.
#   $a0  the address of the text
take_layout:
        sw      $a0, layout
        move    $t0, $a0
take_character:
        lbu     $t1, 0($t0)
        beqz    $t1, take_length
        addiu   $t0, $t0, 1
        beq     $t1, '0', take_character
        beq     $t1, '*', take_character

        la      $a0, usage_text
        li      $v0, PRINT_STRING
        syscall
        jr      $ra
take_length:
        subu    $t0, $t0, $a0
        sw      $t0, layout_length
        jr      $ra

# use_layout: lays the mines of the layout, if it fits the board.
#   $v0  returns 1 if it does, and 0 if not
use_layout:
        addiu   $sp, $sp, -4
        sw      $ra, 0($sp)

        li      $v0, 0
        lw      $t0, layout_length
        lw      $t1, cell_count
        bne     $t0, $t1, use_done
        sw      $zero, mine_count       # The layout says how many there are.
        lw      $t0, layout
        sw      $t0, layout_next
        la      $a0, lay_from_layout
        jal     for_each_cell
        li      $v0, 1
use_done:
        lw      $ra, 0($sp)
        addiu   $sp, $sp, 4
        jr      $ra

# lay_from_layout: takes the layout's next character, and lays a mine for a "*".
#   $a0  the cell that the character stands for
lay_from_layout:
        lw      $t0, layout_next
        lbu     $t1, 0($t0)
        addiu   $t0, $t0, 1
        sw      $t0, layout_next
        bne     $t1, '*', lay_nothing
        lw      $t0, mine_count
        addiu   $t0, $t0, 1
        sw      $t0, mine_count
        j       lay_mine                # It returns to our caller.
lay_nothing:
        jr      $ra

.include "minesweeper_board.inc"
.include "minesweeper_rules.inc"
