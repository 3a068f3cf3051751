-- Part III: a click on a blank opens every cell around it, recursively.

local Grid = require("lib.grid")
local display = require("lib.display")
local floods = require("lib.floods")
local trials = require("lib.trials")

local part = trials.part("Part III")

local FLOOD = "is on a blank, so it should open every cell around it, and so on from each blank that it opens"

---@param game TestGame
---@param blank integer
local function try(game, blank)
  trials.run(game, function() game:check("left", blank, FLOOD) end)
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
          game:check("left", blank, FLOOD)
          game:check("left", blank, "should do nothing, because that blank is open already")
        end
      end)
      wanted = wanted - 1
    end
    if wanted == 0 then
      return
    end
  end
end

part("a click on a blank opens the area around it", 6, function()
  play_all(Grid.SMALL, 6)
end)

part("a flood spreads in all eight directions", 7, function()
  floods.search(Grid.SMALL, "middle", try)
end)

part("a flood follows the edges and corners, and stops there", 7, function()
  floods.search(Grid.SMALL, "edge corner wrap", try)
end)

for _, size in ipairs({ Grid.MEDIUM, Grid.LARGE }) do
  part("floods on the " .. size.name .. " board", 4, function()
    trials.preferring(size, function(grid)
      play_all(grid, 1)
      floods.search(grid, "middle edge wrap", try)
    end)
  end)
end

part("a flood copes with flags and open numbers in its way", 2, function()
  for game in trials.games(Grid.SMALL, 10) do
    local flood = floods.find(game)[1]
    if flood then
      local start, cells = flood[1], flood
      trials.run(game, function()
        for i = 2, #cells, 2 do
          if game:is_number(cells[i]) then
            game:attempt("left", cells[i])
          end
        end
        game:check("left", start, FLOOD)
      end)
      trials.run(game, function()
        game:attempt("right", cells[math.random(2, math.max(2, #cells))] or game.layout.mines[1])
        game:attempt("right", game.layout.mines[#game.layout.mines])
        game:check("left", start, FLOOD .. "; it may open flagged cells or stop at them")
      end)
    end
  end
end)
