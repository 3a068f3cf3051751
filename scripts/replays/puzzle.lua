-- A puzzle position. Watch it being set up, then finish it without a guess:
--
--   minebus script puzzle --show

local board = device("minesweeper")
board:load({
  ".*.*..**",
  "........",
  "........",
  "........",
})

board:left(3, 0)
print("Four mines are in the top row. Read the numbers from left to right.")
