-- minebus: title {name}
-- minebus: about Collect as many coins as you can in 20 seconds.
-- minebus: control up,down,left,right move
-- minebus: bot bot.lua
--
-- In this folder:
--   minebus play . --watch          play; saving a file replays your moves on the edited game
--   minebus bot bot.lua --program . --games 20
--   minebus script test.lua

local FRAMES_A_SECOND = 60
local SECONDS = 20
local SPEED = 0.75 -- pixels in a frame
local SIZE = 6 -- of the hero and of a coin, in pixels
local TOP = 2 -- the line of text above the field is two pixels high
local RIGHT, BOTTOM = screen.width - SIZE, screen.height - SIZE -- the furthest that a sprite can go

-- A dot is transparent. image("hero.png") would read a file of this folder.
local HERO = image({
  ".gggg.",
  "ggwgwg",
  "gggggg",
  "gggddd",
  "gggggg",
  ".g..g.",
}, { g = 0x5ec269, d = 0x1f5c2a, w = "white" })

local hero = { x = 36, y = 20, faces_left = false }
local score, frames_left, started = 0, SECONDS * FRAMES_A_SECOND, false

---Returns a random place for a coin. math.random follows the game's seed.
---@return { x: integer, y: integer }
local function new_coin()
  return { x = math.random(0, RIGHT), y = math.random(TOP, BOTTOM) }
end

local coin = new_coin()

---Returns -1, 0 or 1 for a pair of opposite buttons.
---@param less Button
---@param more Button
---@return integer
local function direction(less, more)
  return (pad:held(more) and 1 or 0) - (pad:held(less) and 1 or 0)
end

---Moves the game on. It is called 60 times a second.
function update()
  local dx, dy = direction("left", "right"), direction("up", "down")
  started = started or dx ~= 0 or dy ~= 0
  if not started or frames_left == 0 then
    return
  end
  frames_left = frames_left - 1
  hero.x = math.max(0, math.min(hero.x + dx * SPEED, RIGHT))
  hero.y = math.max(TOP, math.min(hero.y + dy * SPEED, BOTTOM))
  if dx ~= 0 then
    hero.faces_left = dx < 0
  end
  if math.abs(hero.x - coin.x) < SIZE and math.abs(hero.y - coin.y) < SIZE then
    score, coin = score + 1, new_coin()
    machine:play_note(84, 0.1)
  end
end

---Paints the screen, after each update.
function draw()
  screen:clear(0x14182b)
  screen:circle(coin.x + SIZE / 2, coin.y + SIZE / 2, 2, "yellow")
  screen:sprite(HERO, hero.x, hero.y, { flip_x = hero.faces_left })
  screen:text(1, 0, ("coins %d   time %d"):format(score, math.ceil(frames_left / FRAMES_A_SECOND)))
  if not started then
    screen:text(screen.width / 2, 12, "Press an arrow key to start", { align = "center" })
  end
end

---Says how the game stands, for high scores and tournaments.
---@return Result
function result()
  return { over = frames_left == 0, score = score }
end

---Returns what bots and tests see.
function observe()
  return { hero = hero, coin = coin, frames_left = frames_left }
end
