-- A game in progress: the rules, played beside the program to say what each click should do.

local display = require("lib.display")
local output = require("lib.output")

local board = device("minesweeper")
local CLOSED, BLANK, MINE, FLAG = display.CLOSED, display.BLANK, display.MINE, display.FLAG

-- The assignment leaves these open.
local RIGHT_FLAG_AFTER_LOSS = { MINE, FLAG, display.WRONG_FLAG }
local WRONG_FLAG_AFTER_LOSS = { display.WRONG_FLAG, FLAG, CLOSED }

---@class TestGame
---@field grid TestGrid
---@field layout Layout
---@field right integer[] what each cell hides
---@field state integer[] CLOSED, FLAG, or what an open cell hides
---@field picture table what the display may show, as for to_show
---@field hidden integer the safe cells that are not open
---@field over boolean
---@field spoilt? string why this game can tell us no more; its moves then do nothing
---@field private mark integer where the game's output begins
local Game = {}
Game.__index = Game

---@param layout Layout
---@return TestGame
function Game.new(layout)
  local open = display.all_closed() and 0 or display.counts()
  return setmetatable({
    grid = layout.grid, layout = layout, right = layout.right, state = board:cells(), picture = board:cells(),
    hidden = layout.grid.size - #layout.mines - open, over = false, mark = output.mark(),
  }, Game)
end

---Returns a function that takes the game and the machine back to now. It may be called once.
---@return fun()
function Game:save()
  local snapshot, state, picture = machine:snapshot(), { unpack(self.state) }, { unpack(self.picture) }
  local hidden, over, spoilt = self.hidden, self.over, self.spoilt
  return function()
    machine:restore(snapshot)
    self.state, self.picture, self.hidden, self.over, self.spoilt = state, picture, hidden, over, spoilt
  end
end

---Tells whether a cell hides a number, both in truth and on the board that the program showed.
---@param cell integer
---@return boolean
function Game:is_number(cell)
  return self.right[cell] < BLANK and self.layout.shown[cell] < BLANK
end

