---@meta minebus.libraries
-- The standard libraries that differ from Lua's, for the Lua language server. There are no files, processes or
-- environment, so what is not here is marked as undefined. A device has less: no io or os, for one.

---@class _G
_G = {}

_VERSION = "Lua 5.1"

---Raises an error if a value is false or nil, and otherwise returns its arguments.
---@generic T
---@param value? T
---@param message? any
---@param ... any
---@return T
---@return any ...
function assert(value, message, ...) end

---Does nothing, so that runs repeat.
---@param ... any
---@return 0
function collectgarbage(...) end

---@deprecated There are no files: use require.
---@param ... any
function dofile(...) end

---@param message any
---@param level? integer whose line is named: 1 for this function, 2 for its caller
function error(message, level) end

---@param target? function|integer
---@return table
function getfenv(target) end

---@param value any
---@return table
function getmetatable(value) end

---Iterates over the items from 1 up to the first nil.
---@generic T: table, V
---@param list T
---@return fun(table: V[], i?: integer): integer, V
---@return T
---@return integer
function ipairs(list) end

---@param source string|function
---@param name? string
---@return function?
---@return string? problem
function load(source, name) end

---@param source string
---@param name? string
---@return function?
---@return string? problem
function loadstring(source, name) end

---@deprecated There are no files: use require.
---@param ... any
function loadfile(...) end

---@param name string
---@param ... function
function module(name, ...) end

---@generic K, V
---@param table table<K, V>
---@param key? K
---@return K?
---@return V?
function next(table, key) end

---Iterates over all keys and values, in the same order every run.
---@generic T: table, K, V
---@param table T
---@return fun(table: table<K, V>, key?: K): K, V
---@return T
function pairs(table) end

---Calls a function, and returns true and its results, or false and its error.
---@param body function
---@param ... any
---@return boolean ok
---@return any result
---@return any ...
function pcall(body, ...) end

---@param ... any
function print(...) end

---@param a any
---@param b any
---@return boolean
function rawequal(a, b) end

---@param table table
---@param key any
---@return any
function rawget(table, key) end

---@param table table
---@param key any
---@param value any
---@return table
function rawset(table, key, value) end

---Loads a module, once: a file in the script's folder or below it, or a built-in.
---@param name string
---@return unknown
function require(name) end

---@param from integer|"#"
---@param ... any
---@return any
function select(from, ...) end

---@param target function|integer
---@param globals table
---@return function
function setfenv(target, globals) end

---@param table table
---@param metatable? table
---@return table
function setmetatable(table, metatable) end

---@param value any
---@return number?
---@overload fun(text: string, base: integer): integer
function tonumber(value) end

---@param value any
---@return string
function tostring(value) end

---@param value any
---@return "nil"|"boolean"|"number"|"string"|"table"|"function"|"thread"|"userdata"
function type(value) end

---@generic T
---@param list T[]
---@param first? integer
---@param last? integer
---@return T ...
function unpack(list, first, last) end

---@param body function
---@param handler function
---@param ... any
---@return boolean ok
---@return any result
---@return any ...
function xpcall(body, handler, ...) end

---Returns 0, so that runs repeat.
---@return 0
function gcinfo() end

---@param model? boolean|userdata
---@return userdata
function newproxy(model) end

---@class debuglib
debug = {}

---Returns "external hook": the limits are one.
---@return string hook, string mask, integer count
function debug.gethook() end

---@param value any
---@return table?
function debug.getmetatable(value) end

---@param value table|string
---@param metatable table?
---@return boolean
function debug.setmetatable(value, metatable) end

---Tells the source and line of a function, or of a level of the stack.
---@param target function|integer
---@param what? string
---@return table
function debug.getinfo(target, what) end

---@param message? any
---@param level? integer
---@return string
function debug.traceback(message, level) end

---Where printed text goes.
---@class Stream
---@field write fun(self: Stream, ...: string|number): boolean
---@field flush fun(self: Stream): boolean
---@field setvbuf fun(self: Stream, ...): boolean

---@class iolib
---@field stdout Stream
---@field stderr Stream
io = {}

---@return boolean
function io.flush() end

---Returns the stream that io.write writes to, or chooses it.
---@param stream? Stream
---@return Stream
function io.output(stream) end

---@param value any
---@return "file"?
function io.type(value) end

---Prints without a line end.
---@param ... string|number
function io.write(...) end

---@class oslib
os = {}

---Returns the seconds on the virtual clock.
---@return number
function os.clock() end

---Formats a time, by default that of the virtual clock.
---@param format? string
---@param time? integer
---@return string
---@overload fun(format: "*t"|"!*t", time?: integer): table<string, integer>
function os.date(format, time) end

---@param later integer
---@param earlier integer
---@return integer
function os.difftime(later, earlier) end

---Returns the seconds since 1970, of a date or on the virtual clock.
---@param date? table
---@return integer
function os.time(date) end

---@class packagelib
---@field loaded table<string, any> what require has returned, by name
---@field preload table<string, function> loaders that require tries first
---@field path string for libraries that read it; require does not
---@field cpath string
---@field config string
package = {}

---@param module table
function package.seeall(module) end
