---@meta minebus.device
-- What a Lua device has, for the Lua language server. Its file returns a DeviceDefinition.

---@class DeviceDefinition
---@field name? string the file's name by default
---@field base? integer its first address; --device FILE:base=ADDRESS moves it
---@field size? integer its bytes on the bus, which are plain RAM without read and write
---@field options? table<string, number|string|boolean> defaults, which --device FILE:key=value changes
---@field state? table all that it remembers: numbers, strings, booleans and tables of those
---@field init? fun(state: table) called at power-on
---@field read? fun(state: table, offset: integer, size: integer): integer?
---@field write? fun(state: table, offset: integer, size: integer, value: integer)
---@field events? table<string, fun(state: table, ...)>
---@field ready? fun(state: table): boolean whether the program would see an event now
---@field timers? table<string, fun(state: table)>
---@field polls? table<string, true|fun(state: table, value: integer)> by register; called when the program waits on it
---@field draw? fun(state: table, canvas: Canvas)

---The global machine, as a device has it. Tell the editor with: local machine = machine --[[@as DeviceMachine]]
---@class DeviceMachine
local DeviceMachine = {}

---@param name string
---@return any
function DeviceMachine:option(name) end

---@param name string
---@return integer
function DeviceMachine:register(name) end

---@param name string
---@param value integer
function DeviceMachine:set_register(name, value) end

---Tells whether the program is waiting on a register that polls lists.
---@param name string
---@return boolean
function DeviceMachine:polling(name) end

---@param address integer
---@return integer
function DeviceMachine:read8(address) end

---@param address integer
---@return integer
function DeviceMachine:read16(address) end

---@param address integer
---@return integer
function DeviceMachine:read32(address) end

---@param address integer
---@param value integer
function DeviceMachine:write8(address, value) end

---@param address integer
---@param value integer
function DeviceMachine:write16(address, value) end

---@param address integer
---@param value integer
function DeviceMachine:write32(address, value) end

---Returns the seconds on the virtual clock.
---@return number
function DeviceMachine:time() end

---Calls one of timers after a while, in place of any earlier call of it that is due.
---@param seconds number
---@param timer string
function DeviceMachine:after(seconds, timer) end

---Starts a note, and returns at once. The numbers are those of General MIDI, from 0 to 127.
---@param pitch integer 60 is middle C, and 69 is 440 Hz
---@param seconds number
---@param instrument? integer 0, the piano, unless given
---@param volume? integer 100 unless given
function DeviceMachine:play_note(pitch, seconds, instrument, volume) end

---@param timer string
function DeviceMachine:cancel(timer) end

---Asks for one interrupt, which sets bit 8 + line of the cause register.
---@param line? integer 0 to 7; 0 by default
---@param pending? boolean false withdraws it
function DeviceMachine:interrupt(line, pending) end

---Calls a function within each instruction that writes a register. Only init may ask for this.
---@param name string
---@param wrote fun(state: table, value: integer)
function DeviceMachine:on_write(name, wrote) end

---Keeps the processor from its next instruction for a while. Timers go on.
---@param seconds number
function DeviceMachine:stall(seconds) end

---Calls one of timers at that many fetches from user text, before the last one's instruction runs.
---A machine has one countdown, and 0 stops it.
---@param fetches integer
---@param timer string
function DeviceMachine:set_countdown(fetches, timer) end

---Returns the fetches that are left.
---@return integer
function DeviceMachine:countdown() end

---Interrupts at once, even if the program has disabled interrupts. It is lost while a handler runs.
---@param line? integer 0 to 7; 0 by default
function DeviceMachine:force_interrupt(line) end

---@class Style
---@field fg? Colour
---@field bg? Colour
---@field bold? boolean
---@field dim? boolean
---@field reverse? boolean
---@field underline? boolean

---Text cells, counted from 0 at the top left.
---@class Canvas
---@field width integer the room that there is; more is scrolled
---@field height integer
---@field mono boolean whether the terminal has no colour
---@field ascii boolean whether it has only ASCII
local Canvas = {}

---Paints text, and returns the column after it.
---@param x number
---@param y number
---@param text string|number
---@param style? Style|Colour
---@return integer
function Canvas:text(x, y, text, style) end

---@param x number
---@param y number
---@param width number
---@param height number
---@param style? Style
---@param character? string a space by default
function Canvas:fill(x, y, width, height, style, character) end

---Makes an area send one of events, by a click or from the keyboard cursor.
---@param x number
---@param y number
---@param width number
---@param height number
---@param event string
---@param ... number|string|boolean
function Canvas:hotspot(x, y, width, height, event, ...) end

---Makes a key send one of events.
---@param key string a character, or space, enter, tab, backspace, escape, up, down, left or right
---@param label? string a word for the key line
---@param event string
---@param ... number|string|boolean
function Canvas:key(key, label, event, ...) end

---Makes every ordinary key send one of events, with the key's name.
---@param event string
function Canvas:typing(event) end

---Adds a paragraph to the help screen.
---@param text string
function Canvas:help(text) end

---Has the device drawn again after a while, even if nothing happens.
---@param seconds number
function Canvas:redraw_after(seconds) end
