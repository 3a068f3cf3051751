-- Takes forced coin flips at once, looks a move ahead before other guesses, and searches the endgame.

-- luacheck: globals choose
local solver = require("solver")

local OPENING_INSET = 3 -- how far from the corner to start, if the first click is always a blank
local ENDGAME_LAYOUTS = 20000 -- search to the end once this few layouts are left
local ENDGAME_EFFORT = 2000000 -- and give the search up after this much work
local INLAND_GUESSES = 12 -- how many cells that touch no number are worth a look
local PROGRESS_BONUS = 0.1 -- what many certain moves are worth, beyond being safe
local HALF_BONUS_CELLS = 1.5 -- how many safe cells earn half of that
local SECOND_CHOICE = 0.2 -- how much the second safest next move counts
local TRAP_CREDIT = 0.9 -- how much of the risk that is lost anyway is forgiven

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

---Rates a position by the chance of surviving its next move, with a bonus that grows with its safe cells.
---@param view View
---@return number
local function promise(view)
  local safe_cells, best_risk, second_risk = view:outlook()
  local safety = 1 - (1 - SECOND_CHOICE) * best_risk - SECOND_CHOICE * second_risk
  return safety + PROGRESS_BONUS * safe_cells / (safe_cells + HALF_BONUS_CELLS)
end

---Rates a guess by the promise of each number that it may show, weighted by the chance of that number.
---It returns 0 as soon as the guess cannot beat its rival.
---@param view View
---@param row integer
---@param col integer
---@param rival number the best score so far
---@return number
local function score(view, row, col, rival)
  local safety = 1 - view:probability(row, col)
  local credit = 1 + TRAP_CREDIT * view:trap(row, col)
  local total, unseen, numbers = 0, safety, 0
  local function hopeless()
    return (total + unseen * (1 + PROGRESS_BONUS)) * credit <= rival
  end
  if hopeless() then
    return 0
  end
  for after, chance in view:outcomes(row, col) do
    total, unseen, numbers = total + chance * promise(after), unseen - chance, numbers + 1
    if hopeless() then
      return 0
    end
  end
  -- A cell that can show only one number tells nothing, so its risk can wait.
  return numbers > 1 and total * credit or 0
end

---Returns the guess with the best score, or nil if no cell tells anything.
---@param view View
---@return integer? row
---@return integer? col
local function look_ahead(view)
  local best_score, best_row, best_col = 0, nil, nil
  for row, col in view:guesses(INLAND_GUESSES) do
    local points = score(view, row, col, best_score)
    if points > best_score then
      best_score, best_row, best_col = points, row, col
    end
  end
  return best_row, best_col
end

---Chooses a cell when none is certainly safe. It is global so that a bot that requires this one can replace it.
---@param view View
---@return integer row
---@return integer col
---@return string reason
function choose(view)
  local row, col = view:coin_flip()
  if row then
    return row, col, "a coin flip that nothing can settle"
  end
  if view:layouts() <= ENDGAME_LAYOUTS then
    row, col = view:endgame(ENDGAME_EFFORT)
    if row then
      return row, col, "wins the most endgames"
    end
  end
  if view:exact() then
    row, col = look_ahead(view) ---@type any, any
    if row then
      return row, col, "the best over two moves"
    end
  end
  row, col = view:safest()
  return row, col, "the safest"
end

---Makes a guess. For a watcher, it first paints each cell's chance of a mine, in percent.
---@param board BotBoard
---@param view View
local function guess(board, view)
  local row, col, reason = choose(view)
  if board.watched then
    for r, c in board:closed() do
      local chance = view:probability(r, c)
      board:mark(r, c, chance == 1 and "*" or string.format("%d", chance * 100))
    end
    print(string.format("row %d column %d, at %.1f%% risk: %s", row, col, view:probability(row, col) * 100, reason))
  end
  board:left(row, col)
  if board.watched then
    board:clear_marks()
  end
end

---Returns the cell to open first.
---@param board BotBoard
---@return integer row
---@return integer col
local function start(board)
  if board.mode == "opening" or board.mode == "noguess" then
    -- The cell is sure to be blank, and away from the edge it opens more.
    return math.min(OPENING_INSET, math.floor(board.rows / 2)), math.min(OPENING_INSET, math.floor(board.cols / 2))
  end
  return 0, 0 -- a corner is the likeliest cell to be blank
end

---@param board BotBoard
function play(board)
  local first_number = board:numbers()
  if not first_number() then -- a daily board is open already
    board:left(start(board))
  end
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
