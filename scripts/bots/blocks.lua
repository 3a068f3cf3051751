-- Plays Blocks, by rating every place where the piece, or the one in hold, could be dropped.
--
--   minebus bot blocks --program blocks
--
-- A good place is low, covers no empty cell, and leaves the surface even. While the stack is low and has
-- no holes, the bot keeps the last column open, so that an I can clear four rows at once.

local COLUMNS, ROWS = 10, 20
local SAFE_HEIGHT = 10 -- above this, any clear is welcome

-- What counts against a place, and for it.
local HOLE_COST = 10 -- for each empty cell that it covers
local HEIGHT_COST = 3 -- for each row under it
local STEP_COST = 1 -- for each row of difference between neighbouring columns
local CLIFF_COST = 1.5 -- and for each beyond two, which few pieces can fill
local EDGE_GAIN = 3 -- for touching a wall, or else the stack grows into a pyramid
local LAST_COLUMN_COST = 24 -- for using the open column for less than four rows
local ROW_GAIN, QUAD_GAIN = 4, 100

---A piece in one rotation, described column by column. Heights count up from its lowest cell.
---@class Profile
---@field turns integer clockwise quarter turns
---@field left integer the empty columns at the left of its box
---@field bottoms integer[] where each column starts
---@field tops integer[] where each column ends
---@field widths integer[] the cells in each row, from the lowest

---Describes a rotation, from its cells as columns to the right and rows down.
---@param cells [integer, integer][]
---@param turns integer
---@return Profile
local function make_profile(cells, turns)
  local left, lowest = math.huge, 0
  for _, cell in ipairs(cells) do
    left, lowest = math.min(left, cell[1]), math.max(lowest, cell[2])
  end
  local bottoms, tops, widths = {}, {}, {}
  for _, cell in ipairs(cells) do
    local column, height = cell[1] - left + 1, lowest - cell[2]
    bottoms[column] = math.min(bottoms[column] or height, height)
    tops[column] = math.max(tops[column] or 0, height + 1)
    widths[height + 1] = (widths[height + 1] or 0) + 1
  end
  return { turns = turns, left = left, bottoms = bottoms, tops = tops, widths = widths }
end

---Describes the rotations of a shape that differ from each other.
---@param count integer how many there are
---@param drawing string[] the first, in its box
---@return Profile[]
local function make_profiles(count, drawing)
  local cells, profiles = {}, {}
  for row, text in ipairs(drawing) do
    for column in text:gmatch("()#") do
      table.insert(cells, { column - 1, row - 1 })
    end
  end
  for turns = 0, count - 1 do
    table.insert(profiles, make_profile(cells, turns))
    for _, cell in ipairs(cells) do
      cell[1], cell[2] = #drawing[1] - 1 - cell[2], cell[1]
    end
  end
  return profiles
end

local PROFILES = {
  I = make_profiles(2, { "....", "####" }),
  O = make_profiles(1, { "##", "##" }),
  T = make_profiles(4, { ".#.", "###" }),
  S = make_profiles(2, { ".##", "##." }),
  Z = make_profiles(2, { "##.", ".##" }),
  J = make_profiles(4, { "#..", "###" }),
  L = make_profiles(4, { "..#", "###" }),
}

---@class Stack
---@field heights integer[] of each column
---@field filled integer[] the blocks in each row, from the floor up
---@field saving boolean whether to keep the last column open

---Measures the blocks in the well.
---@param well string[]
---@return Stack
local function measure(well)
  local heights, filled, blocks, area = {}, {}, 0, 0
  for x = 1, COLUMNS do
    heights[x] = 0
  end
  for height = 1, ROWS do
    local count = 0
    for x in well[ROWS + 1 - height]:gmatch("()[^0]") do
      heights[x], count = height, count + 1
    end
    filled[height], blocks = count, blocks + count
  end
  for x = 1, COLUMNS do
    area = area + heights[x]
  end
  return { heights = heights, filled = filled, saving = area == blocks and math.max(unpack(heights)) <= SAFE_HEIGHT }
