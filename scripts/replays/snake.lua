-- Plays Snake by looking at the picture, until it has eaten so much:
--
--   minebus script snake --show -- 30
--
-- minebus: program snake

local screen, keyboard = device("bitmap"), device("keyboard")
local EMPTY, SNAKE, FOOD = 0x000000, 0x5fd75f, 0xff5f5f
local MOVES = { { "w", 0, -1 }, { "a", -1, 0 }, { "s", 0, 1 }, { "d", 1, 0 } }

---@class Place
---@field x integer
---@field y integer
---@field first? table the move from the head that leads here

---Returns the first move of a shortest way to the food or, if there is none, to the farthest cell.
---@param head Place
---@return table?
local function choose(head)
  local queue, seen, last = { head }, {}, nil
  for _, place in ipairs(queue) do
    for _, move in ipairs(MOVES) do
      local x, y = place.x + move[2], place.y + move[3]
      local colour, index = screen:pixel(x, y), y * screen.width + x
      if colour == FOOD then
        return place.first or move
      elseif colour == EMPTY and not seen[index] then
        seen[index], last = true, place.first or move
        table.insert(queue, { x = x, y = y, first = last })
      end
    end
  end
  return last
end

local head, eaten, goal = { x = 8, y = 8 }, 0, tonumber(arg[1]) or 20
assert(screen:pixel(head.x, head.y) == SNAKE, "the snake is not where it starts")
while eaten < goal do
  local move = choose(head)
  if not move then
    break
  end
  head = { x = head.x + move[2], y = head.y + move[3] }
  if screen:pixel(head.x, head.y) == FOOD then
    eaten = eaten + 1
  end
  keyboard:press(move[1]) -- This returns when the next frame has been drawn.
end
print("ate " .. eaten)
