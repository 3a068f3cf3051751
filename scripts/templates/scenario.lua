-- {name}: tests for a program. Each gets a fresh machine, and starts when the program first wants input.

-- minebus: program minesweeper_game

test("it waits for Enter", { points = 2 }, function()
  expect(console:output()):to_contain("Enter")
  expect(console:reading(), "reading"):to_be_true()
end)

test("a flag shields its cell", { points = 5 }, function()
  local board = device("minesweeper")
  console:send("\n")
  board:right(0, 0)
  board:left(0, 0)
  expect(board:cell(0, 0)):to_equal(board.FLAG)
end)
