-- Two seven-segment displays and a keypad at 0xffff0010, like the Digital Lab Sim of MARS.

local machine = machine --[[@as DeviceMachine]]

-- The registers, a byte each.
local RIGHT, LEFT = 0, 1 -- bits 0 to 6 light the segments a to g, and bit 7 the point
local SCAN = 2 -- bits 0 to 3 choose rows of the keypad; bit 7 enables its interrupt
local COUNTER = 3 -- anything but 0 enables a regular interrupt
local KEY = 4 -- a pressed key in a chosen row: the row's bit, plus the column's times 16

local COUNTER_LINE, KEYPAD_LINE = 2, 3
local PERIOD = 31 -- The counter counts fetches of instructions, and loads and stores of the registers up to its own.
local KEYS = "0123456789abcdef"

-- The x, y, width and height of each segment.
local SEGMENTS = {
  { 2, 0, 6, 1 }, { 8, 1, 2, 3 }, { 8, 5, 2, 3 }, { 2, 8, 6, 1 },
  { 0, 5, 2, 3 }, { 0, 1, 2, 3 }, { 2, 4, 6, 1 }, { 11, 8, 2, 1 },
}

---@class DigitsState
---@field registers table<integer, integer>
---@field key integer|false the key that is down
---@field seen boolean whether the program has read it
---@field resting boolean whether a key has only just come up

---@param state DigitsState
---@return integer
local function scan(state)
  local row = state.key and bit.lshift(1, math.floor(state.key / 4)) or 0
  if bit.band(state.registers[SCAN], row) == 0 then
    return 0
  end
  if not state.seen then -- A key stays down until the program has had a look at it.
    state.seen = true
    machine:after(0.1, "release")
  end
  return row + bit.lshift(16, state.key % 4)
end

local function tick()
  machine:force_interrupt(COUNTER_LINE)
  machine:set_countdown(PERIOD, "count")
end

---The processor counts the fetches, and this counts a load or a store.
---@param state DigitsState
---@param offset integer
local function count_access(state, offset)
  if offset > COUNTER or state.registers[COUNTER] == 0 then
    return
  elseif machine:countdown() <= 1 then
    tick()
  else
    machine:set_countdown(machine:countdown() - 1, "count")
  end
end

---@param canvas Canvas
---@param x integer
---@param bits integer
local function draw_digit(canvas, x, bits)
  for i, segment in ipairs(SEGMENTS) do
    local lit = bit.band(bits, bit.lshift(1, i - 1)) ~= 0
    local colour = lit and 0xff3030 or 0x303030
    canvas:fill(x + segment[1], segment[2], segment[3], segment[4], { bg = colour }, canvas.mono and lit and "#" or " ")
  end
end

---@type DeviceDefinition
return {
  name = "digits",
  base = 0xffff0010,
  size = 8,
  state = {
    registers = { [RIGHT] = 0, [LEFT] = 0, [SCAN] = 0, [COUNTER] = 0 },
    key = false, seen = false, resting = false,
  },

  ---@param state DigitsState
  ---@param offset integer
  read = function(state, offset)
    count_access(state, offset)
    return offset == KEY and scan(state) or state.registers[offset]
  end,

  ---@param state DigitsState
  ---@param offset integer
  ---@param size integer
  ---@param value integer
  write = function(state, offset, size, value)
    for register = offset, math.min(offset + size - 1, COUNTER) do
      state.registers[register] = bit.band(bit.rshift(value, 8 * (register - offset)), 0xff)
      if register == COUNTER then
        machine:set_countdown(state.registers[COUNTER] ~= 0 and PERIOD or 0, "count")
      end
    end
    count_access(state, offset)
  end,

  timers = {
    ---@param state DigitsState
    release = function(state)
      state.key, state.resting = false, true
      machine:after(0.02, "rested") -- The program must see the key come up, or two presses would be one.
    end,
    ---@param state DigitsState
    rested = function(state)
      state.resting = false
    end,
    count = tick,
  },

  ---@param state DigitsState
  ready = function(state)
    return not state.key and not state.resting
  end,

  events = {
    ---@param state DigitsState
    ---@param key integer 0 to 15
    press = function(state, key)
      assert(key >= 0 and key <= 15 and key % 1 == 0, "the keys are 0 to 15")
      state.key, state.seen = key, false
      machine:after(1, "release") -- in case the program never looks
      if state.registers[SCAN] >= 0x80 then
        machine:interrupt(KEYPAD_LINE)
      end
    end,
  },

  ---@param state DigitsState
  ---@param canvas Canvas
  draw = function(state, canvas)
    draw_digit(canvas, 0, state.registers[LEFT])
    draw_digit(canvas, 15, state.registers[RIGHT])
    for key = 0, 15 do
      local x, y, name = 31 + key % 4 * 6, 1 + math.floor(key / 4) * 2, KEYS:sub(key + 1, key + 1)
      canvas:text(x, y, "[ " .. name .. " ]", { fg = "black", bg = key == state.key and "green" or 0xbcbcbc })
      canvas:hotspot(x, y, 5, 1, "press", key)
      canvas:key(name, nil, "press", key)
    end
    canvas:help("Click a key of the keypad, or type 0 to 9 and a to f.")
  end,
}
