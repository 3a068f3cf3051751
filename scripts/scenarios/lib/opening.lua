-- Starts a board in each of the three ways, and notes what the program does before it is ready for clicks.

local display = require("lib.display")
local output = require("lib.output")

local board = device("minesweeper")

---@class Opening
---@field shown integer[] the display before Enter
---@field asked boolean whether the program waited for Enter
---@field prompt string what it printed before that
---@field said string what it printed after Enter, or in all if it did not wait
---@field waiting Snapshot the machine while it showed that display

local opening = {}

local MOST_PROMPTS = 3
local powered_on = false

---@param mark integer where this board's output begins
---@return Opening
local function watch(mark)
  local seen = { shown = board:cells(), asked = console:reading(), prompt = output.since(mark) }
  seen.waiting = machine:snapshot()
  for prompt = 1, MOST_PROMPTS do
    if not console:reading() then
      break
    end
    -- A program may greet the player with a question of its own before it shows the board.
    if prompt > 1 and #display.find(seen.shown, display.MINE) == 0 then
      seen.shown, seen.waiting = board:cells(), machine:snapshot()
    end
    mark = output.mark()
    console:send("\n")
  end
  seen.said = output.since(mark)
  return seen
end

---Lets a moment pass, because a program that seeds from the clock repeats its board within a millisecond.
---@param seconds? number
local function pause(seconds)
  machine:run_for(seconds or math.random(1, 4) / 1000)
end

---Starts the program: with the test's own seed the first time, and then with others.
---@return Opening
function opening.power_on()
  if powered_on then
    machine:reboot(math.random(999999))
  end
  powered_on = true
  return watch(0)
end

---@param after? number the seconds to wait first
---@return Opening
function opening.reset(after)
  pause(after)
  local mark = output.mark()
  board:reset()
  return watch(mark)
end

---@param grid TestGrid
---@return Opening
function opening.resize(grid)
  pause()
  local mark = output.mark()
  board:resize(grid.rows, grid.cols, grid.mines)
  return watch(mark)
end

return opening
