-- A car in a random maze, driven through $t8, with its sensors in $t9.
--
-- The program writes a command to $t8: 1 forward, 2 turn left, 3 turn right, 4 only report.
-- The processor stalls until the car is done, and then $t8 is 0 and $t9 holds the report.

local machine = machine --[[@as DeviceMachine]]

local FORWARD, LEFT, RIGHT, REPORT = 1, 2, 3, 4
local SECONDS = { [FORWARD] = 1, [LEFT] = 0.9, [RIGHT] = 0.9, [REPORT] = 0 }
local TOP_SPEED = 10

-- Headings go clockwise, so a right turn adds 1.
local NORTH, EAST, SOUTH, WEST = 0, 1, 2, 3
local HEADINGS = {
  [NORTH] = { rows = -1, columns = 0, arrow = "▲", plain = "^" },
  [EAST] = { rows = 0, columns = 1, arrow = "►", plain = ">" },
  [SOUTH] = { rows = 1, columns = 0, arrow = "▼", plain = "v" },
  [WEST] = { rows = 0, columns = -1, arrow = "◄", plain = "<" },
}
local SENSORS = { [0] = 8, [3] = 4, [1] = 2, [2] = 1 } -- the bit for a wall, by right turns from the heading

---@class MazeState
---@field row integer
---@field column integer
---@field heading integer 0 north, 1 east, 2 south, 3 west
---@field crashed boolean
---@field command integer the one in progress, or 0
---@field moves integer
---@field speed number
---@field walls table<string, boolean> by place
---@field visited table<string, boolean> by place

---Names a cell, or with a half in it the wall between two cells.
---@param row number
---@param column number
---@return string
local function place(row, column)
  return row .. "," .. column
end

---@param row integer
---@param column integer
---@param heading integer
---@return string
local function side(row, column, heading)
  return place(row + HEADINGS[heading].rows / 2, column + HEADINGS[heading].columns / 2)
end

---Quarters a square with four walls, opens a gap in three, and does the same to each quarter.
---@param walls table<string, boolean>
---@param top integer
---@param left integer
---@param size integer
local function divide(walls, top, left, size)
  if size < 2 then
    return
  end
  local half, closed = size / 2, math.random(NORTH, WEST)
  for heading = NORTH, WEST do -- Each wall runs from the centre in one direction.
    local way, gap = HEADINGS[heading], heading ~= closed and math.random(half)
    for step = 1, half do
      local row, column = top + half - 0.5 + way.rows * (step - 0.5), left + half - 0.5 + way.columns * (step - 0.5)
      walls[place(row, column)] = step ~= gap or nil
    end
  end
  for quarter = 0, 3 do
    divide(walls, top + half * math.floor(quarter / 2), left + half * (quarter % 2), half)
  end
end

---@param walls table<string, boolean>
---@param size integer
local function enclose(walls, size)
  local last = size - 1
  for i = 0, last do
    walls[side(0, i, NORTH)], walls[side(last, i, SOUTH)] = true, true
    walls[side(i, 0, WEST)], walls[side(i, last, EAST)] = true, true
  end
  for heading = NORTH, WEST do -- The start and the exit open only to the maze.
    walls[side(0, -1, heading)] = heading ~= EAST or nil
    walls[side(last, size, heading)] = heading ~= WEST or nil
  end
end

---Returns the word for $t9: the row, the column, the heading and the walls around the car.
---@param state MazeState
---@return integer
local function report(state)
  local word = state.row % 256 * 0x1000000 + state.column % 256 * 0x10000 + bit.rshift(0x800, state.heading)
  for turns, sensor in pairs(SENSORS) do
    if state.walls[side(state.row, state.column, (state.heading + turns) % 4)] then
      word = word + sensor
    end
  end
  return word
end

---@param state MazeState
local function move(state)
  if state.command ~= FORWARD then
    state.heading = (state.heading + (state.command == RIGHT and 1 or -1)) % 4
  elseif state.walls[side(state.row, state.column, state.heading)] then
    state.crashed = true
  else
    state.visited[place(state.row, state.column)] = true
    state.row, state.column = state.row + HEADINGS[state.heading].rows, state.column + HEADINGS[state.heading].columns
  end
  state.moves = state.moves + 1
