-- Part V: the win. It may come with the last safe cell, with flags on just the mines, or wait for both.

local Checklist = require("lib.checklist")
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

local board = device("minesweeper")
local CLOSED, BLANK, MINE, FLAG = display.CLOSED, display.BLANK, display.MINE, display.FLAG

-- This board is too full of mines to have blanks, so it can be won without a flood.
local CROWDED = Grid.new(8, 8, 30)

---@class TestGame
---@field flag? integer the byte that this program shows for a flag
---@field status_works? boolean

---A way to win: it makes its moves through play, which skips those that are not needed.
---@alias Plan fun(game: TestGame, play: fun(button: MouseButton, cells: integer[], chord?: boolean))

---@param game TestGame
---@return integer[]
local function safe_cells(game)
  local cells = {}
  for cell, byte in ipairs(game.right) do
    if byte ~= MINE then
      cells[#cells + 1] = cell
    end
  end
  return cells
end

---@type Plan
local function ending_on_a_number(game, play)
  play("left", display.find(game.right, BLANK))
  play("left", safe_cells(game))
end

---@type Plan
local function ending_on_a_flood(game, play)
  play("left", game:numbers())
  play("left", safe_cells(game))
end

---@type Plan
local function flags_first(game, play)
  play("right", game.layout.mines)
  ending_on_a_number(game, play)
end

---@type Plan
local function ending_on_a_chord(game, play)
  for _, chord in ipairs(chords.find(game)) do
    local undo, last = game:save(), chord.safe[1]
    local others = safe_cells(game)
    for i = #others, 1, -1 do
      if others[i] == last then
        table.remove(others, i)
      end
    end
    -- No flood may open the last cell. The chord is rehearsed, because a broken one has cost its marks in part IV.
    local works = not game:touches_blank(last) and pcall(function()
      for i = 2, #chord.safe do
        game:arrange("left", chord.safe[i])
      end
      chords.arrange(game, chord, chord.mines)
    end) and not game.spoilt and game:attempt("left", chord.cell)
    undo()
    if works then
      play("left", others)
      play("right", chord.mines)
      play("left", { chord.cell }, true)
      break
    end
  end
  ending_on_a_number(game, play)
end

---Says what is wrong with the move that announced a win.
---@param game TestGame
---@param said string
---@param when string
---@param by_flags boolean whether the player has flagged every mine
---@return string?
local function problem_with_win(game, said, when, by_flags)
  local cells = board:cells()
  for cell, byte in ipairs(cells) do
    if game.right[cell] ~= MINE and not by_flags and (byte == CLOSED or byte == FLAG) then
      return ("%s the program announced a win, but %s is safe and not open"):format(when, game.grid:describe(cell))
    elseif game.right[cell] == MINE and byte ~= CLOSED and byte ~= FLAG and byte ~= game.flag then
      return ("%s the game is won, so the mine at %s should be flagged or closed")
        :format(when, game.grid:describe(cell))
    end
  end
  -- A status line that is missing or wrong everywhere has cost its marks already.
  if game.status_works then
    return status.problem(said, when, -1, -1)
  end
end

---Plays a game to its end, and says what went wrong, if anything.
---@param game TestGame
---@param plan Plan
---@return string?
local function problem_winning(game, plan)
  local problem, won
  local unflagged = Checklist.new(#game.layout.mines)
  local function play(button, cells, chord)
    for _, cell in ipairs(cells) do
      if not problem and not won and (chord or display.cell(game.grid, cell) == CLOSED) then
        local mark = output.mark()
        local ok, failure = pcall(display.click, game.grid, button, cell)
        local said = output.since(mark)
        if button == "right" then
          unflagged:tick(cell)
        end
        won = output.says_win(said)
        if won or not ok then
          local when = ("after a %s click at %s"):format(button, game.grid:describe(cell))
          problem = not ok and when .. ": " .. tostring(failure)
            or problem_with_win(game, said, when, unflagged:done())
        end
      end
    end
  end
  plan(game, play)
  play("right", game.layout.mines)
  if not problem and not won then
    return ('every safe cell of the %s board was clicked and every mine flagged, but "You Win!!!" was not printed')
      :format(game.grid.name)
  end
  return problem
end

---Notes what a flag looks like in this program, and whether its status line follows one.
---@param game TestGame
---@return TestGame
local function calibrated(game)
  local undo, mark, open = game:save(), output.mark(), display.counts()
  if pcall(display.click, game.grid, "right", game.layout.mines[1]) then
    game.flag = display.cell(game.grid, game.layout.mines[1])
    game.status_works = game.flag == FLAG and not status.problem(output.since(mark), "", open, 0)
  end
  undo()
  return game
end

---Returns a game with the right number of mines, or failing that any small game.
---@param grid TestGrid
---@return TestGame?
local function winnable(grid)
  for game in trials.games(grid, 12) do
    if game.layout.count_ok then
      return calibrated(game)
    end
  end
  return grid == Grid.SMALL and calibrated(trials.game(assert(dealer.first(grid, probe.read)))) or nil
end

---Returns a game without blanks, if the program can make one.
---@return TestGame?
local function without_blanks()
  for layout in dealer.fresh_boards(CROWDED, 30, probe.read) do
    if #display.find(layout.right, BLANK) + #display.find(layout.shown, BLANK) == 0 then
      return calibrated(trials.game(layout))
    end
  end
end

---Wins a game or fails the test. If floods or numbers may be to blame, it plays a game without blanks instead.
---@param game TestGame
---@param plan Plan
---@param anyhow? boolean whether any win will do, since another test marks the winning itself
---@return TestGame won
local function win(game, plan, anyhow)
  local problem = problem_winning(game, plan)
  if problem and (anyhow or not (game.layout.numbers_ok and floods.work())) then
    local now, other = machine:snapshot(), without_blanks()
    if other then
      game, problem = other, problem_winning(other, plan)
    else
      machine:restore(now)
    end
  end
  if problem then
    fail(problem)
  end
  return game
end

test("opening every safe cell wins", { points = 2, group = "Part V" }, function()
  for _, plan in ipairs({ ending_on_a_number, ending_on_a_flood, flags_first, ending_on_a_chord }) do
    for _ = 1, 2 do -- Not every board can end in every way.
      win(assert(winnable(Grid.SMALL)), plan)
    end
  end
  for _, grid in ipairs({ Grid.MEDIUM, Grid.LARGE }) do
    local game = winnable(grid)
    if game then
      win(game, ending_on_a_number)
    end
  end
end)

---@param mark integer
---@param when string
local function expect_no_win(mark, when)
  if output.says_win(output.since(mark)) then
    fail("the program announced a win " .. when)
  end
end

---Plays towards a win, and hits a mine at each number of safe cells left that is still on the list.
---@param game TestGame
---@param left Checklist
---@return boolean played false if a flood went wrong
local function lose_near_the_end(game, left)
  for _, flood in ipairs(floods.find(game)) do
    if not game:attempt("left", flood[1]) then
      return false
    end
  end
  local mine = game.layout.mines[1]
  for _, cell in ipairs(game:numbers()) do
    if game.hidden <= game.grid.mines + 1 and left:tick(game.hidden) then
      local before, mark = machine:snapshot(), output.mark()
      pcall(display.click, game.grid, "left", mine)
      expect_no_win(mark, ("after a left click on the mine at %s, with %d safe cells closed: do mines count as open?")
        :format(game.grid:describe(mine), game.hidden))
      machine:restore(before)
    end
    if game.hidden > 1 then
      game:attempt("left", cell)
    end
  end
  local last, mark = game:numbers()[1], output.mark()
  if last then
    for _, cell in ipairs({ last, unpack(game.layout.mines) }) do
      pcall(display.click, game.grid, "right", cell)
      expect_no_win(mark, ("after a right click at %s, though the safe cell at %s has a flag and is not open")
        :format(game.grid:describe(cell), game.grid:describe(last)))
    end
  end
  return true
end

test("neither a loss nor wrong flags win", { points = 1, group = "Part V" }, function()
  win(assert(winnable(Grid.SMALL)), ending_on_a_number, true)

  local game = assert(winnable(Grid.SMALL))
  local mines, numbers, mark = game.layout.mines, game:numbers(), output.mark()
  local undo = game:save()
  for i = 1, math.min(#mines, #numbers) do
    game:attempt("right", numbers[i])
  end
  expect_no_win(mark, "when flags were put on safe cells")
  undo()
  if numbers[1] and game:attempt("right", numbers[1]) then
    for _, mine in ipairs(mines) do
      pcall(display.click, game.grid, "right", mine)
    end
    expect_no_win(mark, "when a safe cell had a flag as well as the mines")
  end

  -- Mines that count as open complete the board when just as many safe cells are left: one, all, or all but one.
  local left, broken = Checklist.new(Grid.SMALL.mines + 1), 0
  for other in trials.games(Grid.SMALL, 12, left) do
    local played = lose_near_the_end(other, left)
    broken = played and broken or broken + 1
    if broken == 2 then
      break -- Floods that hang would use up the test's limit of instructions.
    end
  end
end)

test("the status and the win have the assignment's wording", { points = 1, group = "Part V" }, function()
  local game = assert(winnable(Grid.SMALL))
  local mark = output.mark()
  problem_winning(game, ending_on_a_number)
  local said = output.since(mark)
  if not output.status_is_worded(game.layout.opening.said .. said) then
    fail('the status should read like "Number of Open Cells: 75 Number of Flags: 1", but the program printed '
      .. output.quote(said))
  elseif output.says_win(said) and not output.win_is_worded(said) then
    fail('a win should print "You Win!!!", but the program printed ' .. output.quote(said))
  end
end)

test("after a win only Reset and a new size do anything", { points = 1, group = "Part V" }, function()
  local game = win(assert(winnable(Grid.SMALL)), ending_on_a_number, true)
  local won, after_win = board:cells(), machine:snapshot()
  for _, button in ipairs({ "left", "right", "left" }) do
    local mine = game.layout.mines[1]
    local taken = pcall(display.click, game.grid, button, mine)
    expect(board, ("the game is won, so a %s click at %s should do nothing"):format(button, game.grid:describe(mine)))
      :to_show(won)
    if not taken then
      break
    end
  end

  machine:restore(after_win)
  if not pcall(opening.reset) or table.concat(board:cells(), " ") == table.concat(won, " ") then
    fail("after a win Reset should start a new game, but it did not")
  end

  machine:restore(after_win)
  local ok, layout = pcall(function() return probe.read(game.grid, opening.reset()) end)
  if not (ok and layout.count_ok and layout.numbers_ok) then
    fail("a second game could not be tested: Reset gives no proper board (part II)")
  end
  local problem = problem_winning(calibrated(trials.game(layout)), ending_on_a_number)
  if problem then
    fail("in a second game, after a win and Reset: " .. problem)
  end
end)
