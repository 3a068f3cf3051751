-- Finds and sets up chords: left clicks on an open number.

local display = require("lib.display")

local CLOSED, BLANK, MINE = display.CLOSED, display.BLANK, display.MINE

local chords = {}

---@class Chord
---@field cell integer a closed number
---@field mines integer[] the mines around it
---@field safe integer[] the closed safe cells around it

---Returns a game's chords: either those that open only numbers, or those that start a flood.
---@param game Game
---@param flooding? boolean
---@return Chord[]
function chords.find(game, flooding)
  local found, right, shown, state = {}, game.right, game.layout.shown, game.state
  for _, cell in ipairs(game:numbers()) do
    local around, floods = game.grid.around[cell], false
    for i = 1, #around do
      if right[around[i]] == BLANK or shown[around[i]] == BLANK then
        floods = true
        break
      end
    end
    if floods == (flooding == true) and (shown[cell] == right[cell] or shown[cell] == CLOSED) then
      local mines, safe = {}, {}
      for i = 1, #around do
        if state[around[i]] == CLOSED then
          local list = right[around[i]] == MINE and mines or safe
          list[#list + 1] = around[i]
        end
      end
      if #safe > 0 then
        found[#found + 1] = { cell = cell, mines = mines, safe = safe }
      end
    end
  end
  return found
end

---Opens a chord's number and places flags.
---@param game Game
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
