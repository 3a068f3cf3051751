-- A level while it is played: its ground, and the things in it.
-- Places are in pixels, from 0. Columns and rows count tiles, from 1.

local TILE = 6
local CREATURE_SPEED = 0.25 -- pixels a frame
local BAT_RISE = 3 -- tiles, if the roof is that high

---@class Thing
---@field x number the left of its tile
---@field y number the top of its tile

---A creature goes back and forth along a straight line.
---@class Creature: Thing
---@field kind "slime"|"bat"
---@field from Thing one end of the line
---@field dx integer the line's direction
---@field dy integer
---@field length number
---@field travelled number how far it has gone; it is back at `from` after twice the length

---@class Cave
---@field level Level
---@field width integer
---@field height integer
---@field start Thing where the next life starts
---@field door Thing
---@field gems Thing[] those not yet taken
---@field lanterns Thing[]
---@field creatures Creature[]
local Cave = { TILE = TILE }
Cave.__index = Cave

---Returns the letter of a tile. All is rock beyond the edges.
---@param column integer
---@param row integer
---@return string
function Cave:letter(column, row)
  local letters = self.level.rows[row]
  if not letters or column < 1 or column > #letters then
    return "#"
  end
  return letters:sub(column, column)
end

---Returns the letter of the tile that a pixel is in.
---@param x number
---@param y number
---@return string
function Cave:letter_at(x, y)
  return self:letter(math.floor(x / TILE) + 1, math.floor(y / TILE) + 1)
end

---Returns the top left corner of a tile.
---@param column integer
---@param row integer
---@return Thing
local function corner(column, row)
  return { x = (column - 1) * TILE, y = (row - 1) * TILE }
end

---Adds a creature at a random point of its line, so that no two games have the same timing.
---@param kind "slime"|"bat"
---@param from Thing
---@param dx integer
---@param dy integer
---@param tiles integer the line's length
function Cave:add_creature(kind, from, dx, dy, tiles)
  local length = math.max(tiles * TILE, 1)
  table.insert(self.creatures, {
    kind = kind, from = from, x = from.x, y = from.y, dx = dx, dy = dy,
    length = length, travelled = math.random(2 * length),
  })
end

---Adds a slime that patrols as far as its floor goes, but keeps off springs and lanterns.
---@param column integer
---@param row integer
function Cave:add_slime(column, row)
  local function walkable(at)
    return self:letter(at, row):find("[.*s]") and self:letter(at, row + 1):find("[#=]")
  end
  local first, last = column, column
  while walkable(first - 1) do first = first - 1 end
  while walkable(last + 1) do last = last + 1 end
  self:add_creature("slime", corner(first, row), 1, 0, last - first)
end

---Adds a bat that flies up from a tile and down again.
---@param column integer
---@param row integer
function Cave:add_bat(column, row)
  local rise = 0
  while rise < BAT_RISE and self:letter(column, row - rise - 1) ~= "#" do rise = rise + 1 end
  self:add_creature("bat", corner(column, row), 0, -1, rise)
end

---Moves every creature on by a frame.
function Cave:move_creatures()
  for _, creature in ipairs(self.creatures) do
    creature.travelled = (creature.travelled + CREATURE_SPEED) % (2 * creature.length)
    local along = creature.length - math.abs(creature.travelled - creature.length)
    creature.x = creature.from.x + creature.dx * along
    creature.y = creature.from.y + creature.dy * along
  end
end

---Makes a cave from a level's letters.
---@param level Level
---@return Cave
function Cave.new(level)
  local cave = setmetatable({
    level = level, width = #level.rows[1] * TILE, height = #level.rows * TILE,
    gems = {}, lanterns = {}, creatures = {},
  }, Cave)
  for row, letters in ipairs(level.rows) do
    for column = 1, #letters do
      local letter = letters:sub(column, column)
      if letter == "@" then
        cave.start = corner(column, row)
      elseif letter == "D" then
        cave.door = corner(column, row)
      elseif letter == "*" then
        table.insert(cave.gems, corner(column, row))
      elseif letter == "!" then
        table.insert(cave.lanterns, corner(column, row))
      elseif letter == "s" then
        cave:add_slime(column, row)
      elseif letter == "b" then
        cave:add_bat(column, row)
      end
    end
  end
  cave:move_creatures()
  return cave
end

return Cave
