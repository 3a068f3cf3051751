# Minesweeper, first step: shows a random board open, and describes each click.
#
# Reset or a new size makes another board.

.include "minesweeper_names.inc"

        .data
left_text:      .asciiz "Left-Click at row "
right_text:     .asciiz "Right-Click at row "
column_text:    .asciiz " column "
colon_text:     .asciiz ": "
mine_text:      .asciiz "Mine"
nothing_text:   .asciiz "Nothing"

        .text
main:
        li      $a0, POWER_ON_SIZE
on_size:
        jal     new_board
        li      $a0, 0                  # Any cell may get a mine.
        jal     scatter_mines
        la      $a0, show_contents
        jal     for_each_cell
ready:
        move    $t9, $zero              # This lets the hardware send more input.
wait:   beq $t9, $zero, wait
        move    $a0, $t9
        srl     $t0, $a0, 24
        beq     $t0, LEFT_CLICK, on_left
        beq     $t0, RIGHT_CLICK, on_right
        j       on_size                 # Reset and a new size both carry a size.
on_left:
        la      $a1, left_text
        jal     describe_click
        j       ready
on_right:
        la      $a1, right_text
        jal     describe_click
        j       ready

# describe_click: prints a line such as "Left-Click at row 5 column 3: Mine".
#   $a0  the click, as 0x....RRCC
#   $a1  the text that starts the line
describe_click:
        addiu   $sp, $sp, -8
        sw      $ra, 0($sp)
        sw      $s0, 4($sp)
        move    $s0, $a0                # the click

        move    $a0, $a1
        li      $v0, PRINT_STRING
        syscall
        srl     $a0, $s0, 8
        andi    $a0, $a0, 0xff          # row
        li      $v0, PRINT_INT
        syscall
        la      $a0, column_text
        li      $v0, PRINT_STRING
        syscall
        andi    $a0, $s0, 0xff          # column
        li      $v0, PRINT_INT
        syscall
        la      $a0, colon_text
        li      $v0, PRINT_STRING
        syscall

        move    $a0, $s0
        jal     clicked_cell
        move    $a0, $v0
        jal     print_contents
        li      $a0, '\n'
        li      $v0, PRINT_CHAR
        syscall

        lw      $ra, 0($sp)
        lw      $s0, 4($sp)
        addiu   $sp, $sp, 8
        jr      $ra

# print_contents: prints "Mine", "Nothing" or the number of a cell.
#   $a0  the cell
print_contents:
        lbu     $t0, 0($a0)
        li      $v0, PRINT_STRING
        la      $a0, mine_text
        andi    $t1, $t0, HAS_MINE
        bnez    $t1, print_chosen
        la      $a0, nothing_text
        andi    $t1, $t0, MINES_AROUND
        beqz    $t1, print_chosen
        li      $v0, PRINT_INT
        move    $a0, $t1
print_chosen:
        syscall
        jr      $ra

.include "minesweeper_board.inc"
