-- What is drawn: the tile map, the sprites and the sparks, through a camera that follows the miner.

local TILE = require("cave").TILE

local TILES = image("tiles.png", TILE, TILE) -- a row for each theme
local TILES_IN_THEME = 11
local ROCK, CRACKED_ROCK, FLOOR, ROOF, PLANK, SPIKES, SPRING = 1, 2, 3, 4, 5, 6, 7
local LAVA, STALACTITE, MUSHROOM = 8, 10, 11 -- lava has two tiles
local TILE_OF_LETTER = { ["="] = PLANK, ["^"] = SPIKES, ["T"] = SPRING, ["~"] = LAVA }

local SPRITES = image("sprites.png", TILE, TILE) -- what moves has two tiles, of which these are the first
local STANDING, RUNNING, JUMPING, GEM, DOOR, DARK_LANTERN, LIT_LANTERN = 1, 2, 4, 9, 11, 12, 13
local SPRITE_OF_CREATURE = { slime = 5, bat = 7 }

local BACKDROP_WIDTH = 48
local BACKDROPS = image("backdrops.png", BACKDROP_WIDTH, screen.height) -- one for each theme
local BACKDROP_DISTANCE = 3 -- it scrolls this many times slower than the cave

local STATUS_HEIGHT = 2 -- the line of text at the top
local VIEW_HEIGHT = screen.height - STATUS_HEIGHT
local SEEN_ABOVE = 4 * TILE -- how much of the cave is above a standing miner
local CAMERA_SPEED = 0.5 -- up and down, in pixels a frame
local SPARKS, SPARK_FRAMES, SPARK_GRAVITY = 10, 24, 0.03

---@class View
---@field cave Cave
---@field maps integer[][][] two maps, which differ in their lava
---@field x number the camera's place
---@field y number
---@field floor_y number where the miner last stood
---@field sparks { x: number, y: number, dx: number, dy: number, colour: integer, frames: integer }[]
---@field clock integer frames, for animation
local View = {}
View.__index = View

---Returns the nearest number to a value that is in a range.
---@param value number
---@param low number
---@param high number
---@return number
local function clamp(value, low, high)
  return math.max(low, math.min(value, high))
end

---Chooses the picture for a tile from its neighbours, or nil for none.
---@param cave Cave
---@param column integer
---@param row integer
---@return integer?
local function choose_tile(cave, column, row)
  local letter, above, below = cave:letter(column, row), cave:letter(column, row - 1), cave:letter(column, row + 1)
  local decorated = (column * column + 3 * row) % 7 < 2 -- scattered, but the same in every game
  if letter == "#" then
    if not above:find("[#~^]") then return FLOOR end
    if below ~= "#" then return ROOF end
    return decorated and CRACKED_ROCK or ROCK
  elseif letter == "." and decorated then
    if above == "#" then return STALACTITE end
    if below == "#" then return MUSHROOM end
  end
  return TILE_OF_LETTER[letter]
end

---Makes the view of a cave, with the camera at its start.
---@param cave Cave
---@return View
function View.new(cave)
  local first, second = {}, {}
  for row, letters in ipairs(cave.level.rows) do
    first[row], second[row] = {}, {}
    for column = 1, #letters do
      local tile = choose_tile(cave, column, row)
      local number = tile and (cave.level.theme - 1) * TILES_IN_THEME + tile or 0
      first[row][column], second[row][column] = number, tile == LAVA and number + 1 or number
    end
  end
  return setmetatable({
    cave = cave, maps = { first, second }, sparks = {}, clock = 0,
    x = 0, y = cave.start.y - SEEN_ABOVE, floor_y = cave.start.y,
  }, View)
end

---Throws sparks from a thing.
---@param thing Thing
---@param colour integer
function View:burst(thing, colour)
  for i = 1, SPARKS do
    local angle = 2 * math.pi * i / SPARKS
    table.insert(self.sparks, {
      x = thing.x + TILE / 2, y = thing.y + TILE / 2, dx = 0.4 * math.cos(angle), dy = 0.4 * math.sin(angle) - 0.3,
      colour = colour, frames = SPARK_FRAMES,
    })
  end
end

---Moves the camera. It follows the floor that the miner stands on, so that it does not bob with each jump.
---@param miner Miner
function View:follow(miner)
  if miner.on_ground or miner.y > self.floor_y then
    self.floor_y = miner.y
  end
  local y = self.y + clamp(self.floor_y - SEEN_ABOVE - self.y, -CAMERA_SPEED, CAMERA_SPEED)
  y = clamp(y, miner.y - SEEN_ABOVE, miner.y - TILE)
  self.y = clamp(y, 0, self.cave.height - VIEW_HEIGHT)
  self.x = clamp(miner.x + (TILE - screen.width) / 2, 0, self.cave.width - screen.width)
end

---Moves the camera and the sparks on by a frame.
---@param miner Miner
function View:update(miner)
  self.clock = self.clock + 1
  self:follow(miner)
  for i = #self.sparks, 1, -1 do
    local spark = self.sparks[i]
    spark.x, spark.y, spark.dy = spark.x + spark.dx, spark.y + spark.dy, spark.dy + SPARK_GRAVITY
    spark.frames = spark.frames - 1
    if spark.frames == 0 then
      table.remove(self.sparks, i)
    end
  end
end

---Returns 0 and 1 by turns, each for some frames.
---@param frames integer
---@return integer
function View:beat(frames)
  return math.floor(self.clock / frames) % 2
end

---Draws a sprite, if it is in the columns that the camera sees.
---@param thing Thing
---@param tile integer
---@param flip boolean?
function View:sprite(thing, tile, flip)
  if thing.x > self.x - TILE and thing.x < self.x + screen.width then
    screen:sprite(SPRITES, thing.x, thing.y, { tile = tile, flip_x = flip })
  end
end

---Draws the cave and everything in it but the miner.
function View:draw()
  local cave, slow, quick = self.cave, self:beat(24), self:beat(10)
  screen:clear("black")
  screen:camera(math.floor(self.x / BACKDROP_DISTANCE) % BACKDROP_WIDTH, 0)
  screen:map(BACKDROPS, { { cave.level.theme, cave.level.theme, cave.level.theme } }, 0, 0)
  screen:camera(math.floor(self.x), math.floor(self.y) - STATUS_HEIGHT)
  screen:map(TILES, self.maps[1 + slow], 0, 0)
  self:sprite(cave.door, DOOR)
  for _, lantern in ipairs(cave.lanterns) do
    self:sprite(lantern, lantern == cave.start and LIT_LANTERN + quick or DARK_LANTERN)
  end
  for _, gem in ipairs(cave.gems) do
    self:sprite(gem, GEM + slow)
  end
  for _, creature in ipairs(cave.creatures) do
    self:sprite(creature, SPRITE_OF_CREATURE[creature.kind] + quick, creature.travelled > creature.length)
  end
  for _, spark in ipairs(self.sparks) do
    screen:plot(spark.x, spark.y, spark.colour)
  end
end

---Draws the miner. Call it after `draw`, which sets the camera.
---@param miner Miner
function View:draw_miner(miner)
  local tile = STANDING
  if not miner.on_ground then
    tile = JUMPING
  elseif miner.speed_x ~= 0 then
    tile = RUNNING + self:beat(6)
  end
  self:sprite(miner, tile, miner.facing < 0)
end

return View
