-- The referee of every Lua game that names no other. A bot has the pad, and sees what the game's observe returns.
--
--   minebus bot blocks --program blocks
--
-- The moves press, hold and release take a button, and last one frame. So does mouse, which takes x, y and the
-- buttons that are down. The move wait lasts one frame, or as many as it is given, as in game:wait(30).

local MOST_FRAMES = 3600 -- a minute
local BUTTONS = { up = true, down = true, left = true, right = true, a = true, b = true, start = true }
local MOUSE_BUTTONS = 7 -- the sum of left 1, right 2 and middle 4

local pad, screen, game = device("pad"), device("screen"), device("lua")

---Returns whether a value is a whole number from 0 to most.
---@param value any
---@param most integer
---@return boolean
local function is_up_to(value, most)
  return type(value) == "number" and value >= 0 and value <= most and value % 1 == 0
end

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

---Moves the mouse to a pixel, or outside with -1, -1.
---@param x integer
---@param y integer
---@param buttons? integer
local function mouse(x, y, buttons)
  buttons = buttons or 0
  local inside = is_up_to(x, screen.width - 1) and is_up_to(y, screen.height - 1)
  if not (inside or x == -1 and y == -1) or not is_up_to(buttons, MOUSE_BUTTONS) then
    refuse("mouse takes the x and y of a pixel, or -1 and -1, and then a sum of left 1, right 2 and middle 4")
  end
  pad:mouse(x, y, buttons)
end

---Lets frames go by, or fewer if the game ends.
---@param frames? integer
local function wait(frames)
  frames = frames or 1
  if not is_up_to(frames, MOST_FRAMES) then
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
  moves = {
    press = button_move("press"), hold = button_move("hold"), release = button_move("release"),
    mouse = mouse, wait = wait,
  },
  limit = 36000, -- ten minutes, a frame at a time
  time_limit = 600,
  observe = function() return game:observe() end,
  actions = function() return game:actions() end,
  result = function() return game:result() end,
}
