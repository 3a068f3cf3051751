-- The kinds of step from a cell to a neighbour, as a list of things still to try.
--
-- A wrong bounds check spoils only the steps in one direction that leave, follow or reach one edge. So each
-- direction has nine kinds of step: three bands of rows by three bands of columns.

---@alias Band [integer, integer] the first and last row, or column

---@class StepKind
---@field offset integer from a cell's index to its neighbour's
---@field rows Band where such a step can begin
---@field cols Band
---@field place "middle"|"edge"|"corner"|"wrap" a wrap leaves by one side, and lands on the other if it is not stopped

---@class Steps
---@field private grid TestGrid
---@field private kinds StepKind[] those that have not been tried
local Steps = {}
Steps.__index = Steps

---Returns where a step of -1, 0 or 1 can begin along a side: at either end, or in between.
---@param length integer
---@param step integer
---@return Band[]
local function bands(length, step)
  local first, last = math.max(0, -step), length - 1 - math.max(0, step)
  return { { first, first }, { first + 1, last - 1 }, { last, last } }
end

local PLACES = { { "corner", "edge", "corner" }, { "edge", "middle", "edge" }, { "corner", "edge", "corner" } }

---@param grid TestGrid
---@param places string those to include, such as "edge wrap"
---@return Steps
function Steps.new(grid, places)
  local kinds = {}
  local function add(offset, rows, cols, place)
    if offset ~= 0 and places:find(place) then
      kinds[#kinds + 1] = { offset = offset, rows = rows, cols = cols, place = place }
    end
  end
  for down = -1, 1 do
    for across = -1, 1 do
      local offset, side = down * grid.cols + across, across < 0 and 0 or grid.cols - 1
      for i, rows in ipairs(bands(grid.rows, down)) do
        for j, cols in ipairs(bands(grid.cols, across)) do
          add(offset, rows, cols, PLACES[i][j])
        end
      end
      if across ~= 0 then
        local first, last = math.max(0, -down - across), grid.rows - 1 - math.max(0, down + across)
        add(offset, { first, last }, { side, side }, "wrap")
      end
    end
  end
  return setmetatable({ grid = grid, kinds = kinds }, Steps)
end

---Tries a step of some kind, and tells whether this board had what that takes.
---@alias StepTrial fun(from: integer, to: integer, place: string): boolean?

---@param kind StepKind
---@param width integer
---@param try StepTrial
---@return boolean
local function try_kind(kind, width, try)
  local offset, place, first, last = kind.offset, kind.place, kind.cols[1] + 1, kind.cols[2] + 1
  for start = kind.rows[1] * width, kind.rows[2] * width, width do
    for from = start + first, start + last do
      if try(from, from + offset, place) then
        return true
      end
    end
  end
  return false
end

---Offers the steps of each kind that is left, until one of them has been tried.
---@param try StepTrial
function Steps:offer(try)
  local left = {}
  for _, kind in ipairs(self.kinds) do
    if not try_kind(kind, self.grid.cols, try) then
      left[#left + 1] = kind
    end
  end
  self.kinds = left
end

---@return boolean
function Steps:done()
  return #self.kinds == 0
end

return Steps
