-- Snake: the score is the food eaten, and a snake that fills the field has won.
--
--   minebus bot snake --program snake
--
-- The moves are up, down, left and right. Each goes one cell, or as many as it is given, as in
-- game:left(5), but ends early at food or a crash. The snake cannot turn back on itself: it goes straight on.

local SCREEN, COLUMNS, ROWS = 0x10008000, 32, 16
local ALL_FOOD = (COLUMNS - 2) * (ROWS - 2) - 1
local EMPTY, WALL, SNAKE = 0x000000, 0x5f87af, 0x5fd75f

-- The character for each colour, as its word lies in memory: blue, green, red and a zero.
local CHARACTERS = {
  ["\0\0\0\0"] = ".", ["\175\135\95\0"] = "#", ["\95\215\95\0"] = "o", ["\95\95\255\0"] = "*",
  ["\135\255\255\0"] = "o", -- the head, in the game for a person
}

---@class SnakePlace
---@field x integer 0 to 31, where 0 and 31 are walls
---@field y integer 0 to 15, where 0 and 15 are walls

---What a bot sees.
---@class SnakeView
---@field width integer
---@field height integer
---@field screen string a character a cell, row after row: . is empty, # a wall, o the snake and * food
---@field head SnakePlace
---@field tail SnakePlace
---@field food? SnakePlace
---@field length integer

---@return integer
local function eaten()
  return machine:register("s4")
end

---Returns the address on the screen of one end of the snake.
---@param pointer string the register that holds that end's place in the program's ring of cells
---@return integer
local function snake_end(pointer)
  return machine:read32(machine:symbol("body") + machine:register(pointer))
end

---Between frames, $t1 holds the colour that the head has last run into.
---@return boolean
local function crashed()
  local met = machine:register("t1")
  return met == WALL or met == SNAKE
end

local row_texts = {} -- by a row's bytes, since the same rows come again and again

---@return string
local function read_screen()
  local rows = {}
  for y = 1, ROWS do
    local bytes = machine:read_string(SCREEN + (y - 1) * 4 * COLUMNS, 4 * COLUMNS)
    row_texts[bytes] = row_texts[bytes] or bytes:gsub("....", CHARACTERS)
    rows[y] = row_texts[bytes]
  end
  return table.concat(rows)
end

---@param cell integer counted from 0, row after row
---@return SnakePlace
local function place(cell)
  return { x = cell % COLUMNS, y = math.floor(cell / COLUMNS) }
end

-- These are looked up once, since a game has tens of thousands of frames.
local keyboard, frame, register = device("keyboard"), machine.frame, machine.register

---Makes the move for a key.
---@param key string
---@return fun(cells?: integer)
local function steer(key)
  return function(cells)
    cells = cells or 1
    if type(cells) ~= "number" or cells < 1 or cells % 1 ~= 0 then
      refuse("a move takes a whole number of cells, 1 or more")
    end
    -- After the last food, the program would look for an empty cell for ever.
    local hook = eaten() == ALL_FOOD - 1 and machine:on_execute("fed", function() machine:stop() end)
    keyboard:press(key) -- This takes one frame.
    for _ = 2, cells do
      if register(machine, "t1") ~= EMPTY then
        break
      end
      frame(machine)
    end
    if hook then
      hook:remove()
    end
  end
end

-- The game for a person says how it stands. The bare game leaves that word 0.
local PHASE, LOST = machine:symbol("phase"), 2

local standing = { over = false, won = false, score = 0 } -- one table serves for every move

---@type Referee
return {
  moves = { up = steer("w"), left = steer("a"), down = steer("s"), right = steer("d") },
  limit = 50000, -- enough to fill the field a cell at a time

  ---@return SnakeView
  observe = function()
    local screen = read_screen()
    local food = screen:find("*", 1, true)
    return {
      width = COLUMNS, height = ROWS, screen = screen, length = eaten() + 1,
      head = place((snake_end("s2") - SCREEN) / 4),
      tail = place((snake_end("s3") - SCREEN) / 4),
      food = food and place(food - 1),
    }
  end,

  result = function()
    local phase = PHASE and machine:read32(PHASE) or 0
    standing.score = phase == 0 and eaten() or machine:read32("score")
    standing.won = standing.score == ALL_FOOD
    standing.over = standing.won or phase == LOST or phase == 0 and crashed()
    return standing
  end,
}
