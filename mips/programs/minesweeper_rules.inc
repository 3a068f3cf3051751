# The rules of the game, on the board of minesweeper_board.inc.
#
# The counts are kept up to date as cells change, so only the click that ends a
# game has to look at the whole board.
#
# $s7 says which rules hold. It is 0 for the course's, as at power-on, and -1 for
# the standard ones: a flood stops at a flag, a loss keeps the right flags, and
# nothing is printed. So "bgezal $s7, routine" is a jal for the course's rules
# alone, and "bltzal" one for the standard rules.

        .data
open_count:     .word 0
flag_count:     .word 0
game_over:      .word 0                 # 1 after a win or a loss
printed_open:   .word 0                 # the counts in the last status line
printed_flags:  .word 0

open_text:      .asciiz "Number of Open Cells: "
flags_text:     .asciiz " Number of Flags: "
win_text:       .asciiz "You Win!!!\n"

        .text
# start_game: closes every cell on the display, and prints the first status.
start_game:
        addiu   $sp, $sp, -4
        sw      $ra, 0($sp)

        li      $a0, DISPLAY            # The display is like one long row.
        li      $a1, 1
        lw      $a2, cell_count
        li      $a3, SHOW_CLOSED
        jal     fill
        sw      $zero, open_count
        sw      $zero, flag_count
        sw      $zero, game_over
        bgezal  $s7, print_status       # check: ignore; $s7 may be as at power-on.

        lw      $ra, 0($sp)
        addiu   $sp, $sp, 4
        jr      $ra

# right_click: flags a closed cell, or takes its flag off.
#   $a0  the cell
right_click:
        addiu   $sp, $sp, -4
        sw      $ra, 0($sp)

        lw      $t0, game_over
        bnez    $t0, right_done
        lbu     $t0, 0($a0)
        andi    $t0, $t0, IS_OPEN
        bnez    $t0, right_done
        jal     toggle_flag
        bgezal  $s7, print_status
right_done:
        lw      $ra, 0($sp)
        addiu   $sp, $sp, 4
        jr      $ra

# toggle_flag: puts a flag on a cell that has none, or else takes it off.
#   $a0  a cell that is not open
toggle_flag:
        lbu     $t0, 0($a0)
        xori    $t0, $t0, IS_FLAGGED
        sb      $t0, 0($a0)

        li      $a1, SHOW_FLAG
        li      $t1, 1                  # the change in the number of flags
        andi    $t0, $t0, IS_FLAGGED
        bnez    $t0, toggle_count
        li      $a1, SHOW_CLOSED
        li      $t1, -1
toggle_count:
        lw      $t0, flag_count
        addu    $t0, $t0, $t1
        sw      $t0, flag_count
        j       show_cell               # It returns to our caller.

# left_click: opens a closed cell, or the cells round an open number.
#   $a0  the cell
left_click:
        addiu   $sp, $sp, -4
        sw      $ra, 0($sp)

        lw      $t0, game_over
        bnez    $t0, left_done
        lbu     $t0, 0($a0)
        andi    $t1, $t0, IS_FLAGGED
        bnez    $t1, left_done
        andi    $t1, $t0, IS_OPEN
        bnez    $t1, left_on_open
        jal     step_on
        j       left_report
left_on_open:
        jal     chord
left_report:
        bgezal  $s7, print_changes
        jal     all_safe_open
        beqz    $v0, left_done
        lw      $t0, game_over          # A board of nothing but mines is lost.
        bnez    $t0, left_done
        lw      $ra, 0($sp)
        addiu   $sp, $sp, 4
        j       win                     # It returns to our caller.
left_done:
        lw      $ra, 0($sp)
        addiu   $sp, $sp, 4
        jr      $ra

# standard_click: is left_click, unless the cell is an open blank. A flood that
# stopped at a flag can leave a closed cell beside one, and a blank does not chord.
#   $a0  the cell
standard_click:
        lbu     $t0, 0($a0)
        bne     $t0, IS_OPEN, left_click        # It returns to our caller.
        jr      $ra

# step_on: loses the game if a cell has a mine, and opens it otherwise. Either
# routine returns to our caller.
#   $a0  a closed cell
step_on:
        lbu     $t0, 0($a0)
        andi    $t0, $t0, HAS_MINE
        beqz    $t0, step_safely
        j       lose
step_safely:
        j       open_cell

# open_cell: opens a cell. A blank goes on to open every cell around it,
# recursively. The course's rules take a flag off; the standard ones stop at it.
#   $a0  a cell that is not open and has no mine
open_cell:
        addiu   $sp, $sp, -12
        sw      $ra, 0($sp)
        sw      $s0, 4($sp)
        sw      $s1, 8($sp)
        move    $s0, $a0                # the cell

        lbu     $s1, 0($s0)
        andi    $t0, $s1, IS_FLAGGED
        and     $t1, $t0, $s7           # a flag, and the standard rules
        bnez    $t1, open_done
        beqz    $t0, open_unflagged
        jal     toggle_flag
open_unflagged:
        andi    $s1, $s1, CONTENTS      # its number, as it has no mine
        ori     $t0, $s1, IS_OPEN       # Marking the cell before its neighbours
        sb      $t0, 0($s0)             # is what makes the recursion end.
        lw      $t0, open_count
        addiu   $t0, $t0, 1
        sw      $t0, open_count
        move    $a0, $s0
        jal     show_contents

        bnez    $s1, open_done
        la      $s1, neighbours
        lw      $t0, 0($s1)
open_neighbour:
        addu    $a0, $s0, $t0
        lbu     $t0, 0($a0)
        andi    $t0, $t0, IS_OPEN
        bnez    $t0, open_next
        jal     open_cell
