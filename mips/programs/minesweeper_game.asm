# Minesweeper as the course sets it: a look at the open board, then the game.
#
# Left opens a cell, or the cells round a number that has all its flags. Right
# puts a flag on or takes it off. Reset or a new size starts again.

.include "minesweeper_names.inc"

.eqv ANSWER_BYTES 64

        .data
prompt_text:    .asciiz "Press Enter key to continue...\n"
answer:         .space ANSWER_BYTES

        .text
main:
        li      $a0, POWER_ON_SIZE
on_size:
        jal     new_board
        li      $a0, 0                  # Any cell may get a mine.
        jal     scatter_mines
        la      $a0, show_contents
        jal     for_each_cell
        jal     wait_for_enter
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
        move    $a0, $v0
        jal     left_click
        j       ready
on_right:
        jal     clicked_cell
        move    $a0, $v0
        jal     right_click
        j       ready

# wait_for_enter: prints the prompt and reads a line, which is not used.
wait_for_enter:
        la      $a0, prompt_text
        li      $v0, PRINT_STRING
        syscall
        la      $a0, answer
        li      $a1, ANSWER_BYTES
        li      $v0, READ_STRING
        syscall
        jr      $ra

.include "minesweeper_board.inc"
.include "minesweeper_rules.inc"
