# Names for the numbers that the Minesweeper programs use. Include this file
# first, because a name must be defined before it is used.

# The display has one byte for each cell, row by row. 1 to 8 show that number.
.eqv DISPLAY          0xffff8000
.eqv SHOW_CLOSED      0
.eqv SHOW_BLANK       9
.eqv SHOW_MINE        10
.eqv SHOW_WRONG_FLAG  11
.eqv SHOW_FLAG        12
.eqv SHOW_EXPLODED    13

# Input is a word that the hardware writes only while its register is zero.
# The top byte says what happened; RR, CC and MM are rows, columns and mines.
.eqv LEFT_CLICK       0x80              # 0x8000RRCC
.eqv RIGHT_CLICK      0x88              # 0x8800RRCC
                                        # 0x40MMRRCC is Reset
                                        # 0x20MMRRCC is a new size
.eqv POWER_ON_SIZE    0x000a0808        # 10 mines, 8 rows, 8 columns

# The registers of the dealer. Each reads 0 where there is none.
.eqv DEALER_RULES     0xffffc000        # -1 for the standard rules
.eqv DEALER_RETRY     0xffffc004        # 1 to keep the last game's mines
.eqv DEALER_MINES     0xffffc008        # how many mines there are
.eqv DEALER_OPEN      0xffffc00c        # a click to begin with; a store declines it
.eqv DEALER_CLICK     0xffffc010        # takes the first click, as 0xRRCC
.eqv DEALER_NEXT      0xffffc014        # then gives each mine as a click, and 0

# What the programs remember about a cell, in one byte of the field.
.eqv MINES_AROUND     0x0f              # these four bits hold 0 to 8
.eqv HAS_MINE         0x10
.eqv CONTENTS         0x1f              # both of those
.eqv IS_FLAGGED       0x20
.eqv IS_OPEN          0x40
.eqv OPEN_OR_FLAGGED  0x60

# The distance in bytes from a cell of the field to the one below it.
.eqv ROW_STEP         256

# System calls.
.eqv PRINT_INT        1
.eqv PRINT_STRING     4
.eqv READ_STRING      8
.eqv PRINT_CHAR       11
.eqv RANDOM_BELOW     42
