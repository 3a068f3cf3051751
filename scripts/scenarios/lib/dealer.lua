-- Deals board after board, and gets round a Reset or a new size that does not work.

local Grid = require("lib.grid")
local Layout = require("lib.layout")
local opening = require("lib.opening")

local dealer = {}

---A way to learn the layout of the board that has just begun.
---@alias Reader fun(grid: TestGrid, seen: Opening): Layout

---Learns the layout from the open board.
---@type Reader
function dealer.look(grid, seen)
  local layout = Layout.read(grid, seen.shown)
  layout.opening = seen
  return layout
end

---Starts the program afresh. Returns nil if it cannot make a board of that size, which other tests mark.
---@param grid TestGrid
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

---Starts the program afresh, and fails the test if it cannot make a board of that size.
---@param grid TestGrid
---@param read Reader
---@return Layout
function dealer.required(grid, read)
  local layout = dealer.first(grid, read)
    or fail("this could not be tested: a new size gives no proper " .. grid.name .. " board")
  return layout --[[@as Layout]]
end

---@param layout Layout
---@return boolean
local function flawless(layout)
  return layout.count_ok and layout.numbers_ok
end

---Tells whether Reset ruins every board after a flawless one, as it does if it clears nothing.
---@param layout Layout the present board
---@param read Reader
---@return boolean
local function reset_ruins(layout, read)
  local now, ruined = machine:snapshot(), flawless(layout)
  for _ = 1, ruined and 8 or 0 do
    local ok, later = pcall(function() return read(layout.grid, opening.reset()) end)
    if not ok or flawless(later) then
      ruined = not ok
      break
    end
  end
  machine:restore(now)
  return ruined
end

---Iterates over boards. Moves are undone before each Reset, so whatever it forgets to clear does no harm.
---A program with a constant seed has only one first board, so the rest come from Reset, flawed or not.
---@param grid TestGrid
---@param count integer
---@param read Reader
---@param use_reset boolean whether to prefer Reset, for as long as it gives flawless new boards
---@return fun(): Layout?
local function deal(grid, count, read, use_reset)
  local last, untouched, first_key
  local constant_seed = false

  local function by_reset()
    machine:restore(untouched)
    local ok, layout = pcall(function() return read(grid, opening.reset()) end)
    use_reset = ok and layout.key ~= last.key and layout.opening.asked == last.opening.asked
      and (flawless(layout) or constant_seed and #layout.mines > 0)
    return use_reset and layout
  end

  local function by_power_on()
    local layout = dealer.first(grid, read)
    if layout and layout.key == first_key and not constant_seed then
      constant_seed, use_reset = true, not reset_ruins(layout, read)
    end
    first_key = first_key or layout and layout.key
    return layout
  end

  return function()
    count = count - 1
    if count < 0 then
      return nil
    end
    last = last and use_reset and by_reset() or by_power_on()
    untouched = use_reset and machine:snapshot()
    return last
  end
end

---Iterates over boards that each come from a fresh start, so that a broken Reset cannot affect them.
---@param grid TestGrid
---@param count integer
---@param read Reader
---@return fun(): Layout?
function dealer.fresh_boards(grid, count, read)
  return deal(grid, count, read, false)
end

---Iterates over boards that come from Reset, which is quicker, or from fresh starts if that is broken.
---@param grid TestGrid
---@param count integer
---@param read Reader
---@return fun(): Layout?
function dealer.boards(grid, count, read)
  return deal(grid, count, read, true)
end

return dealer
