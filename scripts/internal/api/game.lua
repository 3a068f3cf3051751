---@meta minebus.game
-- What a game in Lua has, for the Lua language server. A game may define the global functions update, draw, result
-- and observe. Places are pixels from 0 at the top left; they are rounded down, and all drawing is clipped.

---The arrow keys; a is z or Space, b is x, and start is Enter.
---@alias Button "up"|"down"|"left"|"right"|"a"|"b"|"start"

---A picture that never changes, which may be cut into tiles.
---@class Image
---@field width integer
---@field height integer
---@field tile_width integer
---@field tile_height integer
---@field tiles integer how many it has

---Reads a PNG beside the game, or makes an image of rows of letters.
---@param name string
---@param tile_width? integer
---@param tile_height? integer
---@return Image
---@overload fun(rows: string[], palette: table<string, Colour>, tile_width?: integer, tile_height?: integer): Image
function image(name, tile_width, tile_height) end

---Returns the bytes of a file beside the game.
---@param name string
---@return string
function asset(name) end

---@class SpriteOptions
---@field tile? integer which tile of the image, from 1
---@field flip_x? boolean
---@field flip_y? boolean

---@class TextStyle: Style
---@field align? "left"|"center"|"centre"|"right" which part of the text is at x

---The picture. It is 80 by 44, unless a comment such as "-- minebus: screen 128x128" chooses.
---@class Screen
---@field width integer
---@field height integer
screen = {}

---Fills the screen, and takes all text off it.
---@param colour? Colour
function screen:clear(colour) end

---@param x number
---@param y number
---@param colour Colour
function screen:plot(x, y, colour) end

---Returns the colour of a pixel, as 0xRRGGBB, or nil off the screen.
---@param x number
---@param y number
---@return integer?
function screen:pixel(x, y) end

---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param colour Colour
function screen:line(x1, y1, x2, y2, colour) end

---Fills a rectangle.
---@param x number
---@param y number
---@param width number
---@param height number
---@param colour Colour
function screen:rect(x, y, width, height, colour) end

---Fills a circle.
---@param x number
---@param y number
---@param radius number
---@param colour Colour
function screen:circle(x, y, radius, colour) end

---@param x number
---@param y number
---@param width number
---@param height number
---@param colour Colour
function screen:rect_outline(x, y, width, height, colour) end

---@param x number
---@param y number
---@param radius number
---@param colour Colour
function screen:circle_outline(x, y, radius, colour) end

---Writes real characters over the picture, until the next clear. Each is one pixel wide and two high.
---@param x number
---@param y number
---@param text string|number
---@param style? TextStyle|Colour
function screen:text(x, y, text, style) end

---Draws an image, or one of its tiles, without its transparent pixels.
---@param image Image
---@param x number
---@param y number
---@param options? SpriteOptions
function screen:sprite(image, x, y, options) end

---Draws a grid of an image's tiles.
---@param image Image
---@param rows integer[][] tile numbers, where 0 is none
---@param x? number
---@param y? number
function screen:map(image, rows, x, y) end

---Chooses the place that is at the top left of the screen, for all drawing but text.
---@param x? number
---@param y? number
function screen:camera(x, y) end

---The buttons and the mouse.
---@class Pad
pad = {}

---Returns whether a button is down.
---@param button Button
---@return boolean
function pad:held(button) end

---Returns true for one frame for each press.
---@param button Button
---@return boolean
function pad:pressed(button) end

---Returns where the mouse is and which buttons are down, or nil while it is outside the screen.
---@return integer? x
---@return integer y
---@return integer buttons a sum of left 1, right 2 and middle 4
function pad:mouse() end

---A game's machine has only this.
---@class (partial) Machine
---@field play_note fun(self: Machine, pitch: integer, seconds: number, instrument?: integer, volume?: integer)

---The pad as a script has it. Each event runs one frame.
---@class PadDevice: Device
local PadDevice = {}

---Taps a button.
---@param button Button
function PadDevice:press(button) end

---Puts a button down.
---@param button Button
function PadDevice:hold(button) end

---Lets a button up.
---@param button Button
function PadDevice:release(button) end

---Moves the mouse to a pixel, or outside with -1, -1.
---@param x integer
---@param y integer
---@param buttons integer a sum of left 1, right 2 and middle 4
function PadDevice:mouse(x, y, buttons) end

---A game in Lua as a script has it.
---@class LuaGame: Device
local LuaGame = {}

---Returns a copy of what the game's function observe returns.
---@return any
function LuaGame:observe() end

---Returns a copy of what the game's function actions returns, or else a wait and a press of each of its controls.
---@return Action[]
function LuaGame:actions() end

---Returns how the game stands.
---@return Result
function LuaGame:result() end

---A game in Lua that names no referee, as a bot's function play gets it. Each move but wait runs one frame.
---@class PadGame: Game
---@field press fun(self: PadGame, button: Button) taps a button
---@field hold fun(self: PadGame, button: Button) puts it down
---@field release fun(self: PadGame, button: Button) lets it up
---@field mouse fun(self: PadGame, x: integer, y: integer, buttons?: integer) moves the mouse
---@field wait fun(self: PadGame, frames?: integer) runs one frame, or up to 3,600
