---@meta minebus.referee
-- What a referee returns and what its bots have, for the Lua language server.

---How a game stands.
---@class Result
---@field over? boolean
---@field won? boolean
---@field score? number higher is better; by default 1 for a win and otherwise 0

---The name of a move and then its arguments, as in { "press", "left" }.
---@class Action
---@field [integer] any
---@field allowed? boolean false rules it out for the present

---What a referee's file returns. It has the script API, without store.
---@class Referee
---@field moves? table<string, fun(...)> a bot calls game:NAME(...), with plain data
---@field observe? fun(): any what a bot may see: numbers, strings, booleans and tables of them
---@field result fun(): Result asked at the start and after each move
---@field actions? fun(): Action[] the choices of a learning program; by default each move without arguments
---@field start? fun() runs before the first move
---@field limit? integer the moves after which a game is cut off; 10,000 by default
---@field time_limit? integer the seconds of the virtual clock after which a game is cut off, at the end of a move

---Ends a referee's move with an error that is the player's, not the referee's.
---@param reason string
function refuse(reason) end

---A game with a referee, as a bot's function play gets it. Each of the referee's moves is a method too.
---@class Game
---@field watched boolean whether a person is watching
---@field [string] fun(self: Game, ...)
local Game = {}

---Returns a copy of what the referee lets a bot see.
---@return any
function Game:observe() end

---Returns how the game stands. Moves after its end are ignored.
---@return boolean over
---@return boolean won
---@return number score
function Game:over() end

---Calls a function with the arguments that follow it, and then undoes its moves, even after an error or a loss.
---It needs --look-ahead. The bot's own variables keep their changes.
---@param probe function
---@param ... any
---@return any ... what the function returned
function Game:try(probe, ...) end
