-- A copy of what the board shows. It stays as it is when the game goes on, and the solver takes it for a board.
-- A cell is known by its index in position.cells.

local CLOSED, BLANK, FLAG = 0, 9, 12

---@class Situation: Position
local Position = {}
Position.__index = Position

---@param board Grid
---@return Situation
function Position.of(board)
  return setmetatable({ rows = board.rows, cols = board.cols, mines = board.mines, cells = board:cells() }, Position)
end

---@param row integer
---@param col integer
---@return integer cell
function Position:index(row, col)
  return row * self.cols + col + 1
end

---@param cell integer
---@return integer row
---@return integer col
function Position:where(cell)
  return math.floor((cell - 1) / self.cols), (cell - 1) % self.cols
end

---@param cell integer
---@return integer[] neighbours
function Position:around(cell)
  local row, col = self:where(cell)
  local neighbours = {}
  for r = math.max(row - 1, 0), math.min(row + 1, self.rows - 1) do
    for c = math.max(col - 1, 0), math.min(col + 1, self.cols - 1) do
      if r ~= row or c ~= col then
        neighbours[#neighbours + 1] = self:index(r, c)
      end
    end
  end
  return neighbours
end

---Tells whether a cell is closed and has no flag.
---@param cell integer
---@return boolean
function Position:closed(cell)
  return self.cells[cell] == CLOSED
end

---@param cell integer
---@return boolean
function Position:flagged(cell)
  return self.cells[cell] == FLAG
end

---Returns the number that a cell shows, or nil.
---@param cell integer
---@return integer?
function Position:number(cell)
  local shown = self.cells[cell]
  return shown > CLOSED and shown < BLANK and shown or nil
end

---Tells whether no cell is open yet.
---@return boolean
function Position:untouched()
  for cell = 1, #self.cells do
    if not self:closed(cell) and not self:flagged(cell) then
      return false
    end
  end
  return true
end

return Position
