-- Finds the floods that would show up a mistake.
--
-- Most cells of a flood can be reached from several blanks, so a direction that is missing usually goes unnoticed.
-- It shows only where a cell touches a single blank. Likewise a step off the side of the board shows only
-- if the cell that it wraps round to is not part of the flood anyway.

local Checklist = require("lib.checklist")
local Grid = require("lib.grid")
local display = require("lib.display")
local trials = require("lib.trials")

local CLOSED, BLANK = display.CLOSED, display.BLANK

local floods = {}

-- Three steps lead off each side, and from the four corners six in all end on the board.
local WRAPS = 2 * 3 + 6

---@class Flood
---@field cells integer[] what it opens, beginning with a blank
---@field within table<integer, boolean> the same as a set

---Returns each flood that a game has left, but none that the program's own wrong numbers would change.
---@param game Game
---@return Flood[]
function floods.find(game)
  local found, covered, right, state = {}, {}, game.right, game.state
  for start = 1, #right do
    if right[start] == BLANK and not covered[start] and state[start] == CLOSED then
      local cells, within = game:area(start)
      for i = 1, #cells do
        covered[cells[i]] = true
      end
      if game:agrees_on(cells) then
        found[#found + 1] = { cells = cells, within = within }
      end
    end
  end
  return found
end

---Returns the only blank of a flood that touches a cell, or nil if there are more.
---@param game Game
---@param flood Flood
---@param cell integer
---@return integer?
local function only_way_in(game, flood, cell)
  local around, right, within, blank = game.grid.around[cell], game.right, flood.within, nil
  for i = 1, #around do
    if right[around[i]] == BLANK and within[around[i]] then
      if blank then
        return nil
      end
      blank = around[i]
    end
  end
  return blank
end

---Ticks off what a flood would show, and returns a blank to click if any of that is new.
---@param game Game
---@param flood Flood
---@param checklist Checklist
---@param at_border boolean whether to look at steps from the border, or from the middle
---@return integer?
local function news(game, flood, checklist, at_border)
  local grid, start = game.grid, nil
  for _, cell in ipairs(flood.cells) do
    if game.right[cell] ~= BLANK then
      local blank = only_way_in(game, flood, cell)
      if blank and (#grid.around[blank] < Grid.DIRECTIONS) == at_border and checklist:tick(grid:way(blank, cell)) then
        start = blank
      end
    elseif at_border and cell % grid.cols <= 1 then
      for _, other in ipairs(grid:wrapped(cell)) do
        if not flood.within[other] and game.state[other] == CLOSED and checklist:tick(grid:way(cell, other)) then
          start = cell
        end
      end
    end
  end
  return start
end

---Deals boards until every step from the middle, or from the border, has mattered to some flood.
---@param grid Grid
---@param count integer the most boards to deal
---@param at_border boolean
---@param try fun(game: Game, blank: integer): boolean? plays a flood; true ends the search
function floods.search(grid, count, at_border, try)
  local checklist = Checklist.new(at_border and Grid.BORDER_WAYS + WRAPS or Grid.DIRECTIONS)
  for game in trials.games(grid, count, checklist) do
    for _, flood in ipairs(floods.find(game)) do
      local start = news(game, flood, checklist, at_border)
      if start and try(game, start) then
        return
      end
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
      for _, at_border in ipairs({ true, false }) do
        if working then
          floods.search(grid, grid == Grid.SMALL and 80 or 8, at_border, try)
        end
      end
    end
    machine:restore(now)
  end
  return working
end

return floods