end

---@param state MazeState
local function answer(state)
  state.command = 0
  machine:set_register("t9", report(state))
  machine:set_register("t8", 0)
end

---Runs within the instruction that writes $t8. Any other value is left there.
---@param state MazeState
---@param command integer
local function obey(state, command)
  if command == REPORT or SECONDS[command] and state.crashed then
    answer(state)
  elseif SECONDS[command] then
    state.command = command
    machine:stall(SECONDS[command] / state.speed)
    machine:after(SECONDS[command] / state.speed, "arrive")
  end
end

---Returns where a cell or a wall is on the canvas.
---@param row number
---@param column number
---@return integer x, integer y
local function position(row, column)
  return 4 * column + 6, 2 * row + 1
end

---@param state MazeState
---@param canvas Canvas
---@param size integer
local function draw_maze(state, canvas, size)
  local brick = canvas.mono and "#" or " "
  for row = -0.5, size, 0.5 do
    for column = -1.5, size + 0.5, 0.5 do
      local x, y = position(row, column)
      if state.walls[place(row, column)] and row % 1 == 0 then
        canvas:fill(x, y - 1, 2, 3, { bg = 0x5f87af }, brick)
      elseif state.walls[place(row, column)] then
        canvas:fill(x - 2, y, 6, 1, { bg = 0x5f87af }, brick)
      elseif state.visited[place(row, column)] then
        canvas:text(x, y, canvas.ascii and "." or "·", "yellow")
      end
    end
  end
  local x, y = position(state.row, state.column)
  local heading = HEADINGS[state.heading]
  local car = state.crashed and "X" or canvas.ascii and heading.plain or heading.arrow
  canvas:text(x, y, car .. car, { fg = state.crashed and "red" or "yellow", bold = true })
end

---@param state MazeState
---@param canvas Canvas
---@param size integer
local function draw_dashboard(state, canvas, size)
  local x = position(0, size + 1.5)
  canvas:text(x, 0, ("row %d, column %d\nmoves %d"):format(state.row, state.column, state.moves))
  if state.crashed then
    canvas:text(x, 2, "Crashed", "red")
  elseif state.column == size then
    canvas:text(x, 2, "At the exit", "green")
  end
  canvas:text(x, 4, ("[-] speed %2d [+]"):format(state.speed))
  canvas:hotspot(x, 4, 3, 1, "faster", -1)
  canvas:hotspot(x + 13, 4, 3, 1, "faster", 1)
  canvas:key("s", "slower", "faster", -1)
  canvas:key("f", "faster", "faster", 1)
  canvas:help("The program drives the car to the exit at the bottom right. f and s change its speed.")
end

---@type DeviceDefinition
return {
  name = "maze",
  options = { size = 8, speed = 1 },
  state = { row = 0, column = -1, heading = EAST, crashed = false, command = 0, moves = 0, walls = {}, visited = {} },
  polls = { t9 = true }, -- This takes $t9 from the Minesweeper board.

  ---@param state MazeState
  init = function(state)
    local size = machine:option("size")
    state.speed = machine:option("speed")
    assert(size == 2 or size == 4 or size == 8, "size must be 2, 4 or 8")
    assert(state.speed >= 1 and state.speed <= TOP_SPEED, "speed must be 1 to 10")
    enclose(state.walls, size)
    divide(state.walls, 0, 0, size)
    machine:on_write("t8", obey)
  end,

  timers = {
    ---@param state MazeState
    arrive = function(state)
      move(state)
      answer(state)
    end,
  },

  ready = function()
    return true
  end,

  events = {
    ---@param state MazeState
    ---@param change integer
    faster = function(state, change)
      state.speed = math.max(1, math.min(state.speed + (change or 1), TOP_SPEED))
    end,
  },

  ---@param state MazeState
  ---@param canvas Canvas
  draw = function(state, canvas)
    draw_maze(state, canvas, machine:option("size"))
    draw_dashboard(state, canvas, machine:option("size"))
  end,
}
