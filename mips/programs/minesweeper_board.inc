# The board: where the mines are, and how a cell gets on the display.
#
# The field has a byte for each cell. Its rows are 256 bytes apart whatever the
# size of the board, so the 0xRRCC of a click is the cell's offset in the field.
# Routines name a cell by the address of its byte.
#
# A border of cells that count as open runs round the board. Every real cell
# therefore has eight neighbours, and no loop needs to check for an edge.

        .data
rows:           .word 0
columns:        .word 0
cell_count:     .word 0
mine_count:     .word 0

# The distance from a cell to each of its neighbours, row by row. 0 ends the list.
neighbours:     .word -257, -256, -255, -1, 1, 255, 256, 257, 0

border_corner:  .space 257              # from row -1, column -1
field:          .space 33024            # 128 rows, and the border below them

        .text
# new_board: takes a size and empties the field.
#   $a0  the size, as 0x..MMRRCC
new_board:
        addiu   $sp, $sp, -4
        sw      $ra, 0($sp)

        andi    $t0, $a0, 0xff
        sw      $t0, columns
        srl     $t1, $a0, 8
        andi    $t1, $t1, 0xff
        sw      $t1, rows
        mul     $t2, $t0, $t1
        sw      $t2, cell_count
        srl     $t2, $a0, 16
        andi    $t2, $t2, 0xff
        sw      $t2, mine_count

        la      $a0, border_corner      # Paint a larger rectangle as border,
        addiu   $a1, $t1, 2
        addiu   $a2, $t0, 2
        li      $a3, IS_OPEN
        jal     fill
        la      $a0, field              # then clear the board inside it.
        lw      $a1, rows
        lw      $a2, columns
        li      $a3, 0
        jal     fill

        lw      $ra, 0($sp)
        addiu   $sp, $sp, 4
        jr      $ra

# fill: stores one byte all over a rectangle whose rows are ROW_STEP apart.
#   $a0  the address of its top left corner
#   $a1  its height, at least 1
#   $a2  its width, at least 1
#   $a3  the byte
fill:
        move    $t0, $a0
        addu    $t1, $a0, $a2           # the end of this row
fill_next:
        sb      $a3, 0($t0)
        addiu   $t0, $t0, 1
        bne     $t0, $t1, fill_next
        addiu   $a0, $a0, ROW_STEP
        addiu   $a1, $a1, -1
        bnez    $a1, fill
        jr      $ra

# clicked_cell: finds the cell of a click.
#   $a0  the click, as 0x....RRCC
#   $v0  returns the cell
clicked_cell:
        andi    $t0, $a0, 0xffff
        la      $v0, field
        addu    $v0, $v0, $t0
        jr      $ra

# for_each_cell: calls a routine for every cell, row by row.
#   $a0  the address of the routine, which gets the cell in $a0
for_each_cell:
        addiu   $sp, $sp, -20
        sw      $ra, 0($sp)
        sw      $s0, 4($sp)
        sw      $s1, 8($sp)
        sw      $s2, 12($sp)
        sw      $s3, 16($sp)

        move    $s0, $a0                # the routine
        la      $s1, field              # the cell
        lw      $s2, rows               # the rows that are left
each_row:
        lw      $t0, columns
        addu    $s3, $s1, $t0           # the end of this row
each_column:
        move    $a0, $s1
        jalr    $s0
        addiu   $s1, $s1, 1
        bne     $s1, $s3, each_column
        lw      $t0, columns
        subu    $s1, $s1, $t0           # Go back to column 0,
        addiu   $s1, $s1, ROW_STEP      # and down a row.
        addiu   $s2, $s2, -1
        bnez    $s2, each_row

        lw      $ra, 0($sp)
        lw      $s0, 4($sp)
        lw      $s1, 8($sp)
        lw      $s2, 12($sp)
        lw      $s3, 16($sp)
        addiu   $sp, $sp, 20
        jr      $ra

# scatter_mines: lays mine_count mines at random. A cell that cannot take one is
# drawn again, which leaves all the others equally likely.
#   $a0  a cell to keep free, or 0 for none
scatter_mines:
        addiu   $sp, $sp, -12
        sw      $ra, 0($sp)
        sw      $s0, 4($sp)
        sw      $s1, 8($sp)

        move    $s0, $a0                # the cell to keep free
        lw      $s1, mine_count         # the mines that are left to lay
scatter_draw:
        li      $a0, 0                  # random stream 0
        lw      $a1, cell_count
        li      $v0, RANDOM_BELOW
        syscall
        lw      $t0, columns
        divu    $a0, $t0
        mflo    $t1                     # row
        mfhi    $t2                     # column
        sll     $t1, $t1, 8             # row * ROW_STEP
        la      $a0, field
        addu    $a0, $a0, $t1
        addu    $a0, $a0, $t2

        beq     $a0, $s0, scatter_draw
        lbu     $t0, 0($a0)
        andi    $t0, $t0, HAS_MINE
        bnez    $t0, scatter_draw
        jal     lay_mine
        addiu   $s1, $s1, -1
        bnez    $s1, scatter_draw

        lw      $ra, 0($sp)
        lw      $s0, 4($sp)
        lw      $s1, 8($sp)
        addiu   $sp, $sp, 12
        jr      $ra

# lay_mine: puts a mine in a cell, and adds 1 to the number of each neighbour.
#   $a0  the cell
lay_mine:
        lbu     $t0, 0($a0)
        ori     $t0, $t0, HAS_MINE
        sb      $t0, 0($a0)

        la      $t0, neighbours
        lw      $t1, 0($t0)
lay_next:
        addu    $t1, $a0, $t1
        lbu     $t2, 0($t1)
        addiu   $t2, $t2, 1             # At most 8, so it stays in MINES_AROUND.
        sb      $t2, 0($t1)
        addiu   $t0, $t0, 4
        lw      $t1, 0($t0)
        bnez    $t1, lay_next
        jr      $ra

# show_contents: shows what a cell hides: a mine, a number or a blank.
#   $a0  the cell
show_contents:
        lbu     $t0, 0($a0)
        li      $a1, SHOW_MINE
        andi    $t1, $t0, HAS_MINE
        bnez    $t1, show_chosen
        andi    $a1, $t0, MINES_AROUND
        bnez    $a1, show_chosen
        li      $a1, SHOW_BLANK
show_chosen:
        j       show_cell               # It returns to our caller.

# show_cell: puts a byte on the display.
#   $a0  the cell
#   $a1  the byte
show_cell:
        la      $t0, field
        subu    $t0, $a0, $t0           # 0xRRCC
        srl     $t1, $t0, 8             # row
        andi    $t0, $t0, 0xff          # column
        lw      $t2, columns
        mul     $t1, $t1, $t2
        addu    $t0, $t1, $t0           # row * columns + column
        sb      $a1, DISPLAY($t0)
        jr      $ra
