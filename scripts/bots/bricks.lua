-- Plays Bricks: works out where the ball will come down, and meets it with the part of the paddle that aims at a brick.
--
--   minebus bot bricks --program bricks

local LEFT, RIGHT, BOUNCE_Y, WALL_BOTTOM = 11, 117, 115, 64 -- where the ball's middle turns back
local LEFTMOST, RIGHTMOST, STEP = 24, 104, 3 -- of the paddle

-- For each zone of the paddle: how far it is from the middle, and how far the ball then goes across for a pixel up.
local ZONES = { { -17, -13 / 9 }, { -11, -9 / 13 }, { -4, -4 / 15 }, { 3, 4 / 15 }, { 10, 9 / 13 }, { 17, 13 / 9 } }

---Returns where a ball really is that would be at x if there were no sides.
---@param x number
---@return number
local function fold(x)
  local width = RIGHT - LEFT
  return RIGHT - math.abs((x - LEFT) % (2 * width) - width)
end

---Tells whether a ball that leaves the paddle at x would meet a brick on its way up.
---@param wall string
---@param x number
---@param slope number
---@return boolean
local function hits(wall, x, slope)
  for row = 4, 0, -1 do
    local column = math.floor((fold(x + slope * (BOUNCE_Y - 32 - 8 * row)) - 8) / 16)
    local place = 7 * row + column + 1
    if wall:sub(place, place) ~= "." then
      return true
    end
  end
  return false
end

---Chooses the paddle's place for a ball that comes down at x.
---@param view BricksView
---@param x number
---@param frames number the time that there is to get there
---@return number
local function choose(view, x, frames)
  local best, best_merit = x, 0
  for _, zone in ipairs(ZONES) do
    local place = x - zone[1]
    if place >= LEFTMOST - 2 and place <= RIGHTMOST + 2 and math.abs(place - view.paddle) <= STEP * frames then
      -- Chance decides between equals, so that no rally repeats for ever.
      local merit = (hits(view.wall, x, zone[2]) and 2 or 1) + math.random()
      if merit > best_merit then
        best, best_merit = place, merit
      end
    end
  end
  return best
end

---Spends some frames on going towards a place.
---@param game Game
---@param distance number to the right
---@param frames integer
local function go(game, distance, frames)
  local moving = math.min(math.floor(math.abs(distance) / STEP + 0.5), frames)
  if moving > 0 then
    game[distance < 0 and "left" or "right"](game, moving)
    frames = frames - 1 -- for stopping
  end
  if frames > moving then
    game:wait(frames - moving)
  end
end

---@param game Game
function play(game)
  while not game:over() do
    local view = game:observe()
    local ball = view.ball
    if ball.dy > 0 and ball.y > WALL_BOTTOM then -- Nothing is in its way now.
      local frames = math.max(math.ceil((BOUNCE_Y - ball.y) / ball.dy), 1)
      go(game, choose(view, fold(ball.x + ball.dx * frames), frames) - view.paddle, frames)
    else -- From the middle, everywhere is in reach. A rising ball needs no watching below the wall.
      local rising = ball.dy < 0 and math.floor((WALL_BOTTOM - ball.y) / ball.dy) or 0
      go(game, 64 - view.paddle, math.max(rising, 3))
    end
  end
end
