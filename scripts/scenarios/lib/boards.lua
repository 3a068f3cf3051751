-- Checks on open boards, which both assignments show.

local Checklist = require("lib.checklist")
local Grid = require("lib.grid")
local Steps = require("lib.steps")
local dealer = require("lib.dealer")
local display = require("lib.display")

local board = device("minesweeper")

local boards = {}

-- With this many fair boards, the chance that some cell never gets a mine is below one in ten million.
local ENOUGH_FOR_EVERY_CELL = 300

---@param layout Layout
---@param when string such as "at the start"
function boards.expect_count(layout, when)
  if not layout.count_ok then
    local hint = #layout.mines > layout.grid.mines and "are the old mines cleared, and does the loop stop in time?"
      or "can two mines land on one cell, or does the loop stop early?"
    fail(("%s the %s board should have %d mines, but it has %d%s"):format(
      when, layout.grid.name, layout.grid.mines, #layout.mines, #layout.mines > 0 and ": " .. hint or ""))
  end
end

---Chooses what a cell may show from what it should show; false allows anything.
---@alias Leniency fun(grid: TestGrid, cell: integer, right: integer): integer|integer[]|false

---@param layout Layout
---@param when string
---@param allow? Leniency
function boards.expect_numbers(layout, when, allow)
  if #layout.mines == 0 then
    fail(when .. " the board shows no mines, but it should be open")
  elseif not layout.numbers_ok then
    local picture, now = {}, machine:snapshot()
    for cell, right in ipairs(layout.right) do
      picture[cell] = not allow and right or allow and allow(layout.grid, cell, right)
    end
    machine:restore(layout.opening.waiting)
    expect(board, ("%s each safe cell of the %s board should show how many mines are around it, or 9 for none")
      :format(when, layout.grid.name)):to_show(picture)
    machine:restore(now)
  end
end

---Checks the numbers on board after board, until each kind of step has led from a safe cell to a mine.
---Boards with a wrong number of mines are passed over, unless there are no others.
---@param grid TestGrid
---@param allow? Leniency
function boards.survey_numbers(grid, allow)
  local steps, checked, last = Steps.new(grid, "middle edge corner wrap"), 0, nil
  local at_least = grid == Grid.SMALL and 24 or 6
  for layout in dealer.fresh_boards(grid, 80, dealer.look) do
    last = layout
    if layout.count_ok or #layout.mines == 0 then
      boards.expect_numbers(layout, "at the start", allow)
      checked = checked + 1
      local right = layout.right
      steps:offer(function(from, to) return right[to] == display.MINE and right[from] ~= display.MINE end)
    end
    if steps:done() and checked >= at_least then
      break
    end
  end
  if last and checked == 0 then
    boards.expect_numbers(last, "at the start", allow)
  end
end

---Checks that there is more than one board. A constant seed will do, if Reset goes on to other boards.
function boards.expect_variety()
  local first = assert(dealer.first(Grid.SMALL, dealer.look))
  for layout in dealer.fresh_boards(Grid.SMALL, 4, dealer.look) do
    if layout.key ~= first.key then
      return
    end
  end
  fail(#first.mines == 0 and "at the start the board shows no mines"
    or "every run and every Reset gave the same mines: is the seed set to a constant before each board?")
end

---Checks that any cell can get a mine, if the program can make this size.
---@param grid TestGrid
function boards.expect_mines_everywhere(grid)
  local mined, dealt = Checklist.new(grid.size), 0
  local function mines_only(_, seen)
    local mines = display.find(seen.shown, display.MINE)
    return { grid = grid, mines = mines, shown = seen.shown, key = table.concat(mines, " "), opening = seen,
      count_ok = #mines == grid.mines, numbers_ok = true }
  end
  for layout in dealer.boards(grid, ENOUGH_FOR_EVERY_CELL, mines_only) do
    if #layout.mines == 0 then
      fail("a new board shows no mines")
    end
    dealt = dealt + 1
    for _, mine in ipairs(layout.mines) do
      mined:tick(mine)
    end
    if mined:done() then
      return
    end
  end
  for cell = dealt == ENOUGH_FOR_EVERY_CELL and grid.size or 0, 1, -1 do
    if not mined:has(cell) then
      fail(("in %d boards no mine ever landed on %s: check the range of the random numbers")
        :format(dealt, grid:describe(cell)))
    end
  end
end

return boards
