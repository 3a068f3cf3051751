-- Marks minesweeper_init.asm out of 100: mines 30, numbers 40, click lines 30.

local Grid = require("lib.grid")
local boards = require("lib.boards")
local dealer = require("lib.dealer")
local display = require("lib.display")
local opening = require("lib.opening")

local SMALL, MEDIUM, LARGE = Grid.SMALL, Grid.MEDIUM, Grid.LARGE

-- Mines. These tests look at nothing else, so the other cells may stay closed.

test("the first board has 10 mines", { points = 8, group = "Mines" }, function()
  for layout in dealer.fresh_boards(SMALL, 24, dealer.look) do
    boards.expect_count(layout, "at the start")
  end
end)

test("a new size gets its own number of mines", { points = 6, group = "Mines" }, function()
  opening.power_on()
  for _ = 1, 3 do
    for _, grid in ipairs({ MEDIUM, LARGE, SMALL, LARGE, MEDIUM, SMALL }) do
      boards.expect_count(dealer.look(grid, opening.resize(grid)), "after a new size")
    end
  end
end)

test("Reset places new mines", { points = 6, group = "Mines" }, function()
  for _, grid in ipairs(Grid.SIZES) do
    local last = dealer.first(grid, dealer.look)
    for _ = 1, last and 6 or 0 do
      ---@cast last -nil
      local layout = dealer.look(grid, opening.reset())
      if layout.key == last.key then
        layout = dealer.look(grid, opening.reset(1)) -- Its seed may be the time in whole seconds.
      end
      boards.expect_count(layout, "after Reset")
      if layout.key == last.key then
        fail(("after Reset the %s board has the same mines as before"):format(grid.name))
      end
      last = layout
    end
  end
end)

test("the mines are placed at random", { points = 4, group = "Mines" }, boards.expect_variety)

test("any cell can get a mine", { points = 6, group = "Mines" }, function()
  for _, grid in ipairs(Grid.SIZES) do
    boards.expect_mines_everywhere(grid)
  end
end)

-- Numbers. They are judged against the mines that the program shows.

---@type Leniency
local function blanks_may_be_closed(_, _, right)
  return right == display.BLANK and { right, display.CLOSED } or right
end

---@type Leniency
local function inland_only(grid, cell, right)
  return grid:is_inland(cell) and blanks_may_be_closed(grid, cell, right)
end

---@type Leniency
local function edges_only(grid, cell, right)
  return grid:zone(cell) ~= Grid.MIDDLE and blanks_may_be_closed(grid, cell, right)
end

test("the numbers away from the edges", { points = 12, group = "Numbers" }, function()
  boards.survey_numbers(SMALL, inland_only)
end)

test("the numbers on the edges and in the corners", { points = 10, group = "Numbers" }, function()
  boards.survey_numbers(SMALL, edges_only)
end)

for _, grid in ipairs({ MEDIUM, LARGE }) do
  test("the numbers on the " .. grid.name .. " board", { points = 6, group = "Numbers" }, function()
    dealer.required(grid, dealer.look)
    boards.survey_numbers(grid, blanks_may_be_closed)
  end)
end

test("every cell is open and right, on later boards too", { points = 6, group = "Numbers" }, function()
  boards.survey_numbers(SMALL)
  for _, grid in ipairs({ SMALL, LARGE, MEDIUM, SMALL }) do
    for _, start in ipairs({ opening.resize, function() return opening.reset() end }) do
      boards.expect_numbers(dealer.look(grid, start(grid)),
        start == opening.resize and "after a new size" or "after Reset")
    end
  end
end)

require("lib.click_lines")
