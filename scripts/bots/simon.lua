-- Plays Simon: watches the lights, remembers them, and presses the same colours.
--
--   minebus bot simon --program simon

---@param game Game
function play(game)
  while not game:over() do
    local remembered = game:observe().flashes -- They are gone after the first press.
    for _, colour in ipairs(remembered) do
      game:press(colour)
    end
  end
end
