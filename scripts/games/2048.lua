-- minebus: title 2048
-- minebus: about Slide the tiles, merge equal numbers, and build a 2048.
-- minebus: control left,right,up,down slide
-- minebus: rules 1
-- minebus: device pad:tap=50
--
-- An arrow slides every tile as far as it goes. Two equal tiles that meet become one of twice the value, which is
-- added to the score, and a new tile appears. A 2048 wins, and the game goes on until no tile can move.
--
-- The rules never wait for the picture. A move changes the board in the frame of its key, and the animation only
-- shows how the tiles got there, so the next move may come at any time.

local SIZE = 4 -- cells along a side
local CELLS = SIZE * SIZE -- They are numbered from 1, row by row.
local EMPTY = 0
local GOAL = 2048
local CHANCE_OF_FOUR = 0.1 -- Otherwise a new tile is a 2.
local DIRECTIONS = { "left", "right", "up", "down" }

-- The layout, in pixels.
local TILE_WIDTH, TILE_HEIGHT, GAP = 17, 9, 1
local BOARD_X, BOARD_Y = 3, 2
local BOARD_WIDTH, BOARD_HEIGHT = SIZE * (TILE_WIDTH + GAP) + GAP, SIZE * (TILE_HEIGHT + GAP) + GAP
local DIGIT_HEIGHT = 5

-- After a move the tiles slide. Then the merged ones swell, while the new one grows.
local SLIDE_FRAMES, POP_FRAMES = 6, 4
local LAST_FRAME = SLIDE_FRAMES + POP_FRAMES

local BACKGROUND, EMPTY_COLOUR = 0x000000, 0x444444
local FRAME_COLOUR, WON_COLOUR, OVER_COLOUR = 0x262626, 0x5F4B00, 0x5F0000
local DARK_INK, LIGHT_INK = 0x303030, 0xFFFFFF
local COLOURS = { -- The board has no room to build a tile above 131072.
  [2] = 0xEEE8DC, [4] = 0xE8D0A0, [8] = 0xF5A860, [16] = 0xF88838, [32] = 0xE05050, [64] = 0xB82828,
  [128] = 0xA04098, [256] = 0x6848C0, [512] = 0x2870D0, [1024] = 0x109078, [2048] = 0xFFD020,
  [4096] = 0x90E050, [8192] = 0x60E0E8, [16384] = 0xFF98D0, [32768] = 0xC0B0FF, [65536] = 0xA0FFD0,
  [131072] = 0xFFFFFF,
}

-- A merge plays a MIDI note that rises with the tile, and holds it for a tile larger than any before.
local NOTES = {
  [4] = 60, [8] = 62, [16] = 64, [32] = 67, [64] = 69, [128] = 72, [256] = 74, [512] = 76, [1024] = 79,
  [2048] = 84, [4096] = 86, [8192] = 88, [16384] = 91, [32768] = 93, [65536] = 96, [131072] = 98,
}
local MERGE_SECONDS, RECORD_SECONDS = 0.05, 0.25
local OVER_NOTE, OVER_SECONDS = 43, 0.6

-- The rules ----------------------------------------------------------------------------------------------------------

local board = {} ---@type integer[] the value of the tile in each cell, or EMPTY
local score, moves, best = 0, 0, 0
local over = false

---What the last move did. Only the animation needs it.
---@class Slide
---@field before integer[] the board before the move
---@field target table<integer, integer> for each cell that had a tile, the cell to which the tile went
---@field merged table<integer, boolean> the cells in which two tiles merged
---@field gain integer the points that it scored
---@field new_cell? integer where the new tile appeared
local last = { before = {}, target = {}, merged = {}, gain = 0 }
local age = LAST_FRAME - 1 -- frames since the last move

-- A move treats the board as four lines, each of which starts at the wall that the tiles slide towards.
-- `first` is the first cell of the first line, `along` the step to the next cell, and `across` to the next line.
local LINES = {
  left = { first = 1, along = 1, across = SIZE },
  right = { first = SIZE, along = -1, across = SIZE },
  up = { first = 1, along = SIZE, across = 1 },
  down = { first = CELLS - SIZE + 1, along = -SIZE, across = 1 },
}

