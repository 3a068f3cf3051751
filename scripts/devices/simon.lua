-- Four lit pads, asked for in $t8, with presses in $t9.
--
-- The program puts a colour in $t8 and waits until the device has shown it and cleared $t8.
-- A press arrives in $t9 while the program polls it. The colours are 1, 2, 4 and 8.

local machine = machine --[[@as DeviceMachine]]

local PADS = {
  { colour = 1, name = "blue", x = 0, y = 0, dark = 0x00005f, lit = 0x5f87ff },
  { colour = 2, name = "yellow", x = 1, y = 0, dark = 0x5f5f00, lit = 0xffff5f },
  { colour = 4, name = "green", x = 0, y = 1, dark = 0x005f00, lit = 0x5fff5f },
  { colour = 8, name = "red", x = 1, y = 1, dark = 0x5f0000, lit = 0xff5f5f },
}

---@class SimonState
---@field lit integer the colours that are lit, a bit each
---@field showing boolean whether the program is waiting for a colour to be shown

---@type DeviceDefinition
return {
  name = "simon",
  options = { seconds = 0.4 }, -- how long a colour is shown
  state = { lit = 0, showing = false },

  polls = {
    ---@param state SimonState
    ---@param colour integer
    t8 = function(state, colour)
      if colour ~= 0 and not state.showing then
        state.lit, state.showing = colour, true
        machine:after(machine:option("seconds"), "dim")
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
  },

  ready = function()
    return machine:polling("t9") and machine:register("t9") == 0
  end,

  events = {
    ---@param state SimonState
    ---@param colour integer
    press = function(state, colour)
      machine:set_register("t9", colour)
      state.lit = colour
      machine:after(0.2, "dim")
    end,
  },

  ---@param state SimonState
  ---@param canvas Canvas
  draw = function(state, canvas)
    local height = math.max(math.min(math.floor((canvas.height - 5) / 2), 8), 1)
    local width = 2 * height + 2
    for _, pad in ipairs(PADS) do
      local x, y = pad.x * (width + 2), pad.y * (height + 1)
      local lit = bit.band(state.lit, pad.colour) ~= 0
      local style = { bg = lit and pad.lit or pad.dark, fg = lit and "black" or "white" }
      canvas:fill(x, y, width, height, style, canvas.mono and (lit and "#" or ".") or " ")
      canvas:text(x + (width - #pad.name) / 2, y + height / 2, pad.name, style)
      canvas:hotspot(x, y, width, height, "press", pad.colour)
      canvas:key(pad.name:sub(1, 1), pad.name, "press", pad.colour)
    end
    canvas:help("Repeat the colours: click a pad, or press its first letter.")
  end,
}
