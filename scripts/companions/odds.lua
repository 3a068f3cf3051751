-- Shows each closed cell's chance of a mine, in percent, as a heat map.
-- minebus: key o odds minesweeper

local solver = require("solver")
local words = require("lib.words")

local SAFE, MINE = 0x00af5f, 0x870000
local HEAT = { 0xd7ffaf, 0xffffaf, 0xffff5f, 0xffd75f, 0xffaf5f, 0xff875f, 0xff5f5f, 0xff5f5f, 0xd70000, 0xd70000 }

local board = device("minesweeper")
local showing = not companion.summoned -- the key that summons it goes on to switch it on
local remark ---@type string?

---@param chance number
---@return string text
---@return Colour
local function look(chance)
  if chance == 0 then
    return "0", SAFE
  elseif chance == 1 then
    return "*", MINE -- a cell has room for two characters
  end
  return tostring(words.percent(chance)), HEAT[math.ceil(chance * #HEAT)]
end

local function paint()
  board:clear_marks()
  remark = nil
  -- Asking the solver keeps a win from counting, so it is asked only while the odds are on.
  if not showing or board:state() ~= "playing" then
    return
  end
  local possible, view = pcall(solver.analyse, board)
  if not possible then -- a student's program may show anything
    remark = "No odds: no layout of mines fits these numbers."
    return
  end
  remark = not view:exact() and "These odds are estimates." or nil
  for row, col in board:closed() do
    board:mark(row, col, look(view:probability(row, col)))
  end
end

on("start", paint)
on("input", paint)
on("jump", paint)

on("draw", function(panel)
  words.paragraph(panel, 0, remark or "")
end)

bind("o", "odds", function()
  showing = not showing
  paint()
end)
