-- Finds the floods that would show up a mistake.
--
-- Most cells of a flood can be reached from several blanks, so a direction that is missing usually goes unnoticed.
-- It shows only where a cell touches a single blank. Likewise a step off the side of the board shows only
-- if the cell that it wraps round to is not part of the flood anyway.

local Checklist = require("lib.checklist")
local Grid = require("lib.grid")
local Steps = require("lib.steps")
local display = require("lib.display")
local trials = require("lib.trials")

local CLOSED, BLANK = display.CLOSED, display.BLANK

local floods = {}

---@alias Flood integer[] the cells that it opens, beginning with a blank

---Returns each flood that a game has left, but none that the program's own wrong numbers would change.
---@param game TestGame
---@return Flood[]
function floods.find(game)
  local found, covered, right, state = {}, {}, game.right, game.state
  for start = 1, #right do
    if right[start] == BLANK and not covered[start] and state[start] == CLOSED then
      local cells = game:area(start)
      for i = 1, #cells do
        covered[cells[i]] = true
      end
      if game:agrees_on(cells) then
        found[#found + 1] = cells
      end
    end
  end
  return found
end

-- The most boards to deal. A kind of step along an edge matters on about one board in six, and in a corner on fewer.
local MOST_BOARDS = 100

---Tells whether a step is a diagonal one onto an edge. The edge cell beside a blank is a blank, and gets there too.
---Such a step can only show a fault by crashing, so any flood that takes it will do.
---@param grid TestGrid
---@param from integer
---@param to integer
---@return boolean
local function never_matters(grid, from, to)
  local distance = math.abs(to - from)
  return distance ~= 1 and distance ~= grid.cols and #grid.around[to] < Grid.DIRECTIONS
end

---Tells whether a step from a blank is the only way for a flood to reach a cell.
---@param game TestGame
---@param from integer
---@param to integer
---@return boolean
function floods.only_way(game, from, to)
  return game.right[from] == BLANK and game.right[to] <= BLANK and not game:touches_blank(to, from)
    and game.state[from] == CLOSED and game.state[to] == CLOSED
end

---Deals boards until a flood has begun in each corner and on each edge, and each kind of step has mattered to one.
---@param grid TestGrid
---@param try fun(game: TestGame, blank: integer): boolean? plays a flood; true ends the search
function floods.search(grid, try)
  local steps, ended = Steps.new(grid, "middle edge corner wrap"), false
  local starts = Checklist.new(Grid.ZONES)
  for game in trials.games(grid, MOST_BOARDS) do
    local right, played, clicked = game.right, {}, {}
    for _, cell in ipairs(grid:landmarks()) do
      if not ended and not starts:has(cell) and right[cell] == BLANK and game.state[cell] == CLOSED
        and game:agrees_on((game:area(cell))) then
        starts:tick(cell)
        ended = try(game, cell) or false
      end
    end
    steps:offer(function(from, to, place)
      if ended or right[from] ~= BLANK then
        return false
      elseif not (place ~= "wrap" and never_matters(grid, from, to) and game.state[from] == CLOSED)
        and (clicked[to] or not floods.only_way(game, from, to)) then
        return false
      elseif played[from] == nil then
        local cells = game:area(from)
        local fair = game:agrees_on(cells)
        for i = 1, #cells do
          played[cells[i]] = fair
        end
        clicked[from], ended = true, fair and try(game, from) or false
      end
      return played[from]
    end)
    if ended or steps:done() and starts:done() then
      return
    end
  end
end

---@type boolean?
local working

---Tells whether floods are right, for tests of other parts that must not blame themselves for them.
---@return boolean
function floods.work()
  if working == nil then
    local now = machine:snapshot()
    working = true
    local function try(game, blank)
      local undo = game:save()
      working = game:attempt("left", blank)
      undo()
      return not working
    end
    for _, grid in ipairs(Grid.SIZES) do
      if working then
        floods.search(grid, try)
      end
    end
    machine:restore(now)
  end
  return working
end

return floods
