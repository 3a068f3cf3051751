-- Plays as a good player does: always the nearest move, with chords where they
-- save clicks, and with the time that a hand needs to get there.

local solver = require("solver")
local board = device("minesweeper")
local hand = { row = 8, col = 15 }

local function distance(row, col)
  return math.sqrt((row - hand.row) ^ 2 + (col - hand.col) ^ 2)
end

local function click(button, row, col)
  machine:run_for(0.16 + 0.04 * distance(row, col))
  board[button](board, row, col)
  hand = { row = row, col = col }
end

-- Returns the neighbours of a cell that are still to be opened, and those to be flagged.
local function closed_around(view, row, col)
  local safe, mines = 0, {}
  for r, c in board:neighbours(row, col) do
    if board:cell(r, c) == board.CLOSED then
      local chance = view:probability(r, c)
      if chance == 0 then
        safe = safe + 1
      elseif chance == 1 then
        mines[#mines + 1] = { r, c }
      else
        return 0, {}
      end
    end
  end
  return safe, mines
end

local function open(view, row, col)
  for r, c in board:neighbours(row, col) do
    if board:cell(r, c) > board.CLOSED and board:cell(r, c) < board.BLANK then
      local safe, mines = closed_around(view, r, c)
      if safe > #mines then
        for _, mine in ipairs(mines) do
          click("right", mine[1], mine[2])
        end
        return click("left", r, c)
      end
    end
  end
  click("left", row, col)
end

machine:run_for(0.5)
click("left", hand.row, hand.col)
while board:state() == "playing" do
  local view, nearest = solver.analyse(board), nil
  for row, col in view:safe() do
    if not nearest or distance(row, col) < distance(nearest[1], nearest[2]) then
      nearest = { row, col }
    end
  end
  open(view, nearest[1], nearest[2])
end
