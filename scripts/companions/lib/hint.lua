-- Points at the move to make, for the coach and the puzzles.

local solver = require("solver")
local proof = require("lib.proof")
local words = require("lib.words")

local hint = {}

---Says in a sentence why a cell is safe.
---@param position Situation
---@param found Proof
---@return string
local function explain(position, found)
  local numbers = {}
  table.sort(found.clues, function(a, b) return a.at < b.at end)
  for i, clue in ipairs(found.clues) do
    numbers[i] = position:number(clue.at)
  end
  if found.by_count then
    return "the count of mines proves it"
  elseif #numbers == 0 then
    return "it takes many numbers together to prove it"
  elseif #numbers == 1 then
    return "the marked " .. numbers[1] .. " has all its mines"
  end
  local last = table.remove(numbers)
  return "the marked " .. table.concat(numbers, ", ") .. " and " .. last .. " prove it"
end

---Colours a cell, and labels it if it is closed. Beside a number, a flag or a mine, a label would be hard to read.
---@param board Board
---@param row integer
---@param col integer
---@param label string
---@param colour Colour
function hint.mark(board, row, col, label, colour)
  board:mark(row, col, board:cell(row, col) == board.CLOSED and label or "", colour)
end

---Marks the best move of a position: a safe cell with its proof, or else the safest guess.
---@param board Board where the marks go
---@param position Situation
---@return string advice
function hint.show(board, position)
  local function mark(cell, text, colour)
    local row, col = position:where(cell)
    hint.mark(board, row, col, text, colour)
  end
  local view = solver.analyse(position)
  local found = proof.simplest(position, view)
  if not found then
    local row, col, risk = view:safest()
    if not row then
      return "Only mines are left."
    end
    hint.mark(board, row, col, "?", "yellow")
    local opening = view:exact() and "A guess is needed" or "No safe cell was found"
    return string.format("%s: ? is the best, with a risk of %d%%.", opening, words.percent(risk))
  end
  for _, clue in ipairs(found.clues) do
    mark(clue.at, "", "cyan")
  end
  for _, cell in ipairs(found.mines) do
    mark(cell, "*", "orange")
  end
  mark(found.cell, "ok", "green")
  local opening = position:flagged(found.cell) and "The marked flag is wrong: " or "The cell marked ok is safe: "
  return opening .. explain(position, found) .. "."
end

return hint
