-- Simon: the score is the rounds won.
--
--   minebus bot simon --program simon
--
-- The one move is game:press(colour), with "blue", "yellow", "green" or "red". game:observe().flashes lists
-- the colours that have lit up since the last press, so a bot must remember them, as a player must.

local ROUNDS, LAST_ROUND = 20, 100 -- where a bot is cut off, and where the program ends
local CODES = { blue = 1, yellow = 2, green = 4, red = 8 }
local NAMES = { [1] = "blue", [2] = "yellow", [4] = "green", [8] = "red" }

-- The game for a person says how it stands. The bare game leaves that word 0.
local PHASE, PLAYING, WON = machine:symbol("phase"), 1, 3

local flashes = {}

---@type Referee
return {
  limit = ROUNDS * (ROUNDS + 1) / 2, -- Round n takes n presses.

  start = function()
    machine:reboot(nil, { wait = false }) -- or the first flash would be over already
    -- The program waits at shown while a colour is lit. A hook in that loop would keep it from being skipped.
    machine:on_execute(machine:symbol("shown") + 4, function()
      table.insert(flashes, NAMES[machine:read8(machine:symbol("sequence") + machine:register("s1"))])
    end)
    machine:wait()
  end,

  moves = {
    ---@param colour string
    press = function(colour)
      if not CODES[colour] then
        refuse('press takes "blue", "yellow", "green" or "red"')
      end
      flashes = {}
      device("simon"):press(CODES[colour]) -- After a round's last press, this returns when the next has been shown.
    end,
  },

  actions = function()
    return { { "press", "blue" }, { "press", "yellow" }, { "press", "green" }, { "press", "red" } }
  end,

  observe = function()
    return { flashes = flashes }
  end,

  result = function()
    local phase = PHASE and machine:read32(PHASE) or 0
    if phase ~= 0 then
      return { over = phase ~= PLAYING, won = phase == WON, score = machine:read32("score") }
    end
    -- The bare game prints the score at the end, and starts again.
    local final = tonumber(console:output():match("Rounds won: (%d+)") or "")
    return { over = final ~= nil, won = final == LAST_ROUND, score = final or machine:register("s0") }
  end,
}
