-- Finds the directions that a program's flood never takes, so that they cost marks only once.

local Grid = require("lib.grid")
local Steps = require("lib.steps")
local display = require("lib.display")
local floods = require("lib.floods")
local trials = require("lib.trials")

local board = device("minesweeper")

local directions = {}

local MOST_BOARDS = 100
local MOST_CRASHES = 40 -- on one board after another
local MOST_EXCUSED = 4 -- With fewer than half of its directions it is hardly a flood.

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

---@type table<integer, boolean>?
local excused

---@return table<integer, boolean>
local function excused_directions()
  if not excused then
    local now, missing, count = machine:snapshot(), {}, 0
    survey(function(_, _, way) missing[way], count = true, count + 1 end)
    machine:restore(now)
    excused = count <= MOST_EXCUSED and missing or {}
  end
  return excused
end

---Tells whether floods never take the direction of a step.
---@param grid TestGrid
---@param from integer
---@param to integer
---@return boolean
function directions.never_taken(grid, from, to)
  return excused_directions()[direction(grid, from, to)] == true
end

---Tells whether all that is wrong with a flood is that it leaves out directions which it never takes.
---@param game TestGame
---@param blank integer
---@return boolean
function directions.explain(game, blank)
  if next(excused_directions()) == nil then
    return false
  end
  local grid, before, was = game.grid, machine:snapshot(), board:cells()
  local ok = pcall(display.click, grid, "left", blank)
  local cells = board:cells()
  machine:restore(before)
  if not ok or cells[blank] ~= display.BLANK then
    return false
  end
  local _, within = game:area(blank)
  local right, shown, around, closed = game.right, game.layout.shown, grid.around, display.CLOSED
  for cell = 1, #cells do
    local byte = cells[cell]
    if byte ~= was[cell] then
      if not within[cell] or byte ~= right[cell] and byte ~= shown[cell] then
        return false
      end
      local others = around[cell]
      for i = 1, byte == display.BLANK and #others or 0 do
        if cells[others[i]] == closed and not directions.never_taken(grid, cell, others[i]) then
          return false
        end
      end
    end
  end
  return true
end

---Is explain, but false until a flood has gone wrong. It spares playing each later flood twice.
---@param game TestGame
---@param blank integer
---@return boolean
function directions.excuse(game, blank)
  return excused ~= nil and directions.explain(game, blank)
end

return directions
