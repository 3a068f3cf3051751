---@meta minebus
-- The Lua API of minebus, for the Lua language server. Rows, columns and pixels count from 0.

---An address, or a label of the program.
---@alias Address integer|string

---Returns an attached device. Each of its events is a method, which returns when the program next wants input.
---@param name string
---@return LuaDevice
---@overload fun(name: "minesweeper"): Board
---@overload fun(name: "bitmap"): Bitmap
---@overload fun(name: "led"): Led
---@overload fun(name: "pad"): PadDevice
---@overload fun(name: "screen"): Bitmap
---@overload fun(name: "lua"): LuaGame
---@overload fun(name: "keyboard"): Keyboard
---@overload fun(name: "console"): Console
function device(name) end

---The arguments after "--", with the script's own name at index 0.
---@type string[]
arg = {}

---Plain data that outlives the run: strings, numbers, booleans and tables of them. Scripts and companions have it.
---A bot has a copy for each game, which is kept only with --learn.
---Set its fields, since another table in its place is not kept.
---@type table
store = {}

---@class Device
local Device = {}

---Returns the device's drawing as lines of plain text.
---@param width? integer the room that it gets, 80 by default
---@param height? integer 24 by default
---@return string
function Device:text(width, height) end

---@class Console: Device
console = {}

---Types text, which the program gets at its next read. A line needs its "\n".
---@param text string
function console:send(text) end

---Ends the input.
function console:close() end

---Returns all that the program has printed since power-on. Past 16 MiB it is an error.
---The bytes are as printed; `console:text()` has any that are not UTF-8 as their Windows-1252 characters.
---@return string
function console:output() end

---Tells whether the program is waiting in a read.
---@return boolean
function console:reading() end

---@alias Mode "course"|"classic"|"opening"|"noguess"

---What scripts and bots can both do with the Minesweeper display.
---@class Grid
---@field rows integer
---@field cols integer
---@field mines integer
---@field mode Mode "course" unless --mode or --daily was given
---@field watched boolean whether this is a bot, and its prints and marks will be seen: with --show, or in a kept game
---@field CLOSED 0
---@field BLANK 9
---@field MINE 10
---@field WRONG_FLAG 11
---@field FLAG 12
---@field EXPLODED 13
local Grid = {}

---Tells how the game stands, as `game:over()` does. A win scores 1.
---@return boolean over
---@return boolean won
---@return number score
function Grid:over() end

---Returns the display as plain data, with the cells as `cells()` has them.
---@return { rows: integer, cols: integer, mines: integer, cells: integer[], mode: Mode }
function Grid:observe() end

---Left-clicks a cell.
---@param row integer
---@param col integer
function Grid:left(row, col) end

---Right-clicks a cell.
---@param row integer
---@param col integer
function Grid:right(row, col) end

---Returns the byte that a cell shows: 1 to 8, or one of the constants.
---@param row integer
---@param col integer
---@return integer
function Grid:cell(row, col) end

---Returns all cells as a new flat array, in which a cell's index is row * cols + col + 1.
---@return integer[]
function Grid:cells() end

---Iterates over the row and column of each cell around a cell, row by row.
---@param row integer
---@param col integer
---@return fun(): integer, integer
function Grid:neighbours(row, col) end

---@return "playing"|"won"|"lost"
function Grid:state() end

---Iterates over the row and column of each closed cell without a flag, row by row.
---@return fun(): integer, integer
function Grid:closed() end

---Iterates over the row and column of each cell that shows a number, row by row.
---@return fun(): integer, integer
function Grid:numbers() end

---Counts the neighbours of a cell that show a byte, such as FLAG.
---@param row integer
---@param col integer
---@param value integer
---@return integer
function Grid:count_around(row, col, value) end

---@class Board: Device, Grid
local Board = {}

---Presses Reset.
function Board:reset() end

