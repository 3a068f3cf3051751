-- Part II: Reset and a new size start again at part I, whatever has happened in the game.

local Grid = require("lib.grid")
local boards = require("lib.boards")
local dealer = require("lib.dealer")
local display = require("lib.display")
local floods = require("lib.floods")
local opening = require("lib.opening")
local probe = require("lib.probe")
local trials = require("lib.trials")

local CLOSED = display.CLOSED
local SMALL, MEDIUM, LARGE = Grid.SMALL, Grid.MEDIUM, Grid.LARGE

---What worked before the restart. Only that is asked for after it.
---@class Abilities
---@field look boolean
---@field prompt boolean
---@field left? boolean
---@field right? boolean
---@field flood? boolean

---Starts the program at a size, if it can make that.
---@param grid TestGrid
---@return TestGame?
---@return Abilities
local function begin(grid)
  local can = {}
  local layout = dealer.first(grid, function(_, seen)
    can.look, can.prompt = #display.find(seen.shown, display.MINE) > 0, seen.asked
    return probe.read(grid, seen)
  end)
  local game = layout and trials.game(layout)
  return game and (grid == SMALL or trials.clicks_land(game)) and game or nil, can
end

---Leaves flags and open cells about for the restart to clear, and may lose the game.
---@param game TestGame
---@param can Abilities
---@param lose boolean
local function make_a_mess(game, can, lose)
  local flood = can.flood ~= false and floods.find(game)[1]
  if flood then
    can.flood = game:attempt("left", flood[1])
  end
  local numbers = game:numbers()
  for i = 1, math.min(#numbers - 1, 8) do
    local button = i % 2 == 0 and "left" or "right"
    local worked = game:attempt(button, numbers[i % 4 < 2 and i or #numbers - i])
    if can[button] ~= false then
      can[button] = worked
    end
  end
  if lose and not game.over then
    local mine = game.layout.mines[1]
    if game:attempt("left", mine) then
      pcall(display.click, game.grid, "left", mine) -- A click after the end must not block the restart.
    end
  end
end

---Checks the board that a restart gave.
---@param grid TestGrid
---@param seen Opening
---@param can Abilities
---@param when string
---@return TestGame
local function check_board(grid, seen, can, when)
  if can.prompt and not seen.asked then
    fail(when .. " the program should start again at part I, but it did not wait for Enter")
  elseif can.look and #display.find(seen.shown, display.MINE) == 0 then
    fail(when .. " the program should start again at part I, but it did not show an open board")
  elseif not display.all_closed() then
    fail(("%s every cell of the %s board should end up closed, but some are not"):format(when, grid.name))
  end
  local layout = probe.read(grid, seen)
  boards.expect_count(layout, when)
  boards.expect_numbers(layout, when)
  return trials.game(layout)
end

---Checks that the cells which the last game touched can be played again.
---@param game TestGame
---@param old TestGame
---@param can Abilities
---@param when string
local function check_play(game, old, can, when)
  local function try(button, cell, rule)
    local undo = game:save()
    game:check(button, cell, rule .. " " .. when .. ": is everything from the last game cleared?")
    undo()
  end
  local numbers, tried = game:numbers(), 0
  for i, cell in ipairs(numbers) do
    local row, col = game.grid:place(cell)
    local was = col < old.grid.cols and old.state[row * old.grid.cols + col + 1] or CLOSED
    local flagged = was == display.FLAG or old.state[cell] == display.FLAG
    if flagged or i == #numbers or was ~= CLOSED and tried < 4 then
      tried = tried + 1
      if can.left then
        try("left", cell, "should open that number")
      end
      if can.right and game.grid == SMALL then
        try("right", cell, "should put a flag on that cell")
      end
    end
  end
  for _, flood in ipairs(can.flood and game.grid == SMALL and floods.find(game) or {}) do
    try("left", flood[1], "should flood")
  end
end

test("Reset starts again", { points = 2.5, group = "Part II" }, function()
  for _, grid in ipairs(Grid.SIZES) do
    local game, can = begin(grid)
    -- A larger board that begins with the wrong number of mines is the fault of the new size.
    for round = 1, grid == SMALL and 4 or game and game.layout.count_ok and 2 or 0 do
      ---@cast game -nil
      local lose = round % 2 == 0
      local when = lose and "after a loss and Reset" or "after Reset"
      make_a_mess(game, can, lose)
      local new = check_board(grid, opening.reset(), can, when)
      if new.layout.key == game.layout.key then
        new = check_board(grid, opening.reset(1), can, when) -- Its seed may be the time in whole seconds.
      end
      if new.layout.key == game.layout.key then
        fail(("%s the %s board has the same mines as before"):format(when, grid.name))
      end
      check_play(new, game, can, when)
      game = new
    end
  end
end)

test("a new size starts again", { points = 2.5, group = "Part II" }, function()
  local game, can = begin(SMALL)
  ---@cast game -nil
  for round, grid in ipairs({ MEDIUM, LARGE, SMALL, LARGE, MEDIUM, SMALL }) do
    local lose = round % 2 == 0
    local when = lose and "after a loss and a new size" or "after a new size"
    make_a_mess(game, can, lose)
    local new = check_board(grid, opening.resize(grid), can, when)
    check_play(new, game, can, when)
    game = new
  end
end)
