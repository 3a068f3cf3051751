-- Takes every gem in Caves, and then goes to the door.
--
--   minebus bot caves --program caves
--
-- A move starts and ends at rest on a tile: run or jump towards a column, and drop straight once above it.
-- The bot works out every move in a cave from its own copy of the game's physics. It then takes the move
-- that leads soonest to a gem, out of those that meet no creature. Waiting is a move too.

-- These are the game's numbers, in pixels and frames.
local TILE, LEFT, RIGHT, FEET = 6, 1, 4.99, 5.99
local RUN_SPEED, JUMP_SPEED, SPRING_SPEED, MAX_FALL_SPEED, GRAVITY = 0.5, 1.375, 2, 1.5, 1 / 16
local CREATURE_SPEED, GEM_REACH, CREATURE_REACH, DOOR_REACH = 0.25, 5, 4, 3

local FURTHEST = 4 -- the most columns that a move crosses
local LONGEST = 130 -- the most frames that a move takes
local WAIT_FRAMES = 8
local SAFE_FRAMES = 12 -- a move's end must stay clear of creatures for this long

---@class Move
---@field from Spot
---@field to Spot
---@field columns integer how far it goes to the right
---@field jump boolean
---@field frames integer
---@field stop_frame integer the frame in which it stops going sideways
---@field xs number[] where the miner is after each frame
---@field ys number[]
---@field gems integer[] the keys of the gems that it touches
---@field exits boolean whether it touches the door

---A tile that the miner can stand on.
---@class Spot
---@field x number
---@field y number
---@field moves Move[]
---@field arrivals Move[]

---Names a place, for use as a table's key.
---@param place { x: number, y: number }
---@return integer
local function key(place)
  return place.y * 10000 + place.x
end

---Returns a function that gives the letter of the tile at a pixel.
---@param rows string[]
---@return fun(x: number, y: number): string
local function read_map(rows)
  local grid = {} -- by the top and the left of a tile
  for row, letters in ipairs(rows) do
    local line = {}
    for column = 1, #letters do
      line[(column - 1) * TILE] = letters:sub(column, column)
    end
    grid[(row - 1) * TILE] = line
  end
  return function(x, y) return grid[y - y % TILE][x - x % TILE] end
end

---Follows a move frame by frame, as miner.lua would. Returns nil if it ends in a hazard or never ends.
---@param letter_at fun(x: number, y: number): string
---@param from Spot
---@param columns integer
---@param jump boolean
---@return Move?
local function simulate(letter_at, from, columns, jump)
  local x, y, speed_y, on_ground = from.x, from.y, 0, true
  local goal, step = x + columns * TILE, columns < 0 and -RUN_SPEED or RUN_SPEED
  local xs, ys, stop_frame = {}, {}, 1
  for frame = 1, LONGEST do
    if on_ground and letter_at(x + TILE / 2, y) == "T" then
      speed_y = -SPRING_SPEED
    elseif jump and frame == 2 then -- the first frame is for the arrow
      speed_y = -JUMP_SPEED
    end
    if x ~= goal then
      local side = x + step + (step > 0 and RIGHT or LEFT)
      if letter_at(side, y) ~= "#" and letter_at(side, y + FEET) ~= "#" then
        x, stop_frame = x + step, frame + 1
      elseif speed_y == 0 and on_ground and frame > 2 then
        return nil
      end
    end
    speed_y = math.min(speed_y + GRAVITY, MAX_FALL_SPEED)
    local edge = y + speed_y + (speed_y > 0 and TILE or 0)
    local left, right, tile_top = letter_at(x + LEFT, edge), letter_at(x + RIGHT, edge), edge - edge % TILE
    local rock = left == "#" or right == "#"
    on_ground = speed_y > 0 and (rock or (left == "=" or right == "=") and y + TILE <= tile_top)
    if on_ground or rock then
      y, speed_y = on_ground and tile_top - TILE or tile_top + TILE, 0
    else
      y = y + speed_y
    end
    local middle = letter_at(x + TILE / 2, y + TILE / 2)
    if middle == "^" or middle == "~" then
      return nil
    end
    xs[frame], ys[frame] = x, y
    local at_rest = on_ground and middle ~= "T" and x == goal and frame > stop_frame
    if at_rest and frame >= WAIT_FRAMES then
      return { from = from, columns = columns, jump = jump, frames = frame, stop_frame = stop_frame, xs = xs, ys = ys }
    end
  end
  return nil
end

---Tells whether a thing is too far to one side to matter to a move.
---@param move Move
---@param left number the thing's range
---@param right number
---@return boolean
local function aside(move, left, right)
  local start, finish = move.from.x, move.xs[move.frames]
  return right + TILE <= math.min(start, finish) or left - TILE >= math.max(start, finish)
end

---Tells whether a move comes within reach of something that stays still.
---@param move Move
---@param thing { x: number, y: number }
---@param reach number
---@return boolean
local function touches(move, thing, reach)
  if aside(move, thing.x, thing.x) then
    return false
  end
  for frame = 1, move.frames do
    local dx, dy = move.xs[frame] - thing.x, move.ys[frame] - thing.y
    if dy < reach and dy > -reach and dx < reach and dx > -reach then
      return true
    end
  end
  return false
end

