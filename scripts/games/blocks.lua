-- Blocks: steer the falling pieces so that they fill whole rows. Clear 150 rows to win.
--
-- minebus: title Blocks
-- minebus: about Fit the falling pieces into full rows, through fifteen levels
-- minebus: rules 1
-- minebus: device pad:tap=120
-- minebus: control left,right move
-- minebus: control up rotate
-- minebus: control a drop
-- minebus: control start hold
-- minebus: control down lower
-- minebus: control b rotate back
--
-- The file has five parts: the pieces, the rules, the controls, the picture, and what bots see.
-- Cells count from 1 at the top left of the well, and times are in frames, 60 to the second.

local COLUMNS, ROWS = 10, 20
local PREVIEW = 5 -- how many of the coming pieces are shown
local FRAMES_PER_ROW = { 48, 40, 32, 26, 21, 17, 14, 11, 9, 7, 6, 5, 4, 3, 2 } -- at each level
local LINES_PER_LEVEL = 10
local LINES_TO_WIN = #FRAMES_PER_ROW * LINES_PER_LEVEL
local SOFT_DROP_FRAMES = 3 -- for each row, while Down is held
local LOCK_DELAY = 30 -- how long a piece may rest before it locks
local LOCK_RESETS = 15 -- how many moves may restart that time, until the piece gets lower
local REPEAT_DELAY = 13 -- longer than a tap lasts in a terminal that reports no key releases
local REPEAT_FRAMES = 2 -- between the steps of a held arrow
local FLASH_FRAMES, PRAISE_FRAMES = 15, 120

-- Points for clearing 1 to 4 rows. These, and the bonuses, are multiplied by the level.
local CLEAR_POINTS = { 100, 300, 500, 800 }
local SPIN_POINTS = { 800, 1200, 1600 }
local COMBO_POINTS = 50 -- for each piece just before this one that also cleared a row
local STREAK_FACTOR = 1.5 -- for a quad or a T-spin, when the clear before it was one too
local SOFT_DROP_POINTS, HARD_DROP_POINTS = 1, 2 -- for each row, at any level
local CLEAR_NAMES = { "Single", "Double", "Triple", "Quad" }

-- Sounds, in the numbers of General MIDI.
local MARIMBA, BASS = 12, 33
local CHORD = { 72, 76, 79, 84 } -- one more note for each row cleared
local LOCK_PITCH, LOSE_PITCH = 43, 31

---------------------------------------------------------------------------------------------------
-- The pieces

---@alias Offset [integer, integer] columns to the right, and rows down

---@class Shape
---@field name string
---@field colour integer
---@field tile integer its number in the sheet of tiles
---@field size integer the side of the square box in which it rotates
---@field rotations Offset[][] its cells in the box, for each of the four rotations
---@field kicks Offset[][]

---@class Piece
---@field shape Shape
---@field x integer the left column of its box
---@field y integer the top row of its box
---@field rotation integer from 1 to 4, clockwise

-- A piece that has no room to rotate tries these offsets in order, and takes the first that fits.
-- They are the wall kicks of the Super Rotation System, for a clockwise turn out of each rotation.
local KICKS = {
  { { 0, 0 }, { -1, 0 }, { -1, -1 }, { 0, 2 }, { -1, 2 } },
  { { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, -2 }, { 1, -2 } },
  { { 0, 0 }, { 1, 0 }, { 1, -1 }, { 0, 2 }, { 1, 2 } },
  { { 0, 0 }, { -1, 0 }, { -1, 1 }, { 0, -2 }, { -1, -2 } },
}
local LONG_KICKS = {
  { { 0, 0 }, { -2, 0 }, { 1, 0 }, { -2, 1 }, { 1, -2 } },
  { { 0, 0 }, { -1, 0 }, { 2, 0 }, { -1, -2 }, { 2, 1 } },
  { { 0, 0 }, { 2, 0 }, { -1, 0 }, { 2, -1 }, { -1, 2 } },
  { { 0, 0 }, { 1, 0 }, { -2, 0 }, { 1, 2 }, { -2, -1 } },
}
local BOX_CORNERS = { { 0, 0 }, { 2, 0 }, { 0, 2 }, { 2, 2 } } -- of a T

