-- Learns the layout of a game: from part I if it can, and otherwise by losing and going back.

local Layout = require("lib.layout")
local dealer = require("lib.dealer")
local display = require("lib.display")

local board = device("minesweeper")
local CLOSED, BLANK, MINE, EXPLODED = display.CLOSED, display.BLANK, display.MINE, display.EXPLODED

local probe = {}

local MOST_ERRORS = 3

---Returns what a cell would show after a left click, or nil if the program would fail.
---@param grid TestGrid
---@param cell integer
---@return integer?
function probe.peek(grid, cell)
  local before = machine:snapshot()
  local byte = pcall(display.click, grid, "left", cell) and display.cell(grid, cell) or nil
  machine:restore(before)
  return byte
end

---Clicks on closed cells until the mines have all been seen, and then undoes that.
---@param grid TestGrid
---@return integer[] mines
local function lose(grid)
  local before, mines, is_mine, errors = machine:snapshot(), {}, {}, 0
  local function note(cell)
    if not is_mine[cell] then
      is_mine[cell], mines[#mines + 1] = true, cell
    end
  end
  for cell = 1, grid.size do
    if #mines >= grid.mines or errors == MOST_ERRORS then
      break
    elseif not is_mine[cell] and display.cell(grid, cell) == CLOSED then
      if not pcall(display.click, grid, "left", cell) then
        errors = errors + 1
        machine:restore(before)
      elseif display.cell(grid, cell) >= MINE then
        note(cell)
        for _, mine in ipairs(display.find(board:cells(), MINE)) do
          note(mine)
        end
        machine:restore(before)
      end
    end
  end
  machine:restore(before)
  table.sort(mines)
  return mines
end

---Tells whether the first click of a game can hit these mines. One hit could be luck, so it tries three.
---@param grid TestGrid
---@param mines integer[]
---@return boolean
local function are_laid(grid, mines)
  for i = math.max(1, #mines - 2), #mines do
    if display.is_open(probe.peek(grid, mines[i]) or EXPLODED) then
      return false
    end
  end
  return true
end

---Makes the click at which a program lays its mines, on a number if it can, to leave the most cells closed.
---@param grid TestGrid
local function make_first_click(grid)
  local cell = math.random(grid.size)
  for _ = 1, 12 do
    if (probe.peek(grid, cell) or BLANK) < BLANK then
      break
    end
    cell = math.random(grid.size)
  end
  display.click(grid, "left", cell)
end

---Whether the board of part I is the one that gets played. The first board of a test settles it.
---@type boolean?
local look_is_true

---Learns the layout and leaves the game ready to play. One click has been made if the mines needed it.
---@type Reader
function probe.read(grid, seen)
  local look = dealer.look(grid, seen)
  if #display.find(board:cells(), CLOSED) == 0 then
    fail("this could not be tested: the program leaves every cell open, so there is no game to play (part I)")
  end
  if #look.mines > 0 then
    if look_is_true == nil then
      look_is_true = are_laid(grid, look.mines)
    end
    if look_is_true then
      return look
    end
  end

  local untouched = machine:snapshot()
  local mines = lose(grid)
  if not are_laid(grid, mines) then
    make_first_click(grid)
    mines = lose(grid)
  end
  if #mines == 0 then
    machine:restore(untouched)
    look_is_true = #look.mines > 0 or nil
    return look
  end
  local layout = Layout.new(grid, mines)
  layout.opening = seen
  return layout
end

return probe
