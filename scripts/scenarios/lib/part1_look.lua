-- Part I: a look at the open board, a prompt, and then every cell closed. Part II marks the way back here.

local Grid = require("lib.grid")
local boards = require("lib.boards")
local dealer = require("lib.dealer")
local display = require("lib.display")
local opening = require("lib.opening")
local probe = require("lib.probe")

local board = device("minesweeper")

test("the game begins with an open board of 10 mines", { points = 2, group = "Part I" }, function()
  for layout in dealer.fresh_boards(Grid.SMALL, 24, dealer.look) do
    boards.expect_count(layout, "before Enter")
  end
  local seen = opening.power_on()
  if display.all_closed() and probe.read(Grid.SMALL, seen).key ~= dealer.look(Grid.SMALL, seen).key then
    fail("the mines that are played are not the ones that were shown before Enter")
  end
end)

test("the open board has the right numbers", { points = 2, group = "Part I" }, function()
  for _, grid in ipairs(Grid.SIZES) do
    boards.survey_numbers(grid)
  end
end)

test("the mines are placed at random", { points = 2, group = "Part I" }, function()
  boards.expect_variety()
  for _, grid in ipairs(Grid.SIZES) do
    boards.expect_mines_everywhere(grid)
  end
end)

test("the program prompts and waits for Enter", { points = 2, group = "Part I" }, function()
  local seen = opening.power_on()
  if not seen.asked then
    fail("the program should wait for Enter (service 8) before it takes clicks")
  elseif not seen.prompt:find("%S") then
    fail('the program should print "Press Enter key to continue..." before it waits')
  elseif console:reading() then
    fail("the program is still reading the console after Enter")
  end
  for _, grid in ipairs({ Grid.MEDIUM, Grid.LARGE }) do
    local layout = dealer.first(grid, dealer.look)
    if layout and not layout.opening.prompt:find("%S") then
      fail(('the program should print "Press Enter key to continue..." for the %s board too'):format(grid.name))
    end
  end
end)

test("Enter closes every cell", { points = 2, group = "Part I" }, function()
  for _, grid in ipairs(Grid.SIZES) do
    local layout = dealer.first(grid, dealer.look)
    if layout then
      if #layout.mines == 0 then
        fail("the board was never shown open, so there was nothing to close")
      end
      local closed = {}
      for cell = 1, grid.size do
        closed[cell] = display.CLOSED
      end
      expect(board, "after Enter every cell of the " .. grid.name .. " board should be closed"):to_show(closed)
    end
  end
end)
