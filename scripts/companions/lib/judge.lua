-- Judges a click by what could be known before it, whatever came of it.

local solver = require("solver")
local words = require("lib.words")

local judge = {}

---@class Finding
---@field kind "guess"|"risky"|"mistake" a guess that was needed; a worse one than was on offer; a needless risk
---@field text string
---@field cell integer the cell that was risked
---@field position Situation before the click

---Returns the cells that a left click opens: the cell itself, or those around it if the click is a chord.
---@param position Situation
---@param cell integer
---@return integer[]
function judge.opened_by(position, cell)
  if position:closed(cell) then
    return { cell }
  end
  local closed, flags = {}, 0
  for _, other in ipairs(position:around(cell)) do
    if position:closed(other) then
      table.insert(closed, other)
    elseif position:flagged(other) then
      flags = flags + 1
    end
  end
  return flags == position:number(cell) and closed or {}
end

---Tells whether a cell is either side of a coin flip that no other move could settle.
---@param view View
---@param row integer
---@param col integer
---@return boolean
local function is_coin_flip(view, row, col)
  local flip_row, flip_col, risk = view:coin_flip()
  if not flip_row or view:probability(row, col) ~= risk then
    return false
  end
  for after in view:outcomes(flip_row, flip_col) do
    local chance = after:probability(row, col)
    if chance > 0 and chance < 1 then
      return false
    end
  end
  return true
end

---Says what kind of move it is to open a cell that is not certainly safe.
---@param view View
---@param row integer
---@param col integer
---@return string kind
---@return string text
local function weigh(view, row, col)
  local risk = words.percent(view:probability(row, col))
  local least = words.percent(select(3, view:safest()) or 1)
  local article = (risk == 11 or risk == 18 or tostring(risk):find("^8")) and "an" or "a"
  if risk == 100 then
    return "mistake", "a certain mine" .. (least == 0 and ", and a safe cell was here" or "")
  elseif least == 0 then
    return "mistake", string.format("%s %d%% guess, but a safe cell was here", article, risk)
  elseif risk == least or is_coin_flip(view, row, col) then
    return "guess", string.format("a forced guess, %d%%", risk)
  end
  return "risky", string.format("%s %d%% guess where %d%% was on offer", article, risk, least)
end

---Judges a left click. It returns nil for one that took no risk, and for the first of a game.
---@param position Situation before the click
---@param row integer
---@param col integer
---@return Finding?
function judge.click(position, row, col)
  local clicked = position:index(row, col)
  local opened = judge.opened_by(position, clicked)
  if #opened == 0 or position:untouched() then
    return nil
  end
  local view = solver.analyse(position)
  local riskiest, risk = nil, 0
  for _, cell in ipairs(opened) do
    local chance = view:probability(position:where(cell))
    if chance > risk then
      riskiest, risk = cell, chance
    end
  end
  if not riskiest then
    return nil
  end
  local kind, text = weigh(view, position:where(riskiest))
  if riskiest ~= clicked then
    text = (risk == 1 and "a chord on a wrong flag: " or "a chord on an unproven flag: ") .. text
  end
  return { kind = kind, text = text, cell = riskiest, position = position }
end

return judge
