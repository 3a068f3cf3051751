-- A click replay of a whole game, with flags and chords:
--
--   minebus script whole_game --show

local LAYOUT = {
  "00000*00",
  "00000000",
  "*00000*0",
  "00000000",
  "000*0000",
  "00000000",
  "*00000**",
  "0*0*0*0*",
}

machine:reboot(1, { args = { table.concat(LAYOUT) } })
local board = device("minesweeper")
board:resize(8, 8, 11)

---Takes a moment to think, as a person would, and then clicks.
---@param button "left"|"right"
---@param row integer
---@param col integer
local function click(button, row, col)
  machine:run_for(0.4)
  board[button](board, row, col)
end

click("left", 0, 0)
click("right", 2, 0)
click("left", 2, 1) -- A left click on a number with its flags in place is a chord.
click("right", 4, 3)
click("left", 3, 2)
click("left", 3, 4)
click("right", 2, 6)
click("right", 0, 5)
click("left", 1, 5)
click("left", 1, 6)
click("left", 3, 5)
click("left", 4, 2)
click("left", 4, 4)
click("right", 6, 0)
click("left", 5, 1)
click("left", 5, 3)
click("left", 5, 4)
click("right", 7, 3)
click("right", 7, 1)
click("left", 6, 2)
click("left", 6, 1)
click("right", 7, 5)
click("left", 6, 4)
click("right", 6, 6)
click("left", 6, 5)

print(board:state())
