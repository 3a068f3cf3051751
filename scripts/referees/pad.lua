-- The referee of every Lua game that names no other. A bot has the pad, and sees what the game's observe returns.
--
--   minebus bot blocks --program blocks
--
-- The moves press, hold and release take a button, and last one frame. So does mouse, which takes x, y and the
-- buttons that are down. The move wait lasts one frame, or as many as it is given, as in game:wait(30).

local MOST_FRAMES = 3600 -- a minute
local BUTTONS = { up = true, down = true, left = true, right = true, a = true, b = true, start = true }

local pad, game = device("pad"), device("lua")

---Makes the move that sends one of the pad's events for a button.
---@param verb "press"|"hold"|"release"
---@return fun(button: Button)
local function button_move(verb)
  return function(button)
    if not BUTTONS[button] then
      refuse(("%s takes up, down, left, right, a, b or start, not %s"):format(verb, tostring(button)))
    end
    pad[verb](pad, button)
  end
end

---Lets frames go by, or fewer if the game ends.
---@param frames? integer
local function wait(frames)
  frames = frames or 1
  if type(frames) ~= "number" or frames < 0 or frames > MOST_FRAMES or frames % 1 ~= 0 then
    refuse("wait takes a whole number of frames, from 0 to " .. MOST_FRAMES)
  end
  for _ = 1, frames do
    if game:result().over then
      return
    end
    machine:frame()
  end
end

---@type Referee
return {
  moves = { press = button_move("press"), hold = button_move("hold"), release = button_move("release"), wait = wait },
  limit = 36000, -- ten minutes, a frame at a time
  observe = function() return game:observe() end,
  result = function() return game:result() end,
}
