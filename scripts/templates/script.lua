-- {name}: a script that plays a few clicks, and prints what came of them.

local board = device("minesweeper")
board:left(3, 3)
board:right(0, 0)
print(board:text())
print(board:state())
