-- A puzzle position. Watch it being set up, then finish it without a guess:
--
--   minebus script puzzle --show

local LAYOUT = {
  "0*0*00**",
  "00000000",
  "00000000",
  "00000000",
}

-- The default program takes a layout as its argument, and uses it on a board of that size.
machine:reboot(1, { args = { table.concat(LAYOUT) } })
local board = device("minesweeper")
board:resize(#LAYOUT, #LAYOUT[1], 4)

board:left(3, 0)
print("Four mines are in the top row. Read the numbers from left to right.")