---Finds every spot that the miner can reach, and the moves between them.
---@param view table
---@return table<integer, Spot> spots by their keys
local function explore(view)
  local letter_at, spots, queue = read_map(view.rows), {}, {}
  local function spot_at(x, y)
    local spot = { x = x, y = y, moves = {}, arrivals = {} }
    if not spots[key(spot)] then
      spots[key(spot)] = spot
      table.insert(queue, spot)
    end
    return spots[key(spot)]
  end
  local function add(move)
    if not move then return end
    move.to, move.gems = spot_at(move.xs[move.frames], move.ys[move.frames]), {}
    move.exits = touches(move, view.door, DOOR_REACH)
    for _, gem in ipairs(view.gems) do
      if touches(move, gem, GEM_REACH) then table.insert(move.gems, key(gem)) end
    end
    table.insert(move.from.moves, move)
    table.insert(move.to.arrivals, move)
  end
  spot_at(view.miner.x, view.miner.y)
  for _, spot in ipairs(queue) do -- which grows meanwhile
    for columns = -FURTHEST, FURTHEST do
      add(simulate(letter_at, spot, columns, false))
      add(simulate(letter_at, spot, columns, true))
    end
  end
  return spots
end

---Works out for each move how many frames it takes to reach a goal by starting with that move.
---@param spots table<integer, Spot>
---@param is_goal fun(move: Move): boolean
---@return table<Move, integer> costs without the moves that lead to no goal
local function find_costs(spots, is_goal)
  local costs, best, queue = {}, {}, {}
  local function offer(move, cost)
    if cost >= (costs[move] or math.huge) then return end
    costs[move] = cost
    if cost < (best[move.from] or math.huge) then
      best[move.from] = cost
      table.insert(queue, move.from)
    end
  end
  for _, spot in pairs(spots) do
    for _, move in ipairs(spot.moves) do
      if is_goal(move) then offer(move, move.frames) end
    end
  end
  for _, spot in ipairs(queue) do
    for _, move in ipairs(spot.arrivals) do
      if not move.exits then offer(move, move.frames + best[spot]) end
    end
  end
  return costs
end

---Returns the costs of going for the nearest gem, or for the door if no gem can be reached.
---@param spots table<integer, Spot>
---@param view table
---@return table<Move, integer>
local function plan(spots, view)
  local remaining = {}
  for _, gem in ipairs(view.gems) do
    remaining[key(gem)] = true
  end
  local costs = find_costs(spots, function(move)
    for _, gem in ipairs(move.gems) do
      if remaining[gem] then return not move.exits end
    end
    return false
  end)
  for _, move in ipairs(spots[key(view.miner)].moves) do
    if costs[move] then return costs end
  end
  return find_costs(spots, function(move) return move.exits end)
end

---Tells whether a move that starts now, and a short rest after it, keep clear of every creature.
---@param move Move
---@param creatures table[]
---@return boolean
local function is_safe(move, creatures)
  for _, creature in ipairs(creatures) do
    local from, length = creature.from, creature.length
    if not aside(move, from.x, from.x + creature.dx * length) then
      for frame = 1, move.frames + SAFE_FRAMES do
        local along = length - math.abs((creature.travelled + frame * CREATURE_SPEED) % (2 * length) - length)
        local dx = (move.xs[frame] or move.to.x) - from.x - creature.dx * along
        local dy = (move.ys[frame] or move.to.y) - from.y - creature.dy * along
        if math.abs(dx) < CREATURE_REACH and math.abs(dy) < CREATURE_REACH then
          return false
        end
      end
    end
  end
  return true
end

---Chooses the cheapest safe move, or the cheapest of all if none is safe.
---@param spot Spot
---@param costs table<Move, integer>
---@param creatures table[]
---@return Move
local function choose(spot, costs, creatures)
  table.sort(spot.moves, function(a, b) return (costs[a] or math.huge) < (costs[b] or math.huge) end)
  for _, move in ipairs(spot.moves) do
    if costs[move] and is_safe(move, creatures) then
      return move
    end
  end
  return spot.moves[1]
end

---Plays a move. Each call on the game but `wait` takes one frame.
---@param game Game
---@param move Move
local function perform(game, move)
  local played = 0
  local function act(frame, verb, button)
    if frame > played + 1 and not game:over() then game:wait(frame - played - 1) end
    if verb and not game:over() then game[verb](game, button) end
    played = frame
  end
  local arrow = move.columns < 0 and "left" or move.columns > 0 and "right"
  act(1, arrow and "hold" or "press", arrow or "down")
  if move.jump then
    act(2, "press", "a")
  end
  if arrow then
    act(move.stop_frame, "press", "down")
    act(move.stop_frame + 1, "release", arrow)
  end
  act(move.frames + 1)
end

---Plays one game.
---@param game Game
function play(game)
  local level, spots, gems, costs
  while not game:over() do
    local view = game:observe()
    if view.phase ~= "ready" and view.phase ~= "playing" then
      gems = nil -- the next life needs a new plan
      game:wait(WAIT_FRAMES)
    elseif not view.miner.on_ground then
      game:wait(1)
    else
      -- A bounce off a creature can leave him where no move was meant to end.
      if view.level ~= level or not spots[key(view.miner)] then
        level, spots, gems = view.level, explore(view), nil
      end
      if #view.gems ~= gems then
        gems, costs = #view.gems, plan(spots, view)
      end
      perform(game, choose(spots[key(view.miner)], costs, view.creatures))
    end
  end
end
