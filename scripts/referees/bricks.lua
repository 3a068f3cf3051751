-- Bricks: a hit scores 10 and a quick wall up to 360. Five walls win, with 100 for each life that is left.
--
--   minebus bot bricks --program bricks
--
-- The moves are left, right and wait. Each lasts one frame, or as many as it is given, as in game:left(5).
-- The paddle moves 3 pixels in a frame, and then takes one more frame to stop. A new ball leaves it by itself.

local LOST, WON = 2, 3 -- the program's phases
local PLACES, MOST_FRAMES = 35, 100
local PIXEL = 256 -- the ball's units

---What a bot sees, in pixels of the 128 by 128 screen. The field runs from x = 8 to 120, and down from y = 16.
---@class BricksView
---@field ball { x: number, y: number, dx: number, dy: number } its middle, and its speed in a frame
---@field paddle integer x of its middle; the ball meets it at y = 115
---@field wall string 5 rows of 7 bricks, each 16 by 8, from x = 8, y = 24: . is none, # a brick, and = takes two hits
---@field level integer from 1
---@field lives integer

---@param label string
---@return integer
local function word(label)
  local value = machine:read32(label)
  return value < 2 ^ 31 and value or value - 2 ^ 32
end

---@param ramp string a byte of the program's wall
---@return string
local function brick(ramp)
  return ramp == "\0" and "." or ramp == "\7" and "=" or "#"
end

---Makes the move that holds a key, or none.
---@param key? string
---@return fun(frames?: integer)
local function hold(key)
  return function(frames)
    frames = frames or 1
    if type(frames) ~= "number" or frames < 1 or frames > MOST_FRAMES or frames % 1 ~= 0 then
      refuse("a move takes a whole number of frames, from 1 to " .. MOST_FRAMES)
    end
    if key then
      device("led"):hold(key) -- This runs a frame, as release does.
    end
    for _ = key and 2 or 1, frames do
      machine:frame()
    end
    if key then
      device("led"):release(key)
    end
  end
end

---@type Referee
return {
  moves = { left = hold("left"), right = hold("right"), wait = hold() },
  limit = 30000, -- a quarter of an hour, a frame at a time

  ---@return BricksView
  observe = function()
    return {
      ball = {
        x = word("ball_x") / PIXEL, y = word("ball_y") / PIXEL,
        dx = word("ball_dx") / PIXEL, dy = word("ball_dy") / PIXEL,
      },
      paddle = word("paddle_x"),
      wall = (machine:read_string("wall", PLACES):gsub(".", brick)),
      level = word("level") + 1,
      lives = word("lives"),
    }
  end,

  result = function()
    local phase = word("phase")
    return { over = phase == LOST or phase == WON, won = phase == WON, score = word("score") }
  end,
}
