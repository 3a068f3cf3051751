-- The geometry of a board. A cell is its index in board:cells(): row * cols + col + 1.

---@class TestGrid
---@field name string
---@field rows integer
---@field cols integer
---@field mines integer
---@field size integer the number of cells
---@field around table<integer, integer[]> each cell's neighbours, row by row
local Grid = {}
Grid.__index = Grid

---@param rows integer
---@param cols integer
---@param mines integer
---@return TestGrid
function Grid.new(rows, cols, mines)
  local grid = setmetatable({ rows = rows, cols = cols, mines = mines, size = rows * cols }, Grid)
  grid.name = cols .. "x" .. rows
  -- A cell's neighbours are worked out once, when they are first asked for.
  grid.around = setmetatable({}, {
    __index = function(around, cell)
      around[cell] = grid:neighbours(cell)
      return around[cell]
    end,
  })
  return grid
end

---@param cell integer
---@return integer row
---@return integer col
function Grid:place(cell)
  local col = (cell - 1) % self.cols
  return (cell - 1 - col) / self.cols, col
end

---@param cell integer
---@return integer[]
function Grid:neighbours(cell)
  local row, col = self:place(cell)
  local found, cols = {}, self.cols
  for down = row > 0 and -1 or 0, row < self.rows - 1 and 1 or 0 do
    for across = col > 0 and -1 or 0, col < cols - 1 and 1 or 0 do
      if down ~= 0 or across ~= 0 then
        found[#found + 1] = cell + down * cols + across
      end
    end
  end
  return found
end

---Returns the cells on the far side of the board that a missing bounds check takes for neighbours.
---@param cell integer
---@return integer[]
function Grid:wrapped(cell)
  local _, col = self:place(cell)
  local found = {}
  if col == 0 or col == self.cols - 1 then
    local beside = col == 0 and cell - 1 or cell + 1
    for other = beside - self.cols, beside + self.cols, self.cols do
      if other >= 1 and other <= self.size then
        found[#found + 1] = other
      end
    end
  end
  return found
end

---Tells which of nine zones a cell is in: the four corners, the four edges or the middle, from 1 to 9 row by row.
---@param cell integer
---@return integer
function Grid:zone(cell)
  local row, col = self:place(cell)
  return (row == 0 and 0 or row == self.rows - 1 and 6 or 3) + (col == 0 and 1 or col == self.cols - 1 and 3 or 2)
end

---Returns the fewest steps from one cell to another.
---@param from integer
---@param to integer
---@return integer
function Grid:distance(from, to)
  local row, col = self:place(from)
  local to_row, to_col = self:place(to)
  return math.max(math.abs(to_row - row), math.abs(to_col - col))
end

---Tells whether neither a cell nor any neighbour of it is on an edge.
---@param cell integer
---@return boolean
function Grid:is_inland(cell)
  local row, col = self:place(cell)
  return row > 1 and row < self.rows - 2 and col > 1 and col < self.cols - 2
end

---Returns the four corners, a cell of each edge and one in the middle. Only corners lie on a diagonal.
---@return integer[]
function Grid:landmarks()
  local cols, size = self.cols, self.size
  return { 1, 3, cols, 3 * cols + 1, 2 * cols + 5, size - 2 * cols, size - cols + 1, size - 3, size }
end

---@param cell integer
---@return string
function Grid:describe(cell)
  local row, col = self:place(cell)
  return ("row %d, column %d of the %s board"):format(row, col, self.name)
end

Grid.ZONES = 9
Grid.MIDDLE = 5
Grid.DIRECTIONS = 8
Grid.HIGHEST_USUAL_NUMBER = 4 -- on the small board

Grid.SMALL = Grid.new(8, 8, 10)
Grid.MEDIUM = Grid.new(12, 12, 15)
Grid.LARGE = Grid.new(16, 16, 20)
Grid.SIZES = { Grid.SMALL, Grid.MEDIUM, Grid.LARGE }

return Grid