---Chooses a new size.
---@param rows integer
---@param cols integer
---@param mines integer
function Board:resize(rows, cols, mines) end

---Starts a game on a layout, which gives the size and the mines. Reset plays it again, and a new size leaves it.
---@param rows string[] "*" for a mine, and "." or "0" for any other cell, as in {"*..*", "...."}
---@overload fun(self: Board, ...: string)
function Board:load(rows) end

---Chooses a size and a mode. It needs the dealer, which --mode attaches.
---@param rows integer
---@param cols integer
---@param mines integer
---@param mode Mode
function Board:new_game(rows, cols, mines, mode) end

---Chooses the daily board of a size. It needs the dealer.
---@param rows integer
---@param cols integer
---@param mines integer
---@param date string such as "2026-12-25"
function Board:daily(rows, cols, mines, date) end

---Starts the board of a code, with its first cell open. It needs the dealer.
---@param code string
function Board:code(code) end

---Closes the board and keeps its mines. It needs the dealer.
function Board:retry() end

---Counts a click that the program does not get. Imported games have these.
---@param button "left"|"right"|"middle"
---@param row integer
---@param col integer
function Board:tally(button, row, col) end

---Opens a cell as part of the click before, so that it is not counted. Imported games have these.
---@param row integer
---@param col integer
function Board:uncover(row, col) end

---@class Bitmap: Device
---@field width integer in units
---@field height integer
local Bitmap = {}

---Returns the colour of a unit, as 0xRRGGBB.
---@param x integer
---@param y integer
---@return integer
function Bitmap:pixel(x, y) end

---Saves the picture below the working folder.
---@param name string ending in .png
function Bitmap:save_png(name) end

---The Keypad and LED Display. It is 64 pixels each way, or 128 in its enhanced mode.
---@class Led: Bitmap
local Led = {}

---Puts a key down, and runs a frame.
---@param key string a letter, a digit, or a name such as "up", "space" or "enter"
function Led:hold(key) end

---Lets a key up, and runs a frame.
---@param key string
function Led:release(key) end

---Moves the mouse to a pixel, or outside with -1 and -1.
---@param x integer
---@param y integer
---@param buttons integer the sum of those that are down: left 1, right 2, middle 4
function Led:mouse(x, y, buttons) end

---Turns the wheel by notches to the right and down.
---@param x integer
---@param y integer
function Led:wheel(x, y) end

---@class Keyboard: Device
local Keyboard = {}

---@param key string a character, or space, enter, tab, backspace or escape
function Keyboard:press(key) end

---Presses a key for each character, each once the last has been taken.
---@param text string
function Keyboard:type(text) end

---A device written in Lua. Each of its events is a method too.
---@class LuaDevice: Device
---@field [string] fun(self: LuaDevice, ...: number|string|boolean)
local LuaDevice = {}

---Returns a copy of what it remembers.
---@return table
function LuaDevice:state() end

---@class Violation
---@field kind "unset"|"clobbered"|"not_restored"|"return_address"|"unset_memory"
---@field register string without the $
---@field file string
---@field line integer the guilty one
---@field routine string
---@field message string as --check prints it
---@field times integer how often it has happened

---@class Machine
machine = {}

---Returns a register, unsigned: "t9", "$sp", "pc", "hi", "f12", "cause" and so on.
---@param name string
---@return integer
function machine:register(name) end

---@param name string
---@param value integer
function machine:set_register(name, value) end

---Returns the address of a label, or nil.
---@param name string
---@return integer?
function machine:symbol(name) end

---@param address Address
---@return integer
function machine:read8(address) end

---@param address Address
---@return integer
function machine:read16(address) end

---@param address Address
---@return integer
function machine:read32(address) end

---Returns the bytes up to a zero, or as many as length says.
---@param address Address
---@param length? integer
---@return string
function machine:read_string(address, length) end

---@param address Address
---@param value integer
function machine:write8(address, value) end

