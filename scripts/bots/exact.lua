-- Opens every cell that is certainly safe, and otherwise the one least likely to be a mine.

local solver = require("solver")

---Opens each cell that an iterator gives, and tells whether there was any.
---@param board BotBoard
---@param cells fun(): integer, integer
---@return boolean
local function open_all(board, cells)
  local any = false
  for row, col in cells do
    any = true
    if board:cell(row, col) == board.CLOSED then -- a flood may have got there first
      board:left(row, col)
    end
  end
  return any
end

---Opens the safest cell. For a watcher, it first paints each cell's chance of a mine, in percent.
---@param board BotBoard
---@param view View
local function guess(board, view)
  local row, col, risk = view:safest()
  if board.watched then
    for r, c in board:closed() do
      local chance = view:probability(r, c)
      board:mark(r, c, chance == 1 and "*" or string.format("%d", chance * 100))
    end
    print(string.format("row %d column %d is the safest, at %.1f%% risk", row, col, risk * 100))
  end
  board:left(row, col)
  if board.watched then
    board:clear_marks()
  end
end

---@param board BotBoard
function play(board)
  while board:state() == "playing" do
    -- Most moves need no counting, so the quick look comes first.
    if not open_all(board, solver.obvious(board)) then
      local view = solver.analyse(board)
      if not open_all(board, view:safe()) then
        guess(board, view)
      end
    end
  end
end
