-- Four lit pads, asked for in $t8, with presses in $t9.
--
-- The program puts a colour in $t8 and waits until the device has shown it and cleared $t8.
-- A press arrives in $t9 while the program polls it. The colours are 1, 2, 4 and 8.
--
-- With course=true it is the Simon of Pitt's CS 447. That has a Start button and two tunes,
-- and stalls the processor for each command, so the program need not wait.

local machine = machine --[[@as DeviceMachine]]

local BLUE, YELLOW, GREEN, RED = 1, 2, 4, 8
local LOSE, START = 15, 16
local PITCHES = { [BLUE] = 60, [YELLOW] = 64, [GREEN] = 67, [RED] = 72 }

-- The corners count from 0 in reading order.
local PADS = {
  { colour = BLUE, name = "blue", corner = 0, course_corner = 3, dark = 0x00005f, lit = 0x5f87ff },
  { colour = YELLOW, name = "yellow", corner = 1, course_corner = 2, dark = 0x5f5f00, lit = 0xffff5f },
  { colour = GREEN, name = "green", corner = 2, course_corner = 0, dark = 0x005f00, lit = 0x5fff5f },
  { colour = RED, name = "red", corner = 3, course_corner = 1, dark = 0x5f0000, lit = 0xff5f5f },
}

-- The arrow key for each corner. Up is the top left, and the rest follow clockwise.
local ARROWS = { [0] = { "up", "↑" }, { "right", "→" }, { "left", "←" }, { "down", "↓" } }

-- What each of the course's commands shows, step by step. Any other has only the rest.
local REST = { seconds = 0.3 }
local SHOWS = { [START] = {}, [LOSE] = {} }
for colour, pitch in pairs(PITCHES) do
  SHOWS[colour] = { { seconds = 0.5, lit = colour, pitch = pitch } }
end
local TUNE = { 60, 62, 64, 65, 67, 69, 72 }
for i = 1, #TUNE do
  SHOWS[START][i] = { seconds = 0.125, pitch = TUNE[i] }
  SHOWS[LOSE][i] = { seconds = 0.125, pitch = TUNE[#TUNE + 1 - i] }
end
for _ = 1, 3 do
  table.insert(SHOWS[LOSE], { seconds = 0.5, lit = BLUE + YELLOW + GREEN + RED })
  table.insert(SHOWS[LOSE], { seconds = 0.5 })
end

---@class SimonState
---@field lit integer the colours that are lit, a bit each
---@field showing boolean whether the program is waiting for a colour to be shown
---@field command? integer the course's command that is being shown
---@field step? integer how far that has come
---@field started? boolean whether the Start button is disabled

---@param state SimonState
---@param colour integer
---@param seconds number
local function flash(state, colour, seconds)
  state.lit = colour
  machine:after(seconds, "dim")
  if PITCHES[colour] then
    machine:play_note(PITCHES[colour], seconds)
  end
end

---Shows the next step of the course's command, or lets the program go on after the last.
---@param state SimonState
local function next_step(state)
  local show = SHOWS[state.command] or {}
  state.step = state.step + 1
  if state.step > #show + 1 then
    state.started = state.started and state.command ~= LOSE
    state.showing = false
    machine:set_register("t8", 0)
    return
  end
  local step = show[state.step] or REST
  state.lit = step.lit or 0
  if step.pitch then
    machine:play_note(step.pitch, step.seconds)
  end
  machine:stall(step.seconds)
  machine:after(step.seconds, "step")
end

---Runs within the instruction that writes $t8.
---@param state SimonState
---@param command integer
local function obey(state, command)
  if command ~= 0 then
    state.command, state.step, state.showing = command, 0, true
    state.started = state.started or command == START
    next_step(state)
  end
end

---@param state SimonState
---@param canvas Canvas
---@param x integer
---@param y integer
local function draw_start(state, canvas, x, y)
  canvas:text(x, y, "[ Start ]", state.started and { dim = true } or { fg = "black", bg = 0xd0d0d0 })
  if not state.started then
    canvas:hotspot(x, y, 9, 1, "press", START)
    canvas:key("s", "start", "press", START)
  end
end

---@type DeviceDefinition
return {
  name = "simon",
  options = {
    seconds = 0.4, -- how long a colour is shown, but for the course
    course = false,
    arrows = false, -- whether the arrow keys press the pads, rather than move between them
  },
  state = { lit = 0, showing = false },

  ---@param state SimonState
  init = function(state)
    if machine:option("course") then
      state.started = false
      machine:on_write("t8", obey)
    end
  end,

  polls = {
    ---@param state SimonState
    ---@param colour integer
    t8 = function(state, colour)
      if colour ~= 0 and not state.showing then
        state.showing = true
        flash(state, colour, machine:option("seconds"))
      end
    end,
    t9 = true,
  },

  timers = {
    ---@param state SimonState
    dim = function(state)
      state.lit = 0
      if state.showing then
        machine:after(0.15, "done") -- A dark moment parts two flashes of one colour.
      end
    end,
    ---@param state SimonState
    done = function(state)
      state.showing = false
      machine:set_register("t8", 0)
    end,
    step = next_step,
  },

  ---@param state SimonState
  ready = function(state)
    local stalled = machine:option("course") and state.showing
    return not stalled and machine:polling("t9") and machine:register("t9") == 0
  end,

  events = {
    ---@param state SimonState
    ---@param button integer a colour, or 16 for Start
    press = function(state, button)
      if button == START and state.started then
        return
      end
      machine:set_register("t9", button)
      if not machine:option("course") then
        flash(state, button, 0.2)
      end
    end,
  },

  ---@param state SimonState
  ---@param canvas Canvas
  draw = function(state, canvas)
    local course = machine:option("course")
    local height = math.max(math.min(math.floor((canvas.height - 5) / 2), 8), 1)
    local width = 2 * height + 2
    for _, pad in ipairs(PADS) do
      local corner = course and pad.course_corner or pad.corner
      local x, y = corner % 2 * (width + 2), math.floor(corner / 2) * (height + 1)
      local lit = bit.band(state.lit, pad.colour) ~= 0
      local style = { bg = lit and pad.lit or pad.dark, fg = lit and "black" or "white" }
      canvas:fill(x, y, width, height, style, canvas.mono and (lit and "#" or ".") or " ")
      canvas:text(x + (width - #pad.name) / 2, y + height / 2, pad.name, style)
      canvas:hotspot(x, y, width, height, "press", pad.colour)
      canvas:key(pad.name:sub(1, 1), pad.name, "press", pad.colour)
      if machine:option("arrows") then
        canvas:text(x + 1, y, ARROWS[corner][2], style)
        canvas:key(ARROWS[corner][1], "", "press", pad.colour)
      end
    end
    if course then
      draw_start(state, canvas, math.max(width - 3, 0), 2 * height + 2)
    end
    canvas:help("Repeat the colours: click a pad, or press its first letter.")
  end,
}