---@type Shape[]
local SHAPES = {}

---Adds a shape to SHAPES, working out its rotations from a drawing of the first.
---@param name string
---@param colour integer
---@param drawing string[]
local function add_shape(name, colour, drawing)
  local size, rotations = #drawing[1], { {}, {}, {}, {} }
  for row, text in ipairs(drawing) do
    for column in text:gmatch("()#") do
      local x, y = column - 1, row - 1
      for _, cells in ipairs(rotations) do
        table.insert(cells, { x, y })
        x, y = size - 1 - y, x
      end
    end
  end
  local tile, kicks = #SHAPES + 1, size == 4 and LONG_KICKS or KICKS
  SHAPES[tile] = { name = name, colour = colour, tile = tile, size = size, rotations = rotations, kicks = kicks }
end

add_shape("I", 0x00c0d8, { "....", "####" })
add_shape("O", 0xf0d800, { "##", "##" })
add_shape("T", 0xb828d8, { ".#.", "###" })
add_shape("S", 0x20b820, { ".##", "##." })
add_shape("Z", 0xe02018, { "##.", ".##" })
add_shape("J", 0x2050f0, { "#..", "###" })
add_shape("L", 0xf88800, { "..#", "###" })

---------------------------------------------------------------------------------------------------
-- The rules

local EMPTY = 0
local well = {} ---@type integer[][] the tile in each cell, by row and then column
local queue = {} ---@type Shape[] the pieces to come
local piece ---@type Piece
local held ---@type Shape?
local can_hold = true -- once for each piece
local phase = "ready" ---@type "ready"|"playing"|"won"|"lost"
local score, lines, level = 0, 0, 1
local combo, streak = 0, false

local frame, ended_at = 0, 0
local falling_for, resting_for = 0, 0
local lowest_row, resets_left = 0, 0
local rotated_last = false -- whether the last thing that the piece did was to rotate
local last_clear = { at = -PRAISE_FRAMES, rows = {}, praise = {} }

---Returns a row with nothing in it.
---@return integer[]
local function empty_row()
  local row = {}
  for x = 1, COLUMNS do
    row[x] = EMPTY
  end
  return row
end

---Reports whether a cell is inside the walls and empty. The well is open at the top.
---@param x integer
---@param y integer
---@return boolean
local function is_free(x, y)
  return x >= 1 and x <= COLUMNS and y <= ROWS and (y < 1 or well[y][x] == EMPTY)
end

---Reports whether the piece would fit at a place, in a rotation.
---@param x integer
---@param y integer
---@param rotation integer
---@return boolean
local function fits(x, y, rotation)
  local cells = piece.shape.rotations[rotation]
  for i = 1, #cells do
    if not is_free(x + cells[i][1], y + cells[i][2]) then
      return false
    end
  end
  return true
end

---Returns how many rows the piece can fall.
---@return integer
local function room_below()
  local rows = 0
  while fits(piece.x, piece.y + rows + 1, piece.rotation) do
    rows = rows + 1
  end
  return rows
end

