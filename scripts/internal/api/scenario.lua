---@meta minebus.scenario
-- What a scenario has besides the API of minebus.lua and expect.lua. "minebus test" runs it.

---@class TestOptions
---@field points? number what the test is worth, 1 by default; it earns all or nothing
---@field group? string a label, such as "Part II", by which reports add the points up
---@field convention? boolean true fails the test if the program breaks the calling convention
---@field wait? boolean false begins the test before the program's first instruction

---Declares a test. For each test the scenario is run again from the top, on a fresh machine.
---@param name string
---@param options TestOptions
---@param body fun()
---@overload fun(name: string, body: fun())
function test(name, options, body) end

---Ends the test as failed.
---@param message string
function fail(message) end
