-- The referee tells high scores and bots how the game stands. Try the bot below, in this folder:
--
--   minebus bot referee.lua --program .

local COINS_TO_WIN = 7

---@param label string
---@return { x: integer, y: integer }
local function place(label)
  local address = machine:symbol(label)
  return { x = machine:read32(address), y = machine:read32(address + 4) }
end

---@param key string
---@return fun()
local function press(key)
  return function() device("keyboard"):press(key) end
end

---@param game Game
function play(game)
  while not game:over() do
    local seen = game:observe()
    if seen.coin.x < seen.player.x then
      game:left()
    elseif seen.coin.x > seen.player.x then
      game:right()
    elseif seen.coin.y < seen.player.y then
      game:up()
    else
      game:down()
    end
  end
end

---@type Referee
return {
  moves = { up = press("w"), left = press("a"), down = press("s"), right = press("d") },

  observe = function()
    return { player = place("player"), coin = place("coin") }
  end,

  result = function()
    local score, over = machine:read32("score"), machine:read32("steps") == 0
    return { over = over, won = over and score >= COINS_TO_WIN, score = score }
  end,
}
