-- Part III: a click on a blank opens every cell around it, recursively.
-- The first tests give part marks for a flood that does something.

local Grid = require("lib.grid")
local directions = require("lib.directions")
local display = require("lib.display")
local floods = require("lib.floods")
local trials = require("lib.trials")

local part = trials.part("Part III")

local FLOOD = "is on a blank, so it should open every cell around it, and so on from each blank that it opens"

---Checks a flood, and undoes it.
---@param game TestGame
---@param blank integer
---@param rule? string
local function try(game, blank, rule)
  trials.run(game, function() game:check("left", blank, rule or FLOOD) end)
end

---Checks that some flood opens a cell at least so many steps from the click.
---@param grid TestGrid
---@param distance integer
local function expect_reach(grid, distance)
  local last
  for game in trials.games(grid, 20) do
    for _, flood in ipairs(floods.find(game)) do
      local reached = false
      trials.run(game, function()
        local ok = pcall(display.click, grid, "left", flood[1])
        for _, cell in ipairs(ok and flood or {}) do
          reached = reached or grid:distance(flood[1], cell) >= distance and display.is_open(display.cell(grid, cell))
        end
      end)
      if reached then
        return
      elseif not last or #flood > #last.flood then
        last = { game = game, flood = flood, snapshot = machine:snapshot() }
      end
    end
  end
  if last then
    machine:restore(last.snapshot)
    last.game:check("left", last.flood[1], FLOOD)
  end
end

---Returns one of a flood's blanks at random.
---@param game TestGame
---@param flood Flood
---@return integer
local function any_blank(game, flood)
  local cell
  repeat
    cell = flood[math.random(#flood)]
  until game.right[cell] == display.BLANK
  return cell
end

---Plays all the floods of some boards, one after another.
---@param grid TestGrid
---@param wanted integer how many boards with floods to play
local function play_all(grid, wanted)
  for game in trials.games(grid, 5 * wanted) do
    local found = floods.find(game)
    if #found > 0 then
      trials.run(game, function()
        for _, flood in ipairs(found) do
          local blank = any_blank(game, flood)
          if game:attempt("left", blank) then
            game:check("left", blank, "should do nothing, because that blank is open already")
          else
            try(game, blank)
          end
        end
      end)
      wanted = wanted - 1
    end
    if wanted == 0 then
      return
    end
  end
end

---@param grid TestGrid
local function check_whole_floods(grid)
  play_all(grid, grid == Grid.SMALL and 6 or 1)
  floods.search(grid, try)
end

part("a click on a blank opens cells around it", 3, function() expect_reach(Grid.SMALL, 1) end)

part("a flood goes on from blank to blank", 5, function() expect_reach(Grid.SMALL, 2) end)

part("a flood spreads up, down, left and right", 5, function() directions.check(false, FLOOD) end)

part("a flood spreads diagonally", 5, function() directions.check(true, FLOOD) end)

part("a flood follows the edges and corners, and stops there", 6, function() check_whole_floods(Grid.SMALL) end)

for _, size in ipairs({ Grid.MEDIUM, Grid.LARGE }) do
  part("floods on the " .. size.name .. " board", 2, function() check_whole_floods(size) end)
end

---Checks that the blank beside a flag does not flood again once that flag, which may have stopped it, is off.
---@param game TestGame
---@param blank integer
local function click_open_blank(game, blank)
  local beside = game:around(blank, display.CLOSED)[1]
  game:arrange("right", beside)
  game:arrange("left", blank)
  if not game.spoilt and display.cell(game.grid, beside) == display.FLAG then
    display.click(game.grid, "right", beside)
    game.picture = device("minesweeper"):cells()
  end
  game:check("left", blank, "should do nothing, because that blank is open")
end

part("a flood copes with flags and open numbers in its way", 2, function()
  local any_works = false
  for game in trials.games(Grid.SMALL, 10) do
    local cells
    for _, flood in ipairs(floods.find(game)) do
      cells = cells or #flood > Grid.DIRECTIONS + 1 and flood or nil -- It has more than one blank.
    end
    local undo = game:save()
    local works = cells and game:attempt("left", cells[1])
    undo()
    if works then
      any_works = true
      trials.run(game, function()
        for i = 2, #cells, 2 do
          if game:is_number(cells[i]) then
            game:attempt("left", cells[i])
          end
        end
        try(game, cells[1])
      end)
      trials.run(game, function()
        game:attempt("right", cells[math.random(2, #cells)])
        game:attempt("right", game.layout.mines[#game.layout.mines])
        try(game, cells[1], FLOOD .. "; it may open flagged cells or stop at them")
      end)
      trials.run(game, function() click_open_blank(game, cells[1]) end)
    end
  end
  if not any_works then
    fail("this could not be tested: floods are wrong even with nothing in their way")
  end
end)
