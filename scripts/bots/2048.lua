-- Plays 2048 by expectimax: it takes the move that leads to the best board, averaged over the tiles that may appear.
--
--   minebus bot 2048 --program 2048 --games 10
--   minebus bot 2048:depth=2 --program 2048 --games 10    stronger and slower
--
-- A board is worth the sum of its rows and columns. The same few thousand lines turn up again and again, so what a
-- line is worth and what it becomes after a move are worked out once, and looked up from then on.

local SIZE = 4
local CHANCE_OF_FOUR = 0.1
local DEPTH = options.depth or 1 -- how many new tiles it looks ahead
local CROWDED = 2 -- With no more empty cells than this, it looks one tile further.
assert(type(DEPTH) == "number" and DEPTH >= 0 and DEPTH % 1 == 0, "depth must be a whole number, 0 or more")

-- Tiles are handled as ranks: 1 is an empty cell, 2 is a 2, 3 is a 4, 4 is an 8, and so on.
local EMPTY, TWO, FOUR = 1, 2, 3
local RANKS = { [0] = EMPTY }
for power = 1, 17 do RANKS[2 ^ power] = power + 1 end

-- What makes a line good. DISORDER and BULK multiply a power of the rank, so they matter most for large tiles.
local EMPTY_BONUS, PAIR_BONUS, DISORDER_PENALTY, BULK_PENALTY = 300, 600, 40, 10
local LOST = -1e7 -- the worth of a board with no move

---Four ranks. There is one table for each such line, so lines can be compared with ==.
---@class Line: integer[]
---@field worth number
---@field left Line what it becomes when it slides towards its first cell
---@field right Line and towards its last

---The line with the ranks a, b, c and d is LINES[a][b][c][d].
---@type Line[][][][]
local LINES

---Rates a line. It is good to have room, tiles that can merge, and ranks that only rise or only fall.
---@param ranks integer[]
---@return number
local function rate(ranks)
  local worth, rises, falls, previous = 0, 0, 0, nil
  for i, rank in ipairs(ranks) do
    if rank == EMPTY then
      worth = worth + EMPTY_BONUS
    else
      worth = worth - BULK_PENALTY * (rank - EMPTY) ^ 3.5 + (rank == previous and PAIR_BONUS or 0)
      previous = rank
    end
    if i > 1 then
      local step = (rank - EMPTY) ^ 4 - (ranks[i - 1] - EMPTY) ^ 4
      rises, falls = rises + math.max(step, 0), falls + math.max(-step, 0)
    end
  end
  return worth - DISORDER_PENALTY * math.min(rises, falls)
end

---Slides a line by the rules of the game.
---@param line Line
---@param first integer the cell at the wall, 1 or SIZE
---@param step integer the way from there to the other end, 1 or -1
---@return Line
local function slide(line, first, step)
  local ranks, free, mergeable = { EMPTY, EMPTY, EMPTY, EMPTY }, first, nil
  for cell = first, first + (SIZE - 1) * step, step do
    local rank = line[cell]
    if rank == mergeable then
      ranks[free - step], mergeable = rank + 1, nil
    elseif rank ~= EMPTY then
      ranks[free], free, mergeable = rank, free + step, rank
    end
  end
  return LINES[ranks[1]][ranks[2]][ranks[3]][ranks[4]]
end

---Makes the part of LINES whose lines begin with some ranks. Its entries are made when they are first read.
---@param prefix integer[]
---@return table
local function lines_from(prefix)
  local function make_entry(entries, rank)
    local ranks = { unpack(prefix) }
    table.insert(ranks, rank)
    if #ranks < SIZE then
      entries[rank] = lines_from(ranks)
    else
      entries[rank] = ranks -- This comes first, since a line may slide to itself.
      ranks.worth, ranks.left, ranks.right = rate(ranks), slide(ranks, 1, 1), slide(ranks, SIZE, -1)
    end
    return entries[rank]
  end
  return setmetatable({}, { __index = make_entry })
