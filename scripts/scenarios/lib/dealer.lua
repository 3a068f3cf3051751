-- Deals board after board, and gets round a Reset or a new size that does not work.

local Grid = require("lib.grid")
local Layout = require("lib.layout")
local opening = require("lib.opening")

local dealer = {}

---A way to learn the layout of the board that has just begun.
---@alias Reader fun(grid: Grid, seen: Opening): Layout

---Learns the layout from the open board.
---@type Reader
function dealer.look(grid, seen)
  local layout = Layout.read(grid, seen.shown)
  layout.opening = seen
  return layout
end

---Starts the program afresh. Returns nil if it cannot make a board of that size, which other tests mark.
---@param grid Grid
---@param read Reader
---@return Layout?
function dealer.first(grid, read)
  local seen = opening.power_on()
  if grid == Grid.SMALL then
    return read(grid, seen)
  end
  local ok, layout = pcall(function() return read(grid, opening.resize(grid)) end)
  return ok and Layout.usable(layout) and layout or nil
end

---Iterates over boards that each come from a fresh start.
---@param grid Grid
---@param count integer
---@param read Reader
---@return fun(): Layout?
function dealer.fresh_boards(grid, count, read)
  return function()
    count = count - 1
    return count >= 0 and dealer.first(grid, read) or nil
  end
end

---Iterates over boards that come from Reset while that gives flawless new ones, and then from fresh starts.
---Moves are undone before each Reset, so whatever it forgets to clear does no harm.
---@param grid Grid
---@param count integer
---@param read Reader
---@return fun(): Layout?
function dealer.boards(grid, count, read)
  local last, untouched
  local reset_works = true

  local function by_reset()
    machine:restore(untouched)
    local ok, layout = pcall(function() return read(grid, opening.reset()) end)
    reset_works = ok and layout.count_ok and layout.numbers_ok and layout.key ~= last.key
      and layout.opening.asked == last.opening.asked
    return reset_works and layout
  end

  return function()
    count = count - 1
    if count < 0 then
      return nil
    end
    last = last and reset_works and by_reset() or dealer.first(grid, read)
    untouched = machine:snapshot()
    return last
  end
end

return dealer
