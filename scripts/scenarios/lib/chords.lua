-- Finds and sets up chords: left clicks on an open number.

local display = require("lib.display")

local CLOSED, MINE = display.CLOSED, display.MINE

local chords = {}

---@class Chord
---@field cell integer a closed number
---@field mines integer[] the mines around it
---@field safe integer[] the closed safe cells around it

---Returns the chord on a cell, if it hides the right number and has something to open.
---@param game TestGame
---@param cell integer
---@return Chord?
function chords.at(game, cell)
  local right, state, shown = game.right, game.state, game.layout.shown[cell]
  if not game:is_number(cell) or state[cell] ~= CLOSED or shown ~= right[cell] and shown ~= CLOSED then
    return nil
  end
  local around, mines, safe = game.grid.around[cell], {}, {}
  for i = 1, #around do
    if state[around[i]] == CLOSED then
      local list = right[around[i]] == MINE and mines or safe
      list[#list + 1] = around[i]
    end
  end
  return #safe > 0 and { cell = cell, mines = mines, safe = safe } or nil
end

---Returns a game's chords: either those that open only numbers, or those that start a flood.
---@param game TestGame
---@param flooding? boolean
---@return Chord[]
function chords.find(game, flooding)
  local found = {}
  for _, cell in ipairs(game:numbers()) do
    if game:touches_blank(cell) == (flooding == true) then
      found[#found + 1] = chords.at(game, cell)
    end
  end
  return found
end

---Opens a chord's number and places flags.
---@param game TestGame
---@param chord Chord
---@param ... integer[] the cells to flag
function chords.arrange(game, chord, ...)
  game:arrange("left", chord.cell)
  for _, flags in ipairs({ ... }) do
    for _, cell in ipairs(flags) do
      game:arrange("right", cell)
    end
  end
end

return chords