---Puts a 2 or a 4 in a random empty cell.
---@return integer cell
local function add_tile()
  local free = {}
  for cell = 1, CELLS do
    if board[cell] == EMPTY then free[#free + 1] = cell end
  end
  local cell = free[math.random(#free)]
  board[cell] = math.random() < CHANCE_OF_FOUR and 4 or 2
  best = math.max(best, board[cell])
  return cell
end

---Tells whether some tile has an empty cell or an equal tile next to it in a direction.
---@param direction string
---@return boolean
local function can_move(direction)
  local lines = LINES[direction]
  local along = lines.along
  for line = 0, SIZE - 1 do
    local wall = lines.first + line * lines.across
    for cell = wall + along, wall + (SIZE - 1) * along, along do
      local value, ahead = board[cell], board[cell - along]
      if value ~= EMPTY and (ahead == EMPTY or ahead == value) then return true end
    end
  end
  return false
end

---Tells whether no move is left.
---@return boolean
local function stuck()
  for _, direction in ipairs(DIRECTIONS) do
    if can_move(direction) then return false end
  end
  return true
end

---Slides the tiles of one line towards the wall, and notes in `last` where they went.
---A tile that was made by a merge does not merge again in the same move.
---@param wall integer the line's first cell
---@param along integer the step to its next cell
---@return integer largest the largest tile that a merge made, or 0
local function slide_line(wall, along)
  local before, target = last.before, last.target
  local free = wall -- where the next tile stops, unless it merges
  local mergeable = nil -- the value of the tile just before `free`, if that may still merge
  local largest = 0
  for cell = wall, wall + (SIZE - 1) * along, along do
    local value = before[cell]
    board[cell] = EMPTY
    if value == mergeable then
      local partner, sum = free - along, 2 * value
      board[partner], target[cell], last.merged[partner] = sum, partner, true
      last.gain = last.gain + sum
      largest, mergeable = math.max(largest, sum), nil
    elseif value ~= EMPTY then
      board[free], target[cell] = value, free
      free, mergeable = free + along, value
    end
  end
  return largest
end

---Makes a move that can_move allows.
---@param direction string
local function move(direction)
  local lines = LINES[direction]
  last = { before = { unpack(board) }, target = {}, merged = {}, gain = 0 }
  local largest = 0
  for line = 0, SIZE - 1 do
    largest = math.max(largest, slide_line(lines.first + line * lines.across, lines.along))
  end
  if largest > 0 then
    machine:play_note(NOTES[largest], largest > best and RECORD_SECONDS or MERGE_SECONDS)
  end
  score, moves, best = score + last.gain, moves + 1, math.max(best, largest)
  last.new_cell = add_tile()
  age, over = 0, stuck()
  if over then machine:play_note(OVER_NOTE, OVER_SECONDS) end
end

-- The picture --------------------------------------------------------------------------------------------------------

-- The characters on the tiles, with a space between their rows.
local FONT = {
  ["0"] = "### #.# #.# #.# ###",
  ["1"] = ".#. ##. .#. .#. ###",
  ["2"] = "### ..# ### #.. ###",
  ["3"] = "### ..# .## ..# ###",
  ["4"] = "#.# #.# ### ..# ..#",
  ["5"] = "### #.. ### ..# ###",
  ["6"] = "### #.. ### #.# ###",
  ["7"] = "### ..# ..# ..# ..#",
  ["8"] = "### #.# ### #.# ###",
  ["9"] = "### #.# ### ..# ###",
  ["K"] = "#.# #.# ##. #.# #.#",
}

---Makes the picture of a tile: its number on its colour. Four characters fit, so 16384 is written as 16K.
---@param value integer
---@return Image
local function make_face(value)
  local label = value < 10000 and tostring(value) or value / 1024 .. "K"
  local rows = {}
  for y = 1, TILE_HEIGHT do rows[y] = "" end
  local top = (TILE_HEIGHT - DIGIT_HEIGHT) / 2 + 1
  for character in label:gmatch(".") do
    local y = top
    for pixels in FONT[character]:gmatch("%S+") do
      rows[y], y = rows[y] .. "." .. pixels, y + 1
    end
  end
  for y, row in ipairs(rows) do
    local left = math.floor((TILE_WIDTH - #row) / 2)
    rows[y] = ("."):rep(left) .. row .. ("."):rep(TILE_WIDTH - #row - left)
  end
  local dark_tile = value >= 32 and value < GOAL
  return image(rows, { ["."] = COLOURS[value], ["#"] = dark_tile and LIGHT_INK or DARK_INK })
end

local FACES = {} ---@type table<integer, Image> by value
local CELL_X, CELL_Y = {}, {} ---@type integer[], integer[] the top left pixel of each cell

---Draws the tiles on their way from where they were before the move.
---@param progress number from 0 to 1
local function draw_sliding(progress)
  local eased = progress * (2 - progress) -- They start fast and arrive slowly.
  for cell = 1, CELLS do
    local target = last.target[cell]
    if target then
      local x, y = CELL_X[cell], CELL_Y[cell]
      -- The screen rounds down, so adding a half gives the nearest pixel.
      x, y = x + (CELL_X[target] - x) * eased + 0.5, y + (CELL_Y[target] - y) * eased + 0.5
      screen:sprite(FACES[last.before[cell]], x, y)
    end
  end
end

---Draws the tiles in their cells.
---@param progress number how far the new tile has grown, from 0 to 1. Until then, the merged tiles are swollen.
local function draw_settled(progress)
  for cell, value in ipairs(board) do
    local x, y = CELL_X[cell], CELL_Y[cell]
    if progress < 1 and cell == last.new_cell then
      local dx, dy = math.floor(TILE_WIDTH * (1 - progress) / 2), math.floor(TILE_HEIGHT * (1 - progress) / 2)
      screen:rect(x + dx, y + dy, TILE_WIDTH - 2 * dx, TILE_HEIGHT - 2 * dy, COLOURS[value])
    elseif value ~= EMPTY then
      if progress < 1 and last.merged[cell] then
        screen:rect(x - GAP, y - GAP, TILE_WIDTH + 2 * GAP, TILE_HEIGHT + 2 * GAP, COLOURS[value])
      end
      screen:sprite(FACES[value], x, y)
    end
  end
end

---Returns what the line above the board says, and the colour of the board's frame.
---@return string message
---@return integer colour
local function status()
  if over then
    return best >= GOAL and "You won! No moves are left" or "Game over: no moves are left", OVER_COLOUR
  elseif best >= GOAL then
    return "You won! Go on for " .. 2 * best, WON_COLOUR
  elseif moves == 0 then
    return "Merge equal tiles to make " .. GOAL, FRAME_COLOUR
  end
  return "Move " .. moves, FRAME_COLOUR
end

-- What the console calls ---------------------------------------------------------------------------------------------

---Makes a move for each arrow that was pressed since the last frame.
function update()
  age = age + 1
  for _, direction in ipairs(DIRECTIONS) do
    if pad:pressed(direction) and can_move(direction) then move(direction) end
  end
end

---Draws a frame of the animation. The screen keeps its picture, so there is nothing to do between moves.
function draw()
  if age > LAST_FRAME then return end
  local message, frame_colour = status()
  screen:clear(BACKGROUND)
  screen:text(CELL_X[1], 0, "Score " .. score .. (last.gain > 0 and "  +" .. last.gain or ""))
  screen:text(CELL_X[SIZE] + TILE_WIDTH, 0, message, { align = "right" })
  screen:rect(BOARD_X, BOARD_Y, BOARD_WIDTH, BOARD_HEIGHT, frame_colour)
  for cell = 1, CELLS do
    screen:rect(CELL_X[cell], CELL_Y[cell], TILE_WIDTH, TILE_HEIGHT, EMPTY_COLOUR)
  end
  if age < SLIDE_FRAMES then
    draw_sliding((age + 1) / SLIDE_FRAMES)
  else
    draw_settled((age - SLIDE_FRAMES + 1) / (POP_FRAMES + 1))
  end
end

---@return { over: boolean, won: boolean, score: integer }
function result()
  return { over = over, won = best >= GOAL, score = score }
end

---@class TilesView
---@field board integer[] the 16 cells, row by row: a tile's value, or 0
---@field score integer
---@field moves integer
---@field best integer the largest tile

---@return TilesView
function observe()
  return { board = board, score = score, moves = moves, best = best }
end

---Lists the moves for a program that learns to play, and rules out those that would slide nothing.
---@return Action[]
function actions()
  local list = {}
  for i, direction in ipairs(DIRECTIONS) do
    list[i] = { "press", direction, allowed = can_move(direction) }
  end
  return list
end

-- Power-on -----------------------------------------------------------------------------------------------------------

for value in pairs(COLOURS) do
  FACES[value] = make_face(value)
end
for cell = 1, CELLS do
  board[cell] = EMPTY
  CELL_X[cell] = BOARD_X + GAP + (cell - 1) % SIZE * (TILE_WIDTH + GAP)
  CELL_Y[cell] = BOARD_Y + GAP + math.floor((cell - 1) / SIZE) * (TILE_HEIGHT + GAP)
end
add_tile()
add_tile()
