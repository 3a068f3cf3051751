-- The Minesweeper display, by cell index.

local board = device("minesweeper")

local display = { CLOSED = 0, BLANK = 9, MINE = 10, WRONG_FLAG = 11, FLAG = 12, EXPLODED = 13 }

---@alias MouseButton "left"|"right"

-- Once a click has run away, later ones get only this many instructions, or they would use up the test's limit.
local PATIENCE = 300000
local LONGEST_WAIT_LOOP = 32 -- instructions, at only one of which the program wants input
local runaway -- its error

---@param button MouseButton
---@param row integer
---@param col integer
local function click_briefly(button, row, col)
  machine:queue("minesweeper", button, row, col)
  local spent = 0
  while spent < PATIENCE do
    local slice = math.min(spent + 1000, PATIENCE - spent)
    machine:run(slice)
    spent = spent + slice
    for _ = 1, LONGEST_WAIT_LOOP do
      if machine:waiting_for() or machine:exit_status() then
        return
      end
      machine:run(1)
    end
  end
  error(runaway, 0)
end

---@param grid TestGrid
---@param button MouseButton
---@param cell integer
function display.click(grid, button, cell)
  if runaway then
    return click_briefly(button, grid:place(cell))
  end
  local before = machine:instructions()
  local ok, failure = pcall(board[button], board, grid:place(cell))
  if not ok then
    runaway = machine:instructions() - before > PATIENCE and failure or nil
    error(failure, 0)
  end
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

return display
