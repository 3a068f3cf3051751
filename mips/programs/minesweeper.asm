# Minesweeper: open every cell that has no mine. The first click is safe.
#
# Left opens a cell, or the cells round a number that has all its flags. Right
# puts a flag on or takes it off. Reset or a new size starts again.
#
# A program argument sets a puzzle: "*" for a mine and "0" for any other cell,
# row by row. It is used as it is, so the first click may lose, on any board
# with that many cells. Boards of other sizes are random.
#
# The mode comes from the dealer; see minesweeper_dealer.inc. $s7 holds its
# rules throughout; see minesweeper_rules.inc.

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
        lw      $t0, DEALER_RETRY
        bnez    $t0, on_retry
        jal     new_board
        lw      $s7, DEALER_RULES
        bltzal  $s7, take_mine_count
        jal     use_layout
begin:
        jal     start_game
        bltz    $s7, open_first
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
        bgezal  $s7, left_click
        bgez    $s7, ready
        jal     standard_click
        j       ready
on_right:
        jal     clicked_cell
        move    $a0, $v0
        jal     right_click
        j       ready
on_retry:
        la      $a0, close_cell
        jal     for_each_cell
        j       begin
open_first:
        lw      $a0, DEALER_OPEN        # A daily board begins with a cell open.
        bnez    $a0, on_left
        j       ready

# close_cell: makes the field forget that a cell was open or flagged.
#   $a0  the cell
close_cell:
        lbu     $t0, 0($a0)
        andi    $t0, $t0, CONTENTS
        sb      $t0, 0($a0)
        jr      $ra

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
        bgez    $s7, scatter_mines      # Either routine returns to our caller.
        j       deal_mines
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

# use_layout: lays the mines of the layout if it fits the board, and sets
# mines_laid to say whether it does.
use_layout:
        lw      $t0, layout_length
        lw      $t1, cell_count
        beq     $t0, $t1, use_fitting
        sw      $zero, mines_laid
        jr      $ra
use_fitting:
        li      $t0, 1
        sw      $t0, mines_laid
        sw      $zero, mine_count       # The layout says how many there are,
        sw      $zero, DEALER_OPEN      # and the dealer cannot know a safe cell.
        lw      $t0, layout
        sw      $t0, layout_next
        la      $a0, lay_from_layout
        j       for_each_cell           # It returns to our caller.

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
.include "minesweeper_dealer.inc"
