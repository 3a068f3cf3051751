-- Applies the two rules that look at one number, and guesses when they give nothing.
--
-- 1. If a number has as many flags around it as it shows, its other neighbours are safe.
-- 2. If it has just enough closed neighbours to make up its mines, they are all mines.

---Applies the rules to one number.
---@param board BotBoard
---@param row integer
---@param col integer
---@return boolean moved
local function apply_rules(board, row, col)
  local closed = board:count_around(row, col, board.CLOSED)
  if closed == 0 then
    return false
  end
  local missing = board:cell(row, col) - board:count_around(row, col, board.FLAG)
  if missing == 0 then
    board:left(row, col) -- On a number, this is a chord: it opens the closed neighbours.
  elseif missing == closed then
    for r, c in board:neighbours(row, col) do
      if board:cell(r, c) == board.CLOSED then
        board:right(r, c)
      end
    end
  end
  return missing == 0 or missing == closed
end

---Opens any closed cell.
---@param board BotBoard
local function guess(board)
  local choices = {}
  for row, col in board:closed() do
    table.insert(choices, { row = row, col = col })
  end
  local choice = choices[math.random(#choices)]
  board:left(choice.row, choice.col)
end

---@param board BotBoard
function play(board)
  local first_number = board:numbers()
  if not first_number() then -- A daily board is open already.
    board:left(0, 0) -- A corner is the likeliest cell to be blank.
  end
  while board:state() == "playing" do
    local moved = false
    for row, col in board:numbers() do
      moved = apply_rules(board, row, col) or moved
    end
    if not moved then
      guess(board)
    end
  end
end
