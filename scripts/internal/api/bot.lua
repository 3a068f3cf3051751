---@meta minebus.bot
-- What a bot has, for the Lua language server. A bot defines a global function play(board).

---What follows the bot's name, as in mine.lua:edge=0.1,deep=true. It is empty if nothing does.
---@type table<string, number|boolean|string>
options = {}

---A colour's name, or a number 0xRRGGBB.
---@alias Colour "black"|"white"|"grey"|"red"|"green"|"blue"|"yellow"|"cyan"|"magenta"|"orange"|integer

---The board as a bot has it. Clicks after the game has ended are ignored.
---@class BotBoard: Grid
local BotBoard = {}

---Paints two or three characters on a closed cell, for whoever watches or replays. The program cannot see them.
---@param row integer
---@param col integer
---@param text? string|number a number is rounded; nil takes the mark off
---@param colour? Colour
function BotBoard:mark(row, col, text, colour) end

---Takes all marks off.
function BotBoard:clear_marks() end

---Calls a function with the arguments that follow it, and then undoes its clicks, even after an error or a loss.
---It needs --look-ahead. The bot's own variables keep their changes.
---@param probe function
---@param ... any
---@return any ... what the function returned
function BotBoard:try(probe, ...) end
