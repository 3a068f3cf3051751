-- Fills the field in Snake, by following a tour of all its cells and cutting corners while it is short.
--
--   minebus bot snake --program snake
--
-- The tour sweeps the rows from the top down, and comes back up the first column. A snake that keeps to
-- it never meets itself. Nor does one that skips a part of it, as long as it lands well short of its tail.

local COLUMNS, ROWS = 30, 14 -- inside the walls
local CELLS = COLUMNS * ROWS
local ROOM_TO_GROW = 12 -- what a short cut leaves free before the tail
local STEPS = { { "up", 0, -1 }, { "down", 0, 1 }, { "left", -1, 0 }, { "right", 1, 0 } }

---Returns how far along the tour a cell is, from 0, or nil for a wall.
---@param x integer
---@param y integer
---@return integer?
local function position(x, y)
  if x < 1 or x > COLUMNS or y < 1 or y > ROWS then
    return nil
  elseif x == 1 then
    return CELLS - y
  end
  return (y - 1) * (COLUMNS - 1) + (y % 2 == 1 and x - 2 or COLUMNS - x)
end

---@class Exit
---@field move string
---@field gain integer how much of the tour it covers

---Lists the ways out of each position on the tour, the longest first.
---@return table<integer, Exit[]>
local function find_exits()
  local exits = {}
  for y = 1, ROWS do
    for x = 1, COLUMNS do
      local from, list = assert(position(x, y)), {}
      for _, step in ipairs(STEPS) do
        local to = position(x + step[2], y + step[3])
        if to then
          table.insert(list, { move = step[1], gain = (to - from) % CELLS })
        end
      end
      table.sort(list, function(a, b) return a.gain > b.gain end)
      exits[from] = list
    end
  end
  return exits
end

local EXITS = find_exits()

---Counts, for each position, the cells for which the tour goes straight on.
---@return table<integer, integer>
local function find_straights()
  local straights, later_move = {}, nil
  for at = CELLS - 1, 0, -1 do
    local move = EXITS[at][#EXITS[at]].move
    straights[at] = move == later_move and straights[at + 1] + 1 or 1
    later_move = move
  end
  return straights
end

local STRAIGHTS = find_straights()

---Goes to the food. The tail only moves away meanwhile, so one look at it is enough.
---@param game Game
---@param view SnakeView
local function eat(game, view)
  local at = position(view.head.x, view.head.y)
  local to_food = (position(view.food.x, view.food.y) - at) % CELLS
  local to_tail = (position(view.tail.x, view.tail.y) - at - 1) % CELLS + 1
  -- A long snake gains nothing by short cuts, since food keeps turning up in the gaps that they leave.
  local reach = view.length < CELLS / 2 and math.min(to_food, to_tail - ROOM_TO_GROW) or 0

  local move, cells = nil, 0 -- Steps in one direction make one move.
  while to_food > 0 do
    local exits = EXITS[at]
    local choice = #exits -- the next cell of the tour
    while choice > 1 and exits[choice - 1].gain <= reach do
      choice = choice - 1
    end
    local exit = exits[choice]
    if move and exit.move ~= move then
      game[move](game, cells)
      cells = 0
    end
    -- With no short cut in reach, there is nothing to decide before the next bend.
    local steps = reach > 1 and 1 or math.min(STRAIGHTS[at], to_food)
    local gain = steps * exit.gain
    move, cells = exit.move, cells + steps
    at, to_food, reach = (at + gain) % CELLS, to_food - gain, reach - gain
  end
  game[move](game, cells)
end

---@param game Game
function play(game)
  while not game:over() do
    eat(game, game:observe())
  end
end