---Returns the closed cells that hide a number.
---@return integer[]
function Game:numbers()
  local found, state, right, shown = {}, self.state, self.right, self.layout.shown
  for cell = 1, #state do
    if right[cell] < BLANK and shown[cell] < BLANK and state[cell] == CLOSED then
      found[#found + 1] = cell
    end
  end
  return found
end

---Tells whether a blank is beside a cell, so that a flood could open it.
---@param cell integer
---@param except? integer a blank that does not count
---@return boolean
function Game:touches_blank(cell, except)
  local around, right, shown = self.grid.around[cell], self.right, self.layout.shown
  for i = 1, #around do
    local other = around[i]
    if (right[other] == BLANK or shown[other] == BLANK) and other ~= except then
      return true
    end
  end
  return false
end

---Returns the cells that a click on a safe cell opens, as a list and as a set.
---@param start integer
---@param stop_at_flags? boolean
---@return integer[]
---@return table<integer, boolean>
function Game:area(start, stop_at_flags)
  local cells, within, done = { start }, { [start] = true }, 0
  local state, right, around = self.state, self.right, self.grid.around
  while done < #cells do
    done = done + 1
    if right[cells[done]] == BLANK then
      local neighbours = around[cells[done]]
      for i = 1, #neighbours do
        local cell = neighbours[i]
        if not within[cell] and (state[cell] == CLOSED or state[cell] == FLAG and not stop_at_flags) then
          within[cell], cells[#cells + 1] = true, cell
        end
      end
    end
  end
  return cells, within
end

---Tells whether the program showed blanks in just the right places among some cells.
---@param cells integer[]
---@return boolean
function Game:agrees_on(cells)
  for i = 1, self.layout.numbers_ok and 0 or #cells do
    local shown = self.layout.shown[cells[i]]
    if shown ~= CLOSED and (shown == BLANK) ~= (self.right[cells[i]] == BLANK) then
      return false
    end
  end
  return true
end

---@private
---@param start integer
function Game:open(start)
  local cells = self:area(start)
  local state, picture, right = self.state, self.picture, self.right
  -- A flood may open flagged cells or stop at them, so only what it reaches either way is certain.
  local certain
  for i = 1, #cells do
    if state[cells[i]] == FLAG then
      certain = select(2, self:area(start, true))
      break
    end
  end
  for i = 1, #cells do
    local cell = cells[i]
    if certain and not certain[cell] then
      picture[cell] = { right[cell], picture[cell] }
    else
      picture[cell] = right[cell]
    end
    state[cell] = right[cell]
  end
  self.hidden = self.hidden - #cells
  if self.hidden == 0 then
    self.over = true
    for _, mine in ipairs(self.layout.mines) do
      picture[mine] = false -- Part V marks what a win looks like.
    end
  end
end

---@private
---@param exploded integer
function Game:lose(exploded)
  for _, cell in ipairs(display.find(self.state, FLAG)) do
    self.picture[cell] = WRONG_FLAG_AFTER_LOSS
  end
  for _, mine in ipairs(self.layout.mines) do
    self.picture[mine] = self.state[mine] == FLAG and RIGHT_FLAG_AFTER_LOSS or MINE
  end
  self.picture[exploded], self.over = display.EXPLODED, true
end

---Returns the neighbours of a cell that are CLOSED, or those that are FLAG.
---@param cell integer
---@param state integer
---@return integer[]
function Game:around(cell, state)
  local found = {}
  for _, neighbour in ipairs(self.grid.around[cell]) do
    if self.state[neighbour] == state then
      found[#found + 1] = neighbour
    end
  end
  return found
end

---Applies the rules to our own copy of the game.
---@param button MouseButton
---@param cell integer
function Game:predict(button, cell)
  local state = self.state[cell]
  if self.over then
    return
  elseif button == "right" then
    if state == CLOSED or state == FLAG then
      self.state[cell] = state == CLOSED and FLAG or CLOSED
      self.picture[cell] = self.state[cell]
    end
  elseif state == CLOSED and self.right[cell] == MINE then
    self:lose(cell)
  elseif state == CLOSED then
    self:open(cell)
  elseif state < BLANK and #self:around(cell, FLAG) == state then
    for _, neighbour in ipairs(self.grid.around[cell]) do
      if self.state[neighbour] == CLOSED then
        self:predict("left", neighbour)
      end
    end
  end
end

---Fails unless the program takes another click after a chord, which is often a trial's last move.
---@private
---@param cell integer
function Game:expect_next_click(cell)
  local now = machine:snapshot()
  if not pcall(display.click, self.grid, "right", cell) then
    fail(("after a left click at %s the program takes no more clicks"):format(self.grid:describe(cell)))
  end
  machine:restore(now)
end

---Makes a move that is under test, and fails unless the board is then as the rules say.
---@param button MouseButton
---@param cell integer
---@param rule string what the click should do
function Game:check(button, cell, rule)
  if self.spoilt then
    return
  end
  local is_chord = button == "left" and display.is_open(self.state[cell])
  self:predict(button, cell)
  display.click(self.grid, button, cell)
  if display.shows(self.picture) then
    if is_chord and not self.over then
      self:expect_next_click(cell)
    end
  elseif self.hidden > 0 and output.says_win(output.since(self.mark)) then
    self.spoilt = "the program announced a win too early" -- That costs its marks in part V.
  else
    expect(board, ("a %s click at %s %s"):format(button, self.grid:describe(cell), rule)):to_show(self.picture)
  end
end

---Opens a number or places a flag to set a situation up. It only has to have some effect on that cell.
---@param button MouseButton
---@param cell integer
function Game:arrange(button, cell)
  if self.spoilt then
    return
  end
  self:predict(button, cell)
  display.click(self.grid, button, cell)
  self.picture = board:cells()
  if self.picture[cell] == CLOSED then
    self.spoilt = ("a %s click at %s left the cell closed"):format(button, self.grid:describe(cell))
  end
end

---Makes a move that other tests mark. If it goes wrong it is undone, and the result is false.
---@param button MouseButton
---@param cell integer
---@return boolean
function Game:attempt(button, cell)
  local undo = self:save()
  self:predict(button, cell)
  if pcall(display.click, self.grid, button, cell) and display.shows(self.picture) then
    return true
  end
  undo()
  return false
end

return Game
