-- Where a board's mines are, and the numbers that follow from them.

local display = require("lib.display")

local CLOSED, BLANK, MINE = display.CLOSED, display.BLANK, display.MINE

---@class Layout
---@field grid TestGrid
---@field mines integer[] in order
---@field right integer[] what each cell ought to show when open
---@field shown integer[] what the program showed there
---@field key string equal for boards with the same mines
---@field count_ok boolean
---@field numbers_ok boolean
---@field opening? Opening how the board began
local Layout = {}

local blanks = {}

---@param grid TestGrid
---@param mines integer[]
---@param shown? integer[] left out if the program never showed the board open
---@return Layout
function Layout.new(grid, mines, shown)
  for cell = #blanks + 1, grid.size do
    blanks[cell] = BLANK
  end
  local right = { unpack(blanks, 1, grid.size) }
  for i = 1, #mines do
    local around = grid.around[mines[i]]
    for j = 1, #around do
      local cell = around[j]
      right[cell] = right[cell] % BLANK + 1
    end
  end
  for i = 1, #mines do
    right[mines[i]] = MINE
  end

  local numbers_ok = true
  for cell = 1, shown and grid.size or 0 do
    ---@cast shown -nil
    if shown[cell] ~= right[cell] then
      numbers_ok = false
      break
    end
  end
  return {
    grid = grid, mines = mines, right = right, shown = shown or right, key = table.concat(mines, " "),
    count_ok = #mines == grid.mines, numbers_ok = numbers_ok,
  }
end

---Reads the layout off an open board.
---@param grid TestGrid
---@param shown integer[]
---@return Layout
function Layout.read(grid, shown)
  return Layout.new(grid, display.find(shown, MINE), shown)
end

---Tells whether a board is near enough to its size to test other things on.
---@param layout Layout
---@return boolean
function Layout.usable(layout)
  local count, wanted = #layout.mines, layout.grid.mines
  return count == wanted or (count < wanted and count >= wanted / 2 and #display.find(layout.shown, CLOSED) == 0)
end

return Layout
