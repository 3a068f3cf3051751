-- {name}: a Minesweeper bot. "minebus list bot simple" prints one that reasons for itself.

local solver = require("solver")

---Called once a game, with every cell closed.
---@param board BotBoard
function play(board)
  while not board:over() do
    local row, col = solver.analyse(board):safest()
    board:left(row, col)
  end
end
