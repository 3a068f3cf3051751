-- Plays 2048 by searching the real future with game:try, in which the new tiles are those that will appear.
--
--   minebus bot foresight2048 --program 2048 --look-ahead --games 2
--   minebus bot foresight2048:attempts=50 --program 2048 --look-ahead --games 2    stronger and slower
--
-- It has the bot 2048 play ahead. If that line ends the game, it changes one move at random, which changes all the
-- tiles after it, and has the rest played again. It keeps the longest line, and really makes only the first moves.

local choose = require("2048").choose

local HORIZON = 200 -- A line of this many moves counts as safe.
local STRIDE = 50 -- how many moves of a line are made before it looks further
local ATTEMPTS = options.attempts or 10 -- to improve on a line that is not safe
assert(type(ATTEMPTS) == "number" and ATTEMPTS >= 0, "attempts must be a number, 0 or more")

local DIRECTIONS = { "left", "right", "up", "down" }

---Makes some moves, and then goes on as the bot 2048 would, until the horizon or the end of the game.
---@param game Game
---@param opening string[]
---@return string[] line all the moves that it made
local function play_on(game, opening)
  local line = {}
  while #line < HORIZON and not game:over() do
    local direction = opening[#line + 1] or choose(game:observe().board)
    game:press(direction)
    table.insert(line, direction)
  end
  return line
end

---Returns the longest line that it finds.
---@param game Game
---@param opening string[] what is left of the last line
---@return string[]
local function search(game, opening)
  local best = game:try(play_on, game, opening)
  for _ = 1, ATTEMPTS do
    if #best == HORIZON then break end
    local variation = { unpack(best, 1, math.random(#best)) }
    variation[#variation] = DIRECTIONS[math.random(#DIRECTIONS)]
    local line = game:try(play_on, game, variation)
    if #line > #best then best = line end
  end
  return best
end

---@param game Game
function play(game)
  local line = {}
  while not game:over() do
    line = search(game, line)
    for i = 1, math.min(STRIDE, #line) do game:press(line[i]) end
    line = { unpack(line, STRIDE + 1) }
  end
end