end

LINES = lines_from({})

---Returns the columns of a board, given its rows, or the rows, given its columns.
---Either serves as "the board" below, because a board and its mirror image are worth the same.
---@param a Line
---@param b Line
---@param c Line
---@param d Line
---@return Line, Line, Line, Line
local function transpose(a, b, c, d)
  local lines = LINES
  return lines[a[1]][b[1]][c[1]][d[1]], lines[a[2]][b[2]][c[2]][d[2]],
    lines[a[3]][b[3]][c[3]][d[3]], lines[a[4]][b[4]][c[4]][d[4]]
end

---Returns a line with a tile put in one of its cells.
---@param line Line
---@param x integer
---@param rank integer
---@return Line
local function with_tile(line, x, rank)
  return LINES[x == 1 and rank or line[1]][x == 2 and rank or line[2]]
    [x == 3 and rank or line[3]][x == 4 and rank or line[4]]
end

local best_move -- It and `expected` call each other.

---Returns the worth of a board on which a tile is about to appear.
---@param depth integer how many new tiles to look ahead
---@param a Line
---@param b Line
---@param c Line
---@param d Line
---@return number
local function expected(depth, a, b, c, d)
  if depth == 0 then
    local e, f, g, h = transpose(a, b, c, d)
    return a.worth + b.worth + c.worth + d.worth + e.worth + f.worth + g.worth + h.worth
  end
  local rows, total, places = { a, b, c, d }, 0, 0
  for y = 1, SIZE do
    local row = rows[y]
    for x = 1, SIZE do
      if row[x] == EMPTY then
        rows[y] = with_tile(row, x, TWO)
        total = total + (1 - CHANCE_OF_FOUR) * best_move(depth - 1, unpack(rows))
        rows[y] = with_tile(row, x, FOUR)
        total = total + CHANCE_OF_FOUR * best_move(depth - 1, unpack(rows))
        places = places + 1
      end
    end
    rows[y] = row
  end
  return total / places
end

---Returns the worth of sliding four lines to one side, or nil if no tile would move.
---@param depth integer
---@param side "left"|"right"
---@param a Line
---@param b Line
---@param c Line
---@param d Line
---@return number?
local function try(depth, side, a, b, c, d)
  local e, f, g, h = a[side], b[side], c[side], d[side]
  if e == a and f == b and g == c and h == d then return nil end
  return expected(depth, e, f, g, h)
end

---Finds the best move on a board, given its rows. To slide up is to slide the columns to the left.
---@param depth integer
---@param a Line
---@param b Line
---@param c Line
---@param d Line
---@return number worth
---@return string? direction nil if there is no move
function best_move(depth, a, b, c, d)
  local e, f, g, h = transpose(a, b, c, d)
  local left, right = try(depth, "left", a, b, c, d), try(depth, "right", a, b, c, d)
  local up, down = try(depth, "left", e, f, g, h), try(depth, "right", e, f, g, h)
  local best, direction = left, "left"
  if right and not (best and best >= right) then best, direction = right, "right" end
  if up and not (best and best >= up) then best, direction = up, "up" end
  if down and not (best and best >= down) then best, direction = down, "down" end
  return best or LOST, best and direction
end

---Chooses a move on a board that has one.
---@param board integer[] as the game shows it
---@return string direction
local function choose(board)
  local rows, empty = {}, 0
  for first = 1, #board, SIZE do
    local a, b, c, d = unpack(board, first, first + SIZE - 1)
    table.insert(rows, LINES[RANKS[a]][RANKS[b]][RANKS[c]][RANKS[d]])
  end
  for _, value in ipairs(board) do
    if value == 0 then empty = empty + 1 end
  end
  local _, direction = best_move(empty <= CROWDED and DEPTH + 1 or DEPTH, unpack(rows))
  return assert(direction)
end

---@param game Game
function play(game)
  while not game:over() do
    game:press(choose(game:observe().board))
  end
end

return { choose = choose } -- for bots that require this one