---@param address Address
---@param value integer
function machine:write16(address, value) end

---@param address Address
---@param value integer
function machine:write32(address, value) end

---Writes the bytes of a text and a closing zero.
---@param address Address
---@param text string
function machine:write_string(address, text) end

---Runs for a number of instructions, or until the program ends or waits in a read.
---@param instructions integer
function machine:run(instructions) end

---Runs for a time on the virtual clock.
---@param seconds number
function machine:run_for(seconds) end

---Runs a real-time game for one frame: until it next sleeps, or is back in the loop in which it waits for the clock.
---It is an error if the program does neither.
function machine:frame() end

---Runs until the instruction at an address is next. It is an error if the program never gets there.
---@param address Address
function machine:run_until(address) end

---Runs until the output matches a Lua pattern, and returns the captures. Each call searches on from the last match.
---@param pattern string
---@return string ...
function machine:run_until_output(pattern) end

---Runs until the program wants input, is idle or has exited.
function machine:wait() end

---Queues an event and returns at once. It is delivered as the machine runs on.
---@param device string
---@param verb string
---@param ... number|string|boolean
function machine:queue(device, verb, ...) end

---Calls a routine with up to four arguments in $a0 to $a3. Afterwards the registers are as they were.
---If the routine has not restored $s0 to $s7, $sp or $fp, that is no error, but machine:violations() lists it.
---@param routine Address
---@param ... Address
---@return integer v0 unsigned
---@return integer v1
function machine:call(routine, ...) end

---Calls a function after each load from size bytes at an address. A hook may look at the machine and stop it.
---@param address Address
---@param size integer
---@param hook fun(address: integer, value: integer, size: integer)
---@return Hook
---@overload fun(self: Machine, address: Address, hook: function): Hook
function machine:on_read(address, size, hook) end

---Calls a function after each store into size bytes at an address, or into one byte if size is left out.
---@param address Address
---@param size integer
---@param hook fun(address: integer, value: integer, size: integer)
---@return Hook
---@overload fun(self: Machine, address: Address, hook: function): Hook
function machine:on_write(address, size, hook) end

---Calls a function before each execution of an instruction.
---@param address Address
---@param hook fun(address: integer)
---@return Hook
function machine:on_execute(address, hook) end

---From a hook, makes the call that is running the machine return.
function machine:stop() end

---Saves the whole machine, devices and console included.
---@return Snapshot
function machine:snapshot() end

---@param snapshot Snapshot
function machine:restore(snapshot) end

---Calls a function with the arguments that follow it, and then puts the machine back as it was, even after an error.
---Nothing inside is recorded, shown or heard. The script's own variables keep their changes.
---@param probe function
---@param ... any
---@return any ... what the function returned
function machine:try(probe, ...) end

---Starts afresh. Without a seed, the run is the same as the last.
---@param seed? integer
---@param options? RebootOptions
function machine:reboot(seed, options) end

---@return integer
function machine:seed() end

---Returns the number of instructions executed since power-on.
---@return integer
function machine:instructions() end

---Returns the seconds on the virtual clock.
---@return number
function machine:time() end

---Returns what --check finds, each once, in the order found; a reboot or a restore takes none away.
---A script that has this call in its own file is checked from the start. Otherwise the first call turns the checks on.
---@return Violation[]
function machine:violations() end

---Returns the number of calls that have not returned.
---@return integer
function machine:stack_depth() end

---Returns the name of the device that the program wants input from, or nil.
---@return string?
function machine:waiting_for() end

---Returns the program's exit status, or nil while it has not exited.
---@return integer?
function machine:exit_status() end

---@class RebootOptions
---@field start? integer the time of day, in milliseconds since 1970; by default it derives from the seed
---@field args? string[] the program's arguments, if they are to change
---@field wait? boolean false returns before the first instruction

---@class Snapshot

---@class Hook
local Hook = {}

function Hook:remove() end