---Takes the next shape from the queue. Shapes come in shuffled bags of all seven, so none stays away long.
---@return Shape
local function take_shape()
  if #queue <= PREVIEW then
    local bag = { unpack(SHAPES) }
    while #bag > 0 do
      table.insert(queue, table.remove(bag, math.random(#bag)))
    end
  end
  return table.remove(queue, 1)
end

---Ends the game.
---@param outcome "won"|"lost"
local function finish(outcome)
  phase, ended_at = outcome, frame
  if outcome == "lost" then
    machine:play_note(LOSE_PITCH, 1, BASS)
  end
end

---Puts a new piece at the top of the well. The game is lost if it has no room there.
---@param shape Shape
local function spawn(shape)
  piece = { shape = shape, x = math.floor((COLUMNS - shape.size) / 2) + 1, y = 1, rotation = 1 }
  falling_for, resting_for, rotated_last = 0, 0, false
  lowest_row, resets_left = piece.y, LOCK_RESETS
  if not fits(piece.x, piece.y, piece.rotation) then
    finish("lost")
  end
end

---Moves and rotates the piece if it fits there, and reports whether it did.
---@param dx integer
---@param dy integer
---@param rotation integer
---@return boolean
local function try_move(dx, dy, rotation)
  if not fits(piece.x + dx, piece.y + dy, rotation) then
    return false
  end
  rotated_last = rotation ~= piece.rotation
  piece.x, piece.y, piece.rotation = piece.x + dx, piece.y + dy, rotation
  if piece.y > lowest_row then
    lowest_row, resets_left, resting_for = piece.y, LOCK_RESETS, 0
  elseif resting_for > 0 and resets_left > 0 then
    resets_left, resting_for = resets_left - 1, 0
  end
  return true
end

---Rotates the piece, kicking it away from whatever is in the way.
---@param direction 1|-1 clockwise or anticlockwise
local function rotate(direction)
  local rotation = (piece.rotation - 1 + direction) % 4 + 1
  -- An anticlockwise turn undoes a clockwise one, so it takes that turn's kicks backwards.
  local kicks = piece.shape.kicks[direction == 1 and piece.rotation or rotation]
  for _, kick in ipairs(kicks) do
    if try_move(kick[1] * direction, kick[2] * direction, rotation) then
      return
    end
  end
end

---Reports whether the piece is a T that was rotated into a slot with three of its corners blocked.
---@return boolean
local function is_t_spin()
  local blocked = 0
  for _, corner in ipairs(BOX_CORNERS) do
    if not is_free(piece.x + corner[1], piece.y + corner[2]) then
      blocked = blocked + 1
    end
  end
  return piece.shape.name == "T" and rotated_last and blocked >= 3
end

---Removes the full rows, and returns where they were.
---@return integer[]
local function clear_rows()
  local cleared = {}
  for y = 1, ROWS do
    local x = 1
    while x <= COLUMNS and well[y][x] ~= EMPTY do
      x = x + 1
    end
    if x > COLUMNS then
      table.remove(well, y)
      table.insert(well, 1, empty_row())
      table.insert(cleared, y)
    end
  end
  return cleared
end

---Scores the rows that one piece has cleared.
---@param rows integer[]
---@param spin boolean
local function reward(rows, spin)
  local points = (spin and SPIN_POINTS or CLEAR_POINTS)[#rows]
  local praise = { (spin and "T-spin " or "") .. CLEAR_NAMES[#rows] }
  local difficult = spin or #rows == 4
  if difficult and streak then
    points = points * STREAK_FACTOR
    table.insert(praise, "Back to back")
  end
  if combo > 0 then
    table.insert(praise, "Combo " .. combo)
  end
  points = (points + combo * COMBO_POINTS) * level
  table.insert(praise, "+" .. points)

  score, lines, combo, streak = score + points, lines + #rows, combo + 1, difficult
  level = math.min(math.floor(lines / LINES_PER_LEVEL) + 1, #FRAMES_PER_ROW)
  last_clear = { at = frame, rows = rows, praise = praise }
  for i = 1, #rows do
    machine:play_note(CHORD[i], 0.3, MARIMBA)
  end
end

---Makes the piece part of the well, and brings on the next. A piece that sticks out at the top loses.
local function lock()
  local spin, sticks_out = is_t_spin(), false
  for _, cell in ipairs(piece.shape.rotations[piece.rotation]) do
    local row = well[piece.y + cell[2]]
    if row then
      row[piece.x + cell[1]] = piece.shape.tile
    else
      sticks_out = true
    end
  end
  local rows = clear_rows()
  if #rows > 0 then
    reward(rows, spin)
  else
    combo = 0
    machine:play_note(LOCK_PITCH, 0.06, BASS, 70)
  end

  if lines >= LINES_TO_WIN then
    finish("won")
  elseif sticks_out then
    finish("lost")
  else
    can_hold = true
    spawn(take_shape())
  end
end

---Drops the piece all the way, and locks it.
local function hard_drop()
  local rows = room_below()
  if rows > 0 then
    try_move(0, rows, piece.rotation)
  end
  score = score + rows * HARD_DROP_POINTS
  lock()
end

---Sets the piece aside, in exchange for the one that was set aside before.
local function hold()
  local shape = held or take_shape()
  held, can_hold = piece.shape, false
  spawn(shape)
end

---Lets the piece fall for one frame, and locks it once it has rested for long enough.
---@param soft_drop boolean whether the player is hurrying it
local function fall(soft_drop)
  if not fits(piece.x, piece.y + 1, piece.rotation) then
    resting_for = resting_for + 1
    if resting_for >= LOCK_DELAY then
      lock()
    end
    return
  end
  falling_for = falling_for + 1
  if falling_for >= FRAMES_PER_ROW[level] or (soft_drop and falling_for >= SOFT_DROP_FRAMES) then
    falling_for = 0
    try_move(0, 1, piece.rotation)
    score = score + (soft_drop and SOFT_DROP_POINTS or 0)
  end
end

for y = 1, ROWS do
  well[y] = empty_row()
end
spawn(take_shape())

---------------------------------------------------------------------------------------------------
-- The controls

local BUTTONS = { "left", "right", "up", "down", "a", "b", "start" }
local ARROW_STEPS = { left = -1, right = 1 }
local last_arrow, repeat_at = "left", 0

---Reports whether any button was pressed in this frame.
---@return boolean
local function any_pressed()
  for _, button in ipairs(BUTTONS) do
    if pad:pressed(button) then
      return true
    end
  end
  return false
end

---Moves the piece one column for each press of an arrow, and further while that arrow stays down.
local function steer()
  for arrow, step in pairs(ARROW_STEPS) do
    if pad:pressed(arrow) then
      last_arrow, repeat_at = arrow, frame + REPEAT_DELAY
      try_move(step, 0, piece.rotation)
    end
  end
  if pad:held(last_arrow) and frame >= repeat_at then
    repeat_at = frame + REPEAT_FRAMES
    try_move(ARROW_STEPS[last_arrow], 0, piece.rotation)
  end
end

---Plays one frame. The key that starts the game does nothing else.
function update()
  frame = frame + 1
  if phase == "ready" and any_pressed() then
    phase, repeat_at = "playing", frame + REPEAT_DELAY
  elseif phase == "playing" then
    steer()
    if pad:pressed("up") then
      rotate(1)
    end
    if pad:pressed("b") then
      rotate(-1)
    end
    if pad:pressed("start") and can_hold then
      hold()
    elseif pad:pressed("a") then
      hard_drop()
    else
      fall(pad:held("down"))
    end
  end
end

---------------------------------------------------------------------------------------------------
-- The picture

local CELL = 2 -- pixels: two characters wide and one high
local LINE = 2 -- the height of a line of text
local WELL_X, WELL_Y = 30, 2
local WELL_WIDTH, WELL_HEIGHT = COLUMNS * CELL, ROWS * CELL
local LEFT_X, RIGHT_X, PANEL_WIDTH = 12, 54, 14
local HOLD_HEIGHT, PREVIEW_SPACING = 10, 6
local FIGURES_Y, MESSAGE_Y = 14, 34

local BLACK, WHITE, GREY = 0x000000, 0xffffff, 0xa0a0a8
local BACKGROUND, PANEL, STRIPE = 0x262626, 0x080808, 0x121212
local WALL_COLOURS = { 0xa8b0d0, 0x88c8b0, 0xd0c090, 0xd8a0b8, 0xb8a8e0 } -- the levels take turns
local LABEL, FIGURE, NOTICE = { fg = 0xb0b4c0 }, { fg = WHITE, bold = true }, { fg = 0xffd860, bold = true }

---Returns a colour that is part of the way from one colour to another.
---@param from integer
---@param to integer
---@param part number from 0 to 1
---@return integer
local function blend(from, to, part)
  local colour = 0
  for _, unit in ipairs({ 0x10000, 0x100, 1 }) do
    local a, b = math.floor(from / unit) % 256, math.floor(to / unit) % 256
    colour = colour + math.floor(a + (b - a) * part) * unit
  end
  return colour
end

-- The sheet of tiles has a block for each shape, then a ghost for each, then a grey block.
local GHOST_OFFSET, GREY_TILE = #SHAPES, 2 * #SHAPES + 1

---Makes the sheet of tiles. Blocks are lit from the top left, and ghosts are flat and dark.
local function make_tiles()
  local rows, palette, colours = {}, {}, 0
  local function letter(colour)
    colours = colours + 1
    local name = string.char(("A"):byte() + colours)
    palette[name] = colour
    return name
  end
  local function add_block(colour)
    local plain = letter(colour)
    table.insert(rows, letter(blend(colour, WHITE, 0.15)) .. plain)
    table.insert(rows, plain .. letter(blend(colour, BLACK, 0.15)))
  end

  for _, shape in ipairs(SHAPES) do
    add_block(shape.colour)
  end
  for _, shape in ipairs(SHAPES) do
    local row = letter(blend(shape.colour, PANEL, 0.6)):rep(CELL)
    table.insert(rows, row)
    table.insert(rows, row)
  end
  add_block(GREY)
  return image(rows, palette, CELL, CELL)
end

local TILES = make_tiles()

---Draws the cells of a shape, with the corner of its box at a pixel.
---@param cells Offset[]
---@param x integer
---@param y integer
---@param tile integer
local function draw_cells(cells, x, y, tile)
  local options = { tile = tile }
  for i = 1, #cells do
    screen:sprite(TILES, x + cells[i][1] * CELL, y + cells[i][2] * CELL, options)
  end
end

---Draws the falling piece, and its ghost where it would land.
local function draw_piece()
  local cells, tile = piece.shape.rotations[piece.rotation], piece.shape.tile
  local x, y = WELL_X + (piece.x - 1) * CELL, WELL_Y + (piece.y - 1) * CELL
  draw_cells(cells, x, y + room_below() * CELL, tile + GHOST_OFFSET)
  draw_cells(cells, x, y, tile)
end

---Draws a shrinking white bar where each row was just cleared. Play goes on meanwhile.
local function draw_flash()
  local inset = math.floor((frame - last_clear.at) / FLASH_FRAMES * WELL_WIDTH / 2)
  for _, y in ipairs(last_clear.rows) do
    screen:rect(WELL_X + inset, WELL_Y + (y - 1) * CELL, WELL_WIDTH - 2 * inset, CELL, WHITE)
  end
end

---Turns the blocks grey from the bottom up, a row in each frame since the game was lost.
local function draw_defeat()
  local options = { tile = GREY_TILE }
  for y = math.max(ROWS - (frame - ended_at), 1), ROWS do
    for x = 1, COLUMNS do
      if well[y][x] ~= EMPTY then
        screen:sprite(TILES, WELL_X + (x - 1) * CELL, WELL_Y + (y - 1) * CELL, options)
      end
    end
  end
end

---Draws the well and everything in it.
local function draw_well()
  screen:rect(WELL_X - 1, WELL_Y, WELL_WIDTH + 2, WELL_HEIGHT + 1, WALL_COLOURS[(level - 1) % #WALL_COLOURS + 1])
  screen:rect(WELL_X, WELL_Y, WELL_WIDTH, WELL_HEIGHT, PANEL)
  for x = WELL_X, WELL_X + WELL_WIDTH - 1, 2 * CELL do
    screen:rect(x, WELL_Y, CELL, WELL_HEIGHT, STRIPE)
  end
  screen:map(TILES, well, WELL_X, WELL_Y)
  if frame - last_clear.at < FLASH_FRAMES then
    draw_flash()
  end
  if phase == "lost" then
    draw_defeat()
  elseif phase ~= "won" then
    draw_piece()
  end
end

---Draws a shape in the middle of a side panel.
---@param shape Shape
---@param panel_x integer
---@param y integer
---@param tile integer
local function draw_preview(shape, panel_x, y, tile)
  draw_cells(shape.rotations[1], panel_x + (PANEL_WIDTH - shape.size * CELL) / 2, y, tile)
end

---Draws the panels for the held piece and for those to come.
local function draw_panels()
  local top = WELL_Y + 2 * LINE
  screen:rect(LEFT_X, WELL_Y, PANEL_WIDTH, HOLD_HEIGHT, PANEL)
  screen:text(LEFT_X + 1, WELL_Y, "HOLD", LABEL)
  if held then
    draw_preview(held, LEFT_X, top, can_hold and held.tile or GREY_TILE)
  end
  screen:rect(RIGHT_X, WELL_Y, PANEL_WIDTH, 2 * LINE + PREVIEW * PREVIEW_SPACING, PANEL)
  screen:text(RIGHT_X + 1, WELL_Y, "NEXT", LABEL)
  for i = 1, PREVIEW do
    draw_preview(queue[i], RIGHT_X, top + (i - 1) * PREVIEW_SPACING, queue[i].tile)
  end
end

---Draws one of the figures at the left, under its label.
---@param place integer from 0 at the top
---@param label string
---@param figure string
local function draw_figure(place, label, figure)
  local y = FIGURES_Y + place * 3 * LINE
  screen:text(LEFT_X + 1, y, label, LABEL)
  screen:text(LEFT_X + 1, y + LINE, figure, FIGURE)
end

local MESSAGES = { ready = { "Press an arrow", "to start" }, won = { "You win!" }, lost = { "Game over" } }

---Draws one frame.
function draw()
  screen:clear(BACKGROUND)
  draw_well()
  draw_panels()
  draw_figure(0, "SCORE", tostring(score))
  draw_figure(1, "LEVEL", tostring(level))
  draw_figure(2, "LINES", lines .. " / " .. LINES_TO_WIN)
  local message = MESSAGES[phase] or (frame - last_clear.at < PRAISE_FRAMES and last_clear.praise)
  if message then
    for i, text in ipairs(message) do
      screen:text(LEFT_X + 1, MESSAGE_Y + (i - 1) * LINE, text, NOTICE)
    end
  end
end

---------------------------------------------------------------------------------------------------
-- What the console and bots see

---Reports how the game stands.
function result()
  return { over = phase == "won" or phase == "lost", won = phase == "won", score = score }
end

---@class BlocksView
---@field phase "ready"|"playing"|"won"|"lost"
---@field well string[] the rows from the top, with a digit for each cell: 0 where it is empty
---@field piece { name: string, x: integer, y: integer, rotation: integer } x and y are the top left of its box
---@field next string[] the names of the pieces to come: I, O, T, S, Z, J or L
---@field held string?
---@field can_hold boolean
---@field score integer
---@field lines integer
---@field level integer

---Returns what a player can see.
---@return BlocksView
function observe()
  local rows, coming = {}, {}
  for y = 1, ROWS do
    rows[y] = table.concat(well[y])
  end
  for i = 1, PREVIEW do
    coming[i] = queue[i].name
  end
  return {
    phase = phase,
    well = rows,
    piece = { name = piece.shape.name, x = piece.x, y = piece.y, rotation = piece.rotation },
    next = coming,
    held = held and held.name,
    can_hold = can_hold,
    score = score,
    lines = lines,
    level = level,
  }
end
