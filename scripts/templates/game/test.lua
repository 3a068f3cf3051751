-- minebus: program main.lua
-- Checks the game without a screen. In this folder: minebus script test.lua

local pad, screen, game = device("pad"), device("screen"), device("lua")

-- The clock waits for the first key.
local start = game:observe()
machine:run_for(1)
expect(game:observe().frames_left, "the time before a key"):to_equal(start.frames_left)
expect(screen:text()):to_contain("Press an arrow key")

-- The hero walks, and stops at the edge.
pad:hold("left")
machine:run_for(2)
pad:release("left")
expect(game:observe().hero.x, "the hero's x"):to_equal(0)

-- The game ends when the time is up.
machine:run_for(20)
expect(game:result().over, "the game is over"):to_be_true()

print("All checks passed.")
