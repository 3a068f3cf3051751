-- Part V: the status line. A move that goes wrong on the display blocks the test that needs it.

local Grid = require("lib.grid")
local chords = require("lib.chords")
local dealer = require("lib.dealer")
local display = require("lib.display")
local floods = require("lib.floods")
local opening = require("lib.opening")
local output = require("lib.output")
local probe = require("lib.probe")
local status = require("lib.status")
local trials = require("lib.trials")

local part = trials.part("Part V")

---Makes a move, and returns what is wrong with the status after it, if anything.
---@param game TestGame
---@param button MouseButton
---@param cell integer
---@return string? problem
---@return boolean made false if the move itself went wrong
local function problem_after(game, button, cell)
  local mark, open, flags = output.mark(), display.counts()
  if not game:attempt(button, cell) then
    return nil, false
  end
  local when = ("after a %s click at %s"):format(button, game.grid:describe(cell))
  return status.problem(output.since(mark), when, open, flags), true
end

---Plays moves as a trial, and checks the status after each.
---@param game TestGame
---@param moves [MouseButton, integer][]
local function follow(game, moves)
  trials.run(game, function()
    for _, move in ipairs(moves) do
      if game.over then
        return
      end
      local problem, made = problem_after(game, move[1], move[2])
      if not made then
        fail(("this could not be tested: a %s click at %s goes wrong (parts II to IV)")
          :format(move[1], game.grid:describe(move[2])))
      elseif problem then
        fail(problem)
      end
    end
  end)
end

---Checks the status for a number and for a flag, with clicks that change nothing in between.
---@param game TestGame
local function follow_clicks(game)
  local numbers, mine = game:numbers(), game.layout.mines[1]
  local one, other = numbers[1], numbers[#numbers]
  if #numbers >= 2 then
    follow(game, { { "left", one }, { "left", other }, { "left", one }, { "right", one }, { "right", mine } })
    follow(game, { { "right", mine }, { "right", one }, { "right", mine }, { "left", one }, { "left", other } })
    follow(game, { { "right", one }, { "right", one }, { "left", one } })
  end
end

---@param seen Opening
---@param when string
local function expect_zeros(seen, when)
  local open, flags = output.status(seen.said)
  if open ~= 0 or flags ~= 0 then
    fail(status.complaint(seen.said, when, 0, 0))
  end
end

test("the status is printed when the board closes", { points = 1, group = "Part V" }, function()
  expect_zeros(opening.power_on(), "after closing the board")
end)

part("the status follows clicks and flags", 1.5, function()
  for _, grid in ipairs(Grid.SIZES) do
    for game in trials.games(grid, grid == Grid.SMALL and 2 or 1) do
      follow_clicks(game)
    end
  end
  for game in trials.games(Grid.SMALL, 1) do
    local flags = {}
    for cell = 1, game.grid.size do
      flags[cell] = { "right", cell }
    end
    follow(game, flags)
  end
end)

part("the status follows floods and chords", 1.5, function()
  for _, grid in ipairs(Grid.SIZES) do
    for game in trials.games(grid, grid == Grid.SMALL and 4 or 1) do
      local number = game:numbers()[1]
      if number then
        follow(game, { { "left", number } })
        follow(game, { { "right", number } })
      end

      local found, moves = floods.find(game), {}
      for _, flood in ipairs(found) do
        moves[#moves + 1] = { "left", flood[1] }
        moves[#moves + 1] = { "left", flood[1] }
      end
      if #found > 0 and #found[1] > 1 then
        local first, last = found[1][1], found[1][#found[1]]
        follow(game, moves)
        follow(game, { { "right", last }, { "left", first } })
        follow(game, { { "left", last }, { "left", first } })
      end

      for _, flooding in ipairs({ false, true }) do
        local chord = chords.find(game, flooding)[1]
        if chord then
          moves = { { "left", chord.cell }, { "left", chord.safe[#chord.safe] } }
          for _, mine in ipairs(chord.mines) do
            moves[#moves + 1] = { "right", mine }
          end
          moves[#moves + 1] = { "left", chord.cell }
          moves[#moves + 1] = { "left", chord.cell }
          follow(game, moves)
        end
      end
    end
  end
end)

part("the counts start from zero after Reset and a new size", 1, function()
  local restarts = {
    { "Reset", Grid.SMALL, function(_) return opening.reset() end },
    { "a new size", Grid.MEDIUM, opening.resize },
  }
  for _, restart in ipairs(restarts) do
    local name, grid, start = restart[1], restart[2], restart[3]
    local game = trials.game(assert(dealer.first(Grid.SMALL, probe.read)))
    game:attempt("left", game:numbers()[1] or 1)
    game:attempt("right", game.layout.mines[1])

    local layout = probe.read(grid, start(grid))
    if layout.key == game.layout.key then
      fail("this could not be tested: " .. name .. " gives no new board (part II)")
    end
    expect_zeros(layout.opening, "after " .. name)
    follow_clicks(trials.game(layout))
  end
end)
