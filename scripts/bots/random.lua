-- Opens closed cells at random. It is the bot to beat first.

---@param board BotBoard
function play(board)
  while board:state() == "playing" do
    local row, col = math.random(board.rows) - 1, math.random(board.cols) - 1
    if board:cell(row, col) == board.CLOSED then
      board:left(row, col)
    end
  end
end
