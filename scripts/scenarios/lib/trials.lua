-- Runs a test as trials on many boards. A trial that another fault spoils is passed over, but one must succeed.

local Game = require("lib.game")
local Grid = require("lib.grid")
local dealer = require("lib.dealer")
local display = require("lib.display")
local probe = require("lib.probe")

local trials = {}

local completed = 0
local obstacle = "no board had the situation that it needs"

---Returns a function like test, for tests of one part that are made of trials.
---@param group string
---@return fun(name: string, points: number, body: fun())
function trials.part(group)
  return function(name, points, body)
    test(name, { points = points, group = group }, function()
      body()
      if completed == 0 then
        fail("this could not be tested: " .. obstacle)
      end
    end)
  end
end

---Plays some moves, and undoes them.
---@param game TestGame
---@param moves fun()
function trials.run(game, moves)
  local undo = game:save()
  moves()
  if game.spoilt then
    obstacle = game.spoilt
  else
    completed = completed + 1
  end
  undo()
end

---@param layout Layout
---@return TestGame
function trials.game(layout)
  if #layout.mines == 0 then
    fail("the program shows no mines, neither before Enter nor when cells are clicked")
  end
  return Game.new(layout)
end

---Tells whether a left click reaches the cell that it is meant for.
---@param game TestGame
---@return boolean
function trials.clicks_land(game)
  local numbers = game:numbers()
  -- A click that goes astray may still open its cell, by a flood.
  for i = math.max(1, #numbers - 2), #numbers do
    local before, open = machine:snapshot(), display.counts()
    local landed = pcall(display.click, game.grid, "left", numbers[i])
      and display.cell(game.grid, numbers[i]) ~= display.CLOSED and display.counts() <= open + 1
    machine:restore(before)
    if not landed then
      return false
    end
  end
  return true
end

---Iterates over new games. There are none at a larger size that does not work, which part II marks.
---@param grid TestGrid
---@param count integer
---@param checklist? Checklist|Steps ends the games early once it is done
---@return fun(): TestGame?
function trials.games(grid, count, checklist)
  local next_board, trusted = dealer.boards(grid, count, probe.read), grid == Grid.SMALL
  return function()
    local layout = not (checklist and checklist:done()) and next_board()
    if not layout then
      obstacle = trusted and obstacle or "a new size gives no proper " .. grid.name .. " board (part II)"
      return nil
    end
    local game = trials.game(layout)
    trusted = trusted or trials.clicks_land(game)
    obstacle = trusted and obstacle or "clicks on the " .. grid.name .. " board miss their cells (part II)"
    return trusted and game or nil
  end
end

return trials
