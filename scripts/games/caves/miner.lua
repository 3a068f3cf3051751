-- The miner: how the pad moves him, and how the ground stops him.
--
-- Most terminals do not report that a key was released, and stop repeating an arrow once jump is pressed.
-- So every jump has the same height, and he keeps his speed in the air until the player changes it.

local TILE = require("cave").TILE

-- Speeds are in pixels a frame.
local RUN_SPEED, JUMP_SPEED, SPRING_SPEED, BOUNCE_SPEED, MAX_FALL_SPEED = 0.5, 1.375, 2, 1.125, 1.5
local GRAVITY = 1 / 16
local AIR_STEERING = 1 / 16 -- one tap of an arrow starts or stops a drift

-- A jump may be this many frames early for the ground, or late for the ledge or the run-up.
local GRACE_FRAMES = 7

-- His body within his tile. It is narrower than the tile, so that he drops into a gap of one tile.
local LEFT, RIGHT, FEET = 1, 4.99, 5.99

---@class Miner: Thing
---@field speed_x number
---@field speed_y number
---@field facing integer -1 for left, 1 for right
---@field on_ground boolean
---@field since_ground number frames since he could last jump
---@field since_run number frames since an arrow was held
---@field since_jump_key number frames since a jump was asked for
local Miner = {}
Miner.__index = Miner

---Makes a miner who stands at a place.
---@param place Thing
---@return Miner
function Miner.new(place)
  return setmetatable({
    x = place.x, y = place.y, speed_x = 0, speed_y = 0, facing = 1, on_ground = true,
    since_ground = 0, since_run = math.huge, since_jump_key = math.huge,
  }, Miner)
end

---Sets his sideways speed from the arrows.
function Miner:steer()
  local direction = (pad:held("right") and 1 or 0) - (pad:held("left") and 1 or 0)
  self.since_run = self.since_run + 1
  if pad:held("down") then
    self.speed_x, self.since_run = 0, math.huge
    return
  end
  if direction ~= 0 then
    self.facing, self.since_run = direction, 0
  end
  if self.on_ground then
    self.speed_x = direction * RUN_SPEED
  else
    self.speed_x = math.max(-RUN_SPEED, math.min(self.speed_x + direction * AIR_STEERING, RUN_SPEED))
  end
end

---Sends him upwards.
---@param speed number
function Miner:launch(speed)
  self.speed_y, self.on_ground, self.since_ground = -speed, false, math.huge
end

---Sends him up again from a creature that he has landed on.
function Miner:bounce()
  self:launch(BOUNCE_SPEED)
end

---Starts a jump if he is on a spring, or if the player asks for one.
---@param cave Cave
function Miner:jump(cave)
  self.since_ground = self.on_ground and 0 or self.since_ground + 1
  self.since_jump_key = (pad:pressed("a") or pad:pressed("up")) and 0 or self.since_jump_key + 1
  if self.on_ground and cave:letter_at(self.x + TILE / 2, self.y) == "T" then
    self:launch(SPRING_SPEED)
    machine:play_note(79, 0.12)
  elseif self.since_jump_key <= GRACE_FRAMES and self.since_ground <= GRACE_FRAMES then
    self:launch(JUMP_SPEED)
    self.since_jump_key = math.huge
    if self.since_run <= GRACE_FRAMES then
      self.speed_x = self.facing * RUN_SPEED
    end
    machine:play_note(67, 0.05)
  end
end

---Moves him sideways, unless rock is in the way. He keeps his speed, which takes him onto a ledge once he is above it.
---@param cave Cave
function Miner:move_across(cave)
  local side = self.x + self.speed_x + (self.speed_x > 0 and RIGHT or LEFT)
  if cave:letter_at(side, self.y) ~= "#" and cave:letter_at(side, self.y + FEET) ~= "#" then
    self.x = self.x + self.speed_x
  end
end

---Moves him up or down, as far as the roof or the floor.
---@param cave Cave
function Miner:move_vertically(cave)
  self.speed_y = math.min(self.speed_y + GRAVITY, MAX_FALL_SPEED)
  local y, falling = self.y + self.speed_y, self.speed_y > 0
  local edge = falling and y + TILE or y
  local left, right = cave:letter_at(self.x + LEFT, edge), cave:letter_at(self.x + RIGHT, edge)
  local tile_top = edge - edge % TILE
  local meets_rock = left == "#" or right == "#"
  local meets_plank = (left == "=" or right == "=") and self.y + TILE <= tile_top
  self.on_ground = falling and (meets_rock or meets_plank)
  if self.on_ground then
    self.y, self.speed_y = tile_top - TILE, 0
  elseif meets_rock then
    self.y, self.speed_y = tile_top + TILE, 0
  else
    self.y = y
  end
end

---Plays one frame.
---@param cave Cave
function Miner:update(cave)
  self:steer()
  self:jump(cave)
  self:move_across(cave)
  self:move_vertically(cave)
end

---Tells whether he is less than some pixels from a thing, both across and up or down.
---@param thing Thing
---@param reach number
---@return boolean
function Miner:touches(thing, reach)
  return math.abs(self.x - thing.x) < reach and math.abs(self.y - thing.y) < reach
end

---Tells whether his middle is in spikes or lava. A foot alone is forgiven.
---@param cave Cave
---@return boolean
function Miner:in_hazard(cave)
  local letter = cave:letter_at(self.x + TILE / 2, self.y + TILE / 2)
  return letter == "^" or letter == "~"
end

return Miner
