---@meta minebus.companion
-- What a companion has besides the script API, for the Lua language server. Scripts have it too.

---@class InputEvent
---@field device string
---@field verb string such as "left"
---@field args any[] numbers, strings and booleans, as the verb has them
---@field place integer its entry in the recording, counted from 1

---@class ReviewedEvent: InputEvent
---@field device_before any the event's device just before it, to look at during this call
---@field game integer what timeline:game() was just before it
---@field seconds number the clock of that game

---A game that has ended. Its other figures are here too, by their names in JSON.
---@class FinishedGame
---@field result "won"|"lost"
---@field board string such as "9x9/10"
---@field mode string
---@field seconds number
---@field [string] number

---Adds a handler. "start" comes once, when the program first rests; "frame" when a frame ends or the machine
---has come to rest after a change; "jump" after a seek, an undo or a load.
---@param occasion "start"|"frame"|"jump"
---@param handler fun()
---@overload fun(occasion: "input", handler: fun(event: InputEvent))
---@overload fun(occasion: "draw", handler: fun(panel: Panel))
---@overload fun(occasion: "finish", handler: fun(game: FinishedGame))
function on(occasion, handler) end

---Gives a key something to do, in place of what this companion had bound to it.
---@param key string a character, or a name such as "space", "f6" or "ctrl+r"
---@param label? string a word for the footer and the help; without one the key is not listed
---@param action? fun() nil frees the key
function bind(key, label, action) end

---Shows a line to the player for a moment.
---@param text string|number
function notify(text) end

---A companion's own place on the screen. An empty drawing takes no room.
---@class Panel
---@field width integer the room that there is
---@field height integer
---@field mono boolean whether the terminal has no colour
---@field ascii boolean whether it has only ASCII
---@field text fun(self: Panel, x: number, y: number, text: string|number, style?: Style|Colour): integer
---@field fill fun(self: Panel, x: number, y: number, width: number, height: number, style?: Style, character?: string)
---@field redraw_after fun(self: Panel, seconds: number) asks to be drawn again although nothing has happened

---@class Companion
---@field summoned boolean whether a key has loaded it, and not --with
companion = {}

---The recording that is being made or played.
---@class Timeline
timeline = {}

---Returns whether the replay viewer is playing it.
---@return boolean
function timeline:viewing() end

---Returns the last entry that has passed, or 0.
---@return integer
function timeline:place() end

---Returns which game of the run is on show, from 1, where a device keeps count as Minesweeper does.
---@return integer
function timeline:game() end

---Pauses the viewer just before an entry.
---@param place integer
function timeline:go_to(place) end

---Marks an entry on the viewer's timeline.
---@param place integer
---@param symbol? string one character
---@param colour? Colour
---@param text? string shown while the viewer stands there
function timeline:mark(place, symbol, colour, text) end

---Takes this companion's marks off the timeline.
function timeline:clear_marks() end

---Plays the recording so far on a second machine, out of sight and in spare time.
---@param each fun(event: ReviewedEvent) called just before each event
---@param done? fun()
function timeline:review(each, done) end

---@class ShownMark
---@field device string
---@field row integer y on a bitmap
---@field col integer x on a bitmap
---@field text string
---@field colour? integer 0xRRGGBB

---How a script tests the companions that --with names.
---@class Companions
companions = {}

---Presses a key, and returns when the program has dealt with what that sent.
---@param key string
function companions:press(key) end

---Returns their panels as plain text.
---@return string
function companions:panel() end

---Returns their marks, by device, row and column.
---@return ShownMark[]
function companions:marks() end

---Returns the notices since the last call, when headless.
---@return string[]
function companions:notices() end

---@class (partial) Board
local Board = {}

---Paints a few characters on any cell. The program cannot see them.
---@param row integer
---@param col integer
---@param text? string|number with none, the colour tints the cell; with neither, the mark goes
---@param colour? Colour
function Board:mark(row, col, text, colour) end

---Takes this companion's marks off.
function Board:clear_marks() end

---@class (partial) Bitmap
local Bitmap = {}

---Writes over the picture from a pixel on. What lies outside the picture is left out.
---@param x integer
---@param y integer
---@param text? string|number with none, the colour tints the pixel; with neither, the mark goes
---@param colour? Colour
function Bitmap:mark(x, y, text, colour) end

---Tints the outline of a rectangle.
---@param x number
---@param y number
---@param width number
---@param height number
---@param colour Colour
function Bitmap:box(x, y, width, height, colour) end

---Takes this companion's marks and boxes off.
function Bitmap:clear_marks() end
