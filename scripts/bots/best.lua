-- Takes forced coin flips at once, looks two moves ahead before other guesses, and searches the endgame.
--
-- The safest cell may tell nothing and leave another guess to make. So when no cell is certain, this bot
-- takes the first of these that applies, and with --show prints which it was:
--
-- 1. A forced coin flip. Its risk must be taken some time, and taken now it may save a guess elsewhere.
-- 2. The endgame. With at most 500 layouts left it plays perfectly. With at most 20,000 it searches three
--    guesses in each position.
-- 3. Looking ahead. A guess scores the prospects after each number that it may show, weighted by the chance
--    of that number. It gets credit for its trap, since dying in a game that was lost anyway costs nothing.
--    Guesses that score nearly the same are scored again, one move deeper.
--
-- Coin flips, traps and the endgame follow David Hill's solver.

-- luacheck: globals choose
local solver = require("solver")

local OPENING_INSET = 3 -- how far from the corner to start, if the first click is always a blank
local PERFECT_LAYOUTS = 500 -- search every way to the end once this few layouts are left
local ENDGAME_LAYOUTS = 20000 -- search the likely ways from this many
local ENDGAME_WIDTH = 3 -- which is this many guesses in each position
local ENDGAME_EFFORT = 3000000 -- give a search up after this much work
local INLAND_GUESSES = 12 -- how many cells that touch no number are worth a look
local SAFE_ENOUGH = 0.92 -- a guess must be this safe, compared with the safest
local TRAP_CREDIT = 0.27 -- how much of the risk that is lost anyway is forgiven
local FINALISTS = 4 -- how many guesses may get a second look
local CLOSE_ENOUGH = 0.982 -- if they score this well, compared with the best
local SAME_SCORE = 1e-7 -- guesses this close are mirror images, so one of them will do
local SECOND_LOOK = 0.7 -- how far the second look is trusted over the first
local SECOND_GUESSES = 4 -- how many guesses it tries for the next move
local SECOND_INLAND = 3 -- how many of those may touch no number
local SECOND_SAFE_CELLS = 2 -- how many safe cells it tries, if there are any
local TOO_UNLIKELY = 0.03 -- it passes over numbers with a smaller chance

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

---Rates a cell by the position after each number that it may show, weighted by the chance of that number.
---@param view View
---@param row integer
---@param col integer
---@param rate fun(after: View, chance: number): number
---@return number worth
---@return integer numbers how many it may show
local function worth(view, row, col, rate)
  local total, numbers = 0, 0
  for after, chance in view:outcomes(row, col) do
    total, numbers = total + chance * rate(after, chance), numbers + 1
  end
  return total, numbers
end

---Rates a position as it stands.
---@param view View
---@return number
local function first_look(view)
  return view:prospects()
end

---Rates the first few cells that may tell something, from an iterator that gives the safest first.
---@param view View
---@param cells fun(): integer, integer
---@param most integer
---@return number? best nil if there is no such cell
---@return number? mean
local function try_cells(view, cells, most)
  local best, total, tried, safest = nil, 0, 0, nil
  for row, col in cells do
    if not view:number_known(row, col) then
      local safety = 1 - view:probability(row, col)
      safest = safest or safety
      if tried == most or safety < SAFE_ENOUGH * safest then
        break
      end
      local points = worth(view, row, col, first_look)
      best, total, tried = math.max(best or 0, points), total + points, tried + 1
    end
  end
  return best, best and total / tried
end

---Rates a position by playing one more move in it.
---@param view View
---@param chance number of getting there
---@return number
local function second_look(view, chance)
  if chance < TOO_UNLIKELY then
    return first_look(view)
  end
  -- Every safe cell will be opened, so their mean counts. Of guesses, only the best does.
  local _, mean = try_cells(view, view:safe(), SECOND_SAFE_CELLS)
  return mean or try_cells(view, view:guesses(SECOND_INLAND), SECOND_GUESSES) or first_look(view)
end

---@alias Guess {row: integer, col: integer, credit: number, score: number}

---Lists the guesses that are safe enough and tell something, the best first.
---@param view View
---@return Guess[]
local function shortlist(view)
  local list, safest = {}, 0
  for row, col in view:guesses(INLAND_GUESSES) do
    local trap = view:trap(row, col)
    local safety = (1 - view:probability(row, col)) * (1 + trap)
    if safety >= SAFE_ENOUGH * safest and not view:number_known(row, col) then
      local points, numbers = worth(view, row, col, first_look)
      if numbers > 1 then -- a cell that can show only one number tells nothing, so its risk can wait
        local credit = 1 + TRAP_CREDIT * trap
        list[#list + 1] = { row = row, col = col, credit = credit, score = points * credit }
        safest = math.max(safest, safety)
      end
    end
  end
  table.sort(list, function(a, b)
    return a.score > b.score
  end)
  return list
end

---Returns the best guess, or nil if no cell tells anything. A close race gets a second look.
---@param view View
---@return Guess?
local function look_ahead(view)
  local list = shortlist(view)
  local finalists = {}
  for place, rival in ipairs(list) do
    local twin = place > 1 and list[place - 1].score - rival.score < SAME_SCORE
    if #finalists < FINALISTS and rival.score >= CLOSE_ENOUGH * list[1].score and not twin then
      finalists[#finalists + 1] = rival
    end
  end
  if #finalists < 2 then
    return list[1]
  end
  local best, best_score = nil, -1
  for _, finalist in ipairs(finalists) do
    local second = worth(view, finalist.row, finalist.col, second_look) * finalist.credit
    local score = SECOND_LOOK * second + (1 - SECOND_LOOK) * finalist.score
    if score > best_score then
      best, best_score = finalist, score
    end
  end
  return best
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
    row, col = view:endgame(ENDGAME_EFFORT, view:layouts() > PERFECT_LAYOUTS and ENDGAME_WIDTH or nil)
    if row then
      return row, col, "wins the most endgames"
    end
  end
  local best = view:exact() and look_ahead(view)
  if best then
    return best.row, best.col, "has the best prospects"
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
