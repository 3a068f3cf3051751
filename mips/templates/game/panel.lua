-- A companion: it looks on, and draws the score beside the game. Its store lasts from run to run.

on("frame", function()
  store.best = math.max(store.best or 0, machine:read32("score"))
end)

on("draw", function(panel)
  local steps = machine:read32("steps")
  panel:text(0, 0, "Coins " .. machine:read32("score"))
  panel:text(0, 1, "Steps " .. steps)
  panel:text(0, 2, "Best  " .. (store.best or 0))
  panel:text(0, 4, steps > 0 and "Arrows move" or "Game over")
  panel:text(0, 5, "Space restarts")
end)
