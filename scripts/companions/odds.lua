-- Shows each closed cell's chance of a mine, in percent, as a heat map.
-- minebus: key o odds minesweeper

local solver = require("solver")
local words = require("lib.words")

local SAFE, MINE = 0x00af5f, 0x870000
local HEAT = { 0xafd787, 0xc3cd87, 0xd7c373, 0xebaf5f, 0xff9b4b, 0xff8741, 0xf56437, 0xeb462d, 0xd72823, 0xc30a19 }

local board = device("minesweeper")
local showing = not companion.summoned -- the key that summons it goes on to switch it on
local remark = "" -- for the panel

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

---@param row integer
---@param col integer
---@return boolean
local function touches_number(row, col)
  for r, c in board:neighbours(row, col) do
    if board:cell(r, c) > board.CLOSED and board:cell(r, c) < board.BLANK then
      return true
    end
  end
  return false
end

local function paint()
  board:clear_marks()
  remark = ""
  -- Asking the solver keeps a win from counting, so it is asked only while the odds are on.
  if not showing or board:state() ~= "playing" then
    return
  end
  local possible, view = pcall(solver.analyse, board)
  if not possible then -- a student's program may show anything
    remark = "No odds: no layout of mines fits these numbers."
    return
  end
  for row, col in board:closed() do
    local chance = view:probability(row, col)
    local text, colour = look(chance)
    -- Cells that touch no number all have one chance. Written on each, it would drown the others.
    if chance > 0 and chance < 1 and not touches_number(row, col) then
      text, remark = ".", "Each dotted cell: " .. text .. "%."
    end
    board:mark(row, col, text, colour)
  end
  if not view:exact() then
    remark = remark .. " These odds are estimates."
  end
end

on("start", paint)
on("input", paint)
on("jump", paint)

on("draw", function(panel)
  words.paragraph(panel, 0, remark)
end)

bind("o", "odds", function()
  showing = not showing
  paint()
end)
