---@meta minebus.expect
-- The checks that scripts and scenarios have, for the Lua language server.

---Begins a check. One that does not hold raises an error, which ends the script or the test.
---@param value any
---@param what? string|number what the value is, for the message; a number, as machine:call also returns, is ignored
---@return Expectation
function expect(value, what) end

---@class Expectation
local Expectation = {}

---Tables are compared by their contents.
---@param expected any
function Expectation:to_equal(expected) end

---Like to_equal, but numbers are 32-bit words, signed or unsigned: -1 equals 0xffffffff.
---@param expected integer|table
function Expectation:to_equal_word(expected) end

---@param unexpected any
function Expectation:not_to_equal(unexpected) end

---Only true itself will do.
function Expectation:to_be_true() end

---Only false itself will do, not nil.
function Expectation:to_be_false() end

---A string must contain a text, and a table an item.
---@param part any
function Expectation:to_contain(part) end

---A string must match a Lua pattern.
---@param pattern string
function Expectation:to_match(pattern) end

---@param bound number
function Expectation:to_be_at_least(bound) end

---@param bound number
function Expectation:to_be_at_most(bound) end

---A board must show these cells, laid out as by board:cells(). Each is a byte, a list of the bytes allowed, or false
---for any. A failure draws both boards.
---@param cells (integer|integer[]|false)[]
function Expectation:to_show(cells) end