open_next:
        addiu   $s1, $s1, 4
        lw      $t0, 0($s1)
        bnez    $t0, open_neighbour
open_done:
        lw      $ra, 0($sp)
        lw      $s0, 4($sp)
        lw      $s1, 8($sp)
        addiu   $sp, $sp, 12
        jr      $ra

# chord: if a number has exactly that many flags around it, steps on its other
# closed neighbours, row by row, until the game is lost or won.
#   $a0  an open cell
chord:
        addiu   $sp, $sp, -12
        sw      $ra, 0($sp)
        sw      $s0, 4($sp)
        sw      $s1, 8($sp)
        move    $s0, $a0                # the cell

        jal     flags_around
        lbu     $t0, 0($s0)
        andi    $t0, $t0, MINES_AROUND
        bne     $t0, $v0, chord_done    # A blank has nothing closed around it.

        la      $s1, neighbours
        lw      $t0, 0($s1)
chord_neighbour:
        addu    $a0, $s0, $t0
        lbu     $t0, 0($a0)
        andi    $t0, $t0, OPEN_OR_FLAGGED
        bnez    $t0, chord_next
        jal     step_on
        lw      $t0, game_over
        bnez    $t0, chord_done
        jal     all_safe_open
        bnez    $v0, chord_done
chord_next:
        addiu   $s1, $s1, 4
        lw      $t0, 0($s1)
        bnez    $t0, chord_neighbour
chord_done:
        lw      $ra, 0($sp)
        lw      $s0, 4($sp)
        lw      $s1, 8($sp)
        addiu   $sp, $sp, 12
        jr      $ra

# flags_around: counts the flags on the neighbours of a cell.
#   $a0  the cell
#   $v0  returns the count
flags_around:
        li      $v0, 0
        la      $t0, neighbours
        lw      $t1, 0($t0)
flags_neighbour:
        addu    $t1, $a0, $t1
        lbu     $t1, 0($t1)
        andi    $t1, $t1, IS_FLAGGED
        beqz    $t1, flags_next
        addiu   $v0, $v0, 1
flags_next:
        addiu   $t0, $t0, 4
        lw      $t1, 0($t0)
        bnez    $t1, flags_neighbour
        jr      $ra

# all_safe_open: tells whether only mines are left to open.
#   $v0  returns 1 if so, and 0 if not
all_safe_open:
        lw      $t0, open_count
        lw      $t1, mine_count
        addu    $t0, $t0, $t1
        lw      $t1, cell_count
        seq     $v0, $t0, $t1
        jr      $ra

# win: ends the game, flags the remaining mines and says so.
win:
        addiu   $sp, $sp, -4
        sw      $ra, 0($sp)

        li      $t0, 1
        sw      $t0, game_over
        la      $a0, flag_if_closed
        jal     for_each_cell
        bltz    $s7, win_done
        jal     print_changes
        la      $a0, win_text
        li      $v0, PRINT_STRING
        syscall
win_done:
        lw      $ra, 0($sp)
        addiu   $sp, $sp, 4
        jr      $ra

# flag_if_closed: flags a cell, unless it is open or has a flag already.
#   $a0  the cell
flag_if_closed:
        lbu     $t0, 0($a0)
        andi    $t0, $t0, OPEN_OR_FLAGGED
        bnez    $t0, flag_not_needed
        j       toggle_flag             # It returns to our caller.
flag_not_needed:
        jr      $ra

# lose: ends the game, and shows all the mines and wrong flags.
#   $a0  the mine that was stepped on
lose:
        addiu   $sp, $sp, -8
        sw      $ra, 0($sp)
        sw      $s0, 4($sp)
        move    $s0, $a0

        li      $t0, 1
        sw      $t0, game_over
        la      $a0, show_truth
        jal     for_each_cell
        move    $a0, $s0
        li      $a1, SHOW_EXPLODED
        jal     show_cell

        lw      $ra, 0($sp)
        lw      $s0, 4($sp)
        addiu   $sp, $sp, 8
        jr      $ra

# show_truth: shows a cell's mine, or crosses out its flag if it has no mine.
# The standard rules leave a flag that was right.
#   $a0  the cell
show_truth:
        lbu     $t0, 0($a0)
        li      $a1, SHOW_MINE
        andi    $t1, $t0, HAS_MINE
        bnez    $t1, truth_mine
        li      $a1, SHOW_WRONG_FLAG
        andi    $t1, $t0, IS_FLAGGED
        bnez    $t1, truth_differs
        jr      $ra
truth_mine:
        bgez    $s7, show_cell          # It returns to our caller.
        andi    $t1, $t0, IS_FLAGGED
        beqz    $t1, truth_differs
        jr      $ra
truth_differs:
        j       show_cell               # It returns to our caller.

# print_changes: prints the status if a count has changed since the last one.
print_changes:
        lw      $t0, open_count
        lw      $t1, printed_open
        bne     $t0, $t1, changes_found
        lw      $t0, flag_count
        lw      $t1, printed_flags
        bne     $t0, $t1, changes_found
        jr      $ra
changes_found:
        j       print_status            # It returns to our caller.

# print_status: prints the numbers of open cells and of flags on one line.
print_status:
        la      $a0, open_text
        li      $v0, PRINT_STRING
        syscall
        lw      $a0, open_count
        sw      $a0, printed_open
        li      $v0, PRINT_INT
        syscall
        la      $a0, flags_text
        li      $v0, PRINT_STRING
        syscall
        lw      $a0, flag_count
        sw      $a0, printed_flags
        li      $v0, PRINT_INT
        syscall
        li      $a0, '\n'
        li      $v0, PRINT_CHAR
        syscall
        jr      $ra
