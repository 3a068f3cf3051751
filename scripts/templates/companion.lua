-- {name}: a companion that marks the last click and counts the clicks.
-- Save it while the game runs, and it is loaded again.

local board = device("minesweeper")
local clicks = 0

on("input", function(event)
  if event.verb == "left" then
    clicks = clicks + 1
    board:clear_marks()
    board:mark(event.args[1], event.args[2], "", "yellow")
  end
end)

on("draw", function(panel)
  panel:text(0, 0, "clicks " .. clicks)
end)

bind("z", "reset", function()
  clicks = 0
  notify("Counting from 0 again")
end)