end

-- The cost of each difference in height between neighbouring columns.
local STEP_COSTS = {}
for step = -2 * ROWS, 2 * ROWS do
  STEP_COSTS[step] = math.abs(step) * STEP_COST + math.max(math.abs(step) - 2, 0) * CLIFF_COST
end

---Returns how much more uneven the surface gets when a piece lands. An open last column does not count.
---@param stack Stack
---@param tops integer[]
---@param x integer the piece's first column
---@param base integer the height at which it lands
---@return number
local function roughening(stack, tops, x, base)
  local heights, cost = stack.heights, 0
  local last = stack.saving and COLUMNS - 1 or COLUMNS
  for i = 0, #tops do
    local left, right = x + i - 1, x + i
    if left >= 1 and right <= last then
      local new_left = tops[i] and base + tops[i] or heights[left]
      local new_right = tops[i + 1] and base + tops[i + 1] or heights[right]
      cost = cost + STEP_COSTS[new_left - new_right] - STEP_COSTS[heights[left] - heights[right]]
    end
  end
  return cost
end

---Returns the cost of dropping a piece with its first column at x. Lower is better.
---@param stack Stack
---@param profile Profile
---@param x integer
---@return number
local function rate(stack, profile, x)
  local heights, bottoms, widths = stack.heights, profile.bottoms, profile.widths
  local base, sum = 0, 0
  for i = 1, #bottoms do
    local rests_at = heights[x + i - 1] - bottoms[i]
    sum = sum + rests_at
    if rests_at > base then
      base = rests_at
    end
  end
  local holes, cleared = base * #bottoms - sum, 0
  for i = 1, #widths do
    if stack.filled[base + i] == COLUMNS - widths[i] then
      cleared = cleared + 1
    end
  end

  local cost = holes * HOLE_COST + (base + #widths / 2) * HEIGHT_COST + roughening(stack, profile.tops, x, base)
  if x == 1 or x + #bottoms > COLUMNS - 1 then
    cost = cost - EDGE_GAIN
  end
  if cleared == 4 then
    return cost - QUAD_GAIN
  elseif stack.saving then
    return x + #bottoms > COLUMNS and cost + LAST_COLUMN_COST or cost
  end
  return cost - cleared * ROW_GAIN
end

---Finds the best place for a shape.
---@param stack Stack
---@param name string
---@return { cost: number, turns: integer, x: integer } place x is the left column of the piece's box
local function best_place(stack, name)
  local best = { cost = math.huge }
  for _, profile in ipairs(PROFILES[name]) do
    for x = 1, COLUMNS - #profile.bottoms + 1 do
      local cost = rate(stack, profile, x)
      if cost < best.cost then
        best = { cost = cost, turns = profile.turns, x = x - profile.left }
      end
    end
  end
  return best
end

local SPAWN_X = { I = 4, O = 5, T = 4, S = 4, Z = 4, J = 4, L = 4 }
local TURN_BUTTONS = { [0] = {}, { "up" }, { "up", "up" }, { "b" } }

---Lists the buttons that play the piece at the top of the well.
---@param view BlocksView
---@return string[]
local function plan(view)
  local stack, name, other = measure(view.well), view.piece.name, view.held or view.next[1]
  local place, other_place, buttons = best_place(stack, name), best_place(stack, other), {}
  if other_place.cost < place.cost then
    name, place, buttons = other, other_place, { "start" }
  end
  for _, button in ipairs(TURN_BUTTONS[place.turns]) do
    table.insert(buttons, button)
  end
  for _ = 1, math.abs(place.x - SPAWN_X[name]) do
    table.insert(buttons, place.x < SPAWN_X[name] and "left" or "right")
  end
  table.insert(buttons, "a")
  return buttons
end

---@param game Game
function play(game)
  game:press("start") -- The first key only starts the game.
  while not game:over() do
    for _, button in ipairs(plan(game:observe())) do
      if not game:over() then
        game:press(button)
      end
    end
  end
end
