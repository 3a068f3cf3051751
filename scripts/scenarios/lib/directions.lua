-- Checks that a flood takes each direction.

local Grid = require("lib.grid")
local Steps = require("lib.steps")
local display = require("lib.display")
local floods = require("lib.floods")
local trials = require("lib.trials")

local board = device("minesweeper")

local directions = {}

local MOST_BOARDS = 100
local MOST_CRASHES = 40 -- on one board after another

---Returns a step's direction, from -4 to 4 row by row. The even ones are diagonal.
---@param grid TestGrid
---@param from integer
---@param to integer
---@return integer
local function direction(grid, from, to)
  local row, col = grid:place(from)
  local to_row, to_col = grid:place(to)
  return 3 * (to_row - row) + to_col - col
end

---Tries a step in each direction in the middle of the small board. Floods that crash or hit a mine are passed over.
---@param missed fun(game: TestGame, blank: integer, direction: integer) is told of each step that was not taken
local function survey(missed)
  local steps, crashes = Steps.new(Grid.SMALL, "middle"), 0
  for game in trials.games(Grid.SMALL, MOST_BOARDS, steps) do
    local crashed = false
    steps:offer(function(from, to)
      if crashed or not floods.only_way(game, from, to) or not game:agrees_on((game:area(from))) then
        return false
      end
      local taken
      trials.run(game, function()
        crashed = not pcall(display.click, game.grid, "left", from) or board:state() == "lost"
        taken = display.cell(game.grid, to) ~= display.CLOSED
        game.spoilt = crashed and "the program fails in a flood" or nil
      end)
      if not crashed and not taken then
        missed(game, from, direction(game.grid, from, to))
      end
      return not crashed
    end)
    crashes = crashed and crashes + 1 or 0
    if crashes == MOST_CRASHES then
      return
    end
  end
end

---Fails the test unless floods take the four diagonal directions, or the four straight ones.
---@param diagonal boolean
---@param rule string what a click on a blank should do
function directions.check(diagonal, rule)
  survey(function(game, blank, way)
    if (way % 2 == 0) == diagonal then
      game:check("left", blank, rule)
    end
  end)
end

return directions
