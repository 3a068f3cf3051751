-- A pocket calculator's display and keypad. The arithmetic is the program's.
--
-- The display always shows $t8. A button puts 0x80000000 plus its code in $t9 while the
-- program waits on a zero there, and the program clears $t9 for the next one.

local machine = machine --[[@as DeviceMachine]]

local PRESSED = 0x80000000
local LABELS = "0123456789+-*/=C" -- in the order of their codes, from 0
local KEYPAD = { "789/", "456*", "123-", "C0=+" }
local PLACES = 6 -- with the sign
local BUTTON_WIDTH = 7

-- Each sign of the display is three rows of three characters.
local SIGNS = " -0123456789"
local ROWS = {
  "       _     _  _     _  _  _  _  _ ",
  "    _ | |  | _| _||_||_ |_   ||_||_|",
  "      |_|  ||_  _|  | _||_|  ||_| _|",
}

---@class CalculatorState
---@field down integer|false the code of the button that was just pressed

---Returns $t8 in signed decimal. A number that is too long keeps its last digits.
---@return string
local function reading()
  local number = bit.tobit(machine:register("t8"))
  local sign = number < 0 and "-" or ""
  return sign .. ("%d"):format(math.abs(number)):sub(#sign - PLACES)
end

---@param canvas Canvas
local function draw_display(canvas)
  local style, text = { fg = 0x5fff87, bg = 0x1c1c1c, bold = true }, reading()
  local width = 4 * (BUTTON_WIDTH + 1) - 1
  canvas:fill(0, 0, width, #ROWS + 1, style)
  for place = 1, #text do
    local last = 3 * SIGNS:find(text:sub(place, place), 1, true)
    for y, row in ipairs(ROWS) do
      canvas:text(width - 4 * (#text - place + 1), y - 1, row:sub(last - 2, last), style)
    end
  end
  local exact = ("$t8 = %d"):format(bit.tobit(machine:register("t8")))
  canvas:text(width - #exact, #ROWS + 1, exact, { dim = true })
end

---@param state CalculatorState
---@param canvas Canvas
---@param label string
---@param x integer
---@param y integer
local function draw_button(state, canvas, label, x, y)
  local code = LABELS:find(label, 1, true) - 1
  local colour = code == state.down and 0x5fff87 or code < 10 and 0xd0d0d0 or 0xffaf5f
  canvas:text(x, y, "[  " .. label .. "  ]", { fg = "black", bg = colour })
  canvas:hotspot(x, y, BUTTON_WIDTH, 1, "press", code)
  canvas:key(label:lower(), code > 13 and (label == "C" and "clear" or "result") or nil, "press", code)
end

---@type DeviceDefinition
return {
  name = "calculator",
  state = { down = false },
  polls = { t9 = true }, -- So a press waits until the program waits on a zero.

  events = {
    ---@param state CalculatorState
    ---@param button integer|string a code from 0 to 15, or a label such as "+"
    press = function(state, button)
      local code = button
      if type(button) == "string" then
        code = (#button == 1 and LABELS:find(button:upper(), 1, true) or 0) - 1
      end
      assert(type(code) == "number" and code >= 0 and code < #LABELS and code % 1 == 0,
        "the buttons are 0 to 15, or one of " .. LABELS)
      machine:set_register("t9", PRESSED + code)
      state.down = code
      machine:after(0.15, "release")
    end,
  },

  timers = {
    ---@param state CalculatorState
    release = function(state)
      state.down = false
    end,
  },

  ---@param state CalculatorState
  ---@param canvas Canvas
  draw = function(state, canvas)
    draw_display(canvas)
    for row, labels in ipairs(KEYPAD) do
      for column = 1, #labels do
        draw_button(state, canvas, labels:sub(column, column), (column - 1) * (BUTTON_WIDTH + 1), 4 + 2 * row)
      end
    end
    canvas:help("Click a button, or type 0 to 9, + - * / = and c.")
  end,
}
