-- A bot that walks to each coin. In this folder: minebus bot bot.lua --program . --show

---Returns the button that brings the hero nearer to the coin.
---@param seen table what the game's observe returns
---@return Button
local function towards_coin(seen)
  local dx, dy = seen.coin.x - seen.hero.x, seen.coin.y - seen.hero.y
  if math.abs(dx) > math.abs(dy) then
    return dx < 0 and "left" or "right"
  end
  return dy < 0 and "up" or "down"
end

---Plays one game.
---@param game PadGame
function play(game)
  while not game:over() do
    game:press(towards_coin(game:observe()))
  end
end
