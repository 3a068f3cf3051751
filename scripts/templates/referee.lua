-- {name}: a referee, which makes a program a game for bots. This one scores Minesweeper by the cells opened.
-- Your own program names it with a comment:  # minebus: referee {name}.lua

local function board()
  return device("minesweeper")
end

-- A first bot, so that this file can be tried alone. Others go in files of their own.
---@param game Game
function play(game)
  while not game:over() do
    local closed = game:observe().closed
    local cell = closed[math.random(#closed)]
    game:open(cell.row, cell.col)
  end
end

---@type Referee
return {
  -- What a bot may do: it calls game:open(row, col).
  moves = {
    open = function(row, col)
      if not pcall(board().cell, board(), row, col) then
        refuse("open takes a row and a column of the board")
      end
      board():left(row, col)
    end,
  },

  -- What a bot may see: game:observe() returns a copy of this.
  observe = function()
    local closed = {}
    for row, col in board():closed() do
      closed[#closed + 1] = { row = row, col = col }
    end
    return { closed = closed, cols = board().cols, cells = board():cells() }
  end,

  -- How the game stands, which is asked after each move.
  result = function()
    local opened = 0
    for _, cell in ipairs(board():cells()) do
      if cell ~= board().CLOSED and cell <= board().BLANK then
        opened = opened + 1
      end
    end
    return { over = board():state() ~= "playing", won = board():state() == "won", score = opened }
  end,
}
