-- The Minesweeper display, by cell index.

local board = device("minesweeper")

local display = { CLOSED = 0, BLANK = 9, MINE = 10, WRONG_FLAG = 11, FLAG = 12, EXPLODED = 13 }

local BASE = 0xffff8000

---@alias Button "left"|"right"

---@param grid TestGrid
---@param button Button
---@param cell integer
function display.click(grid, button, cell)
  board[button](board, grid:place(cell))
end

---@param grid TestGrid
---@param cell integer
---@return integer
function display.cell(grid, cell)
  return board:cell(grid:place(cell))
end

---Returns the cells that show a byte.
---@param cells integer[]
---@param byte integer
---@return integer[]
function display.find(cells, byte)
  local found = {}
  for cell = 1, #cells do
    if cells[cell] == byte then
      found[#found + 1] = cell
    end
  end
  return found
end

---@param byte integer
---@return boolean
function display.is_open(byte)
  return byte >= 1 and byte <= display.BLANK
end

---@return boolean
function display.all_closed()
  return math.max(unpack(board:cells())) == display.CLOSED
end

---@return integer open
---@return integer flags
function display.counts()
  local cells, open, flags = board:cells(), 0, 0
  local blank, flag = display.BLANK, display.FLAG
  for cell = 1, #cells do
    local byte = cells[cell]
    if byte == flag then
      flags = flags + 1
    elseif byte >= 1 and byte <= blank then
      open = open + 1
    end
  end
  return open, flags
end

---Tells whether the board shows a picture, without failing the test if it does not.
---@param picture table as for to_show
---@return boolean
function display.shows(picture)
  return (pcall(function() expect(board):to_show(picture) end))
end

---Closes the cells that a program has left open, so that it can still be marked on its clicks.
function display.close_all()
  local cells = display.all_closed() and {} or board:cells()
  for cell = 1, #cells do
    if cells[cell] ~= display.CLOSED then
      machine:write8(BASE + cell - 1, display.CLOSED)
    end
  end
end

return display
