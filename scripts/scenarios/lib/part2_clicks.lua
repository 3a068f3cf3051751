-- Part II: single clicks. Nothing here opens a blank, so a broken flood costs nothing.

local Checklist = require("lib.checklist")
local Grid = require("lib.grid")
local chords = require("lib.chords")
local dealer = require("lib.dealer")
local display = require("lib.display")
local probe = require("lib.probe")
local trials = require("lib.trials")

local board = device("minesweeper")
local CLOSED, BLANK, MINE = display.CLOSED, display.BLANK, display.MINE
local part = trials.part("Part II")

---Runs a trial on a board of each size.
---@param moves fun(game: TestGame)
local function at_each_size(moves)
  for _, grid in ipairs(Grid.SIZES) do
    for game in trials.games(grid, grid == Grid.SMALL and 2 or 1) do
      trials.run(game, function() moves(game) end)
    end
  end
end

---Runs a trial on closed cells of every kind: in each corner, on each edge, over mines, numbers and blanks.
---@param moves fun(game: TestGame, cell: integer)
local function on_all_kinds_of_cell(moves)
  for _, grid in ipairs(Grid.SIZES) do
    for game in trials.games(grid, 1) do
      local cells = grid:landmarks()
      cells[#cells + 1] = game.layout.mines[1]
      cells[#cells + 1] = game:numbers()[1]
      cells[#cells + 1] = display.find(game.right, BLANK)[1]
      for _, cell in ipairs(cells) do
        if game.state[cell] == CLOSED then
          trials.run(game, function() moves(game, cell) end)
        end
      end
    end
  end
end

part("a left click opens a number", 5, function()
  for _, grid in ipairs(Grid.SIZES) do
    -- Each zone is tried, and on the small board each number that is not rare.
    local highest = grid == Grid.SMALL and Grid.HIGHEST_USUAL_NUMBER or 0
    local wanted, first = Checklist.new(Grid.ZONES + highest), true
    for layout in dealer.boards(grid, grid == Grid.SMALL and 30 or 12, probe.read) do
      local game = trials.game(layout)
      trials.run(game, function()
        for _, cell in ipairs(game:numbers()) do
          local number = game.right[cell]
          local new = number <= highest and wanted:tick("number " .. number)
          new = wanted:tick(grid:zone(cell)) or new or number > Grid.HIGHEST_USUAL_NUMBER
          if (new or first) and game.hidden > 1 then
            game:check("left", cell, "should open that number and nothing else")
          end
        end
      end)
      first = false
      if wanted:done() then
        break
      end
    end
  end
end)

local LOSS = "hit a mine, so it should show that one exploded (13) and all the other mines (10)"

part("a left click on a mine shows all the mines", 4, function()
  for _, grid in ipairs(Grid.SIZES) do
    -- The loop that shows the mines is most likely to miss the first cell or the last.
    local corners = Checklist.new(4)
    local zones = Checklist.new(Grid.ZONES)
    for game in trials.games(grid, grid == Grid.SMALL and 40 or 8, corners) do
      local mines = game.layout.mines
      for i, mine in ipairs(mines) do
        local zone = grid:zone(mine)
        if zones:tick(zone) then
          trials.run(game, function() game:check("left", mine, LOSS) end)
          trials.run(game, function() game:check("left", mines[i % #mines + 1], LOSS) end)
          if #grid.around[mine] == 3 then
            corners:tick(zone)
          end
        end
      end
    end
  end
  at_each_size(function(game)
    local numbers, mines = game:numbers(), game.layout.mines
    if #numbers >= 2 and #mines >= 2 then
      game:attempt("left", numbers[1])
      game:attempt("right", numbers[2])
      game:attempt("right", mines[1])
      game:check("left", mines[#mines], LOSS)
    end
  end)
  -- Late in a game, the registers and counters hold other values than at its start.
  for game in trials.games(Grid.SMALL, 2) do
    trials.run(game, function()
      local numbers = game:numbers()
      for i = 2, #numbers do
        game:arrange("left", numbers[i])
      end
      game:check("left", game.layout.mines[#game.layout.mines], LOSS)
    end)
  end
end)

part("after a loss clicks do nothing", 1, function()
  at_each_size(function(game)
    local numbers, mines = game:numbers(), game.layout.mines
    if #numbers < 3 then
      game.spoilt = "the board has too few numbers"
      return
    end
    local chord = chords.find(game)[1] or chords.find(game, true)[1]
    local fatal, other = mines[1], mines[#mines]
    local moves = { { "left", numbers[1] }, { "right", numbers[2] }, { "right", numbers[3] } }
    if chord and game:attempt("left", chord.cell) then
      for _, mine in ipairs(chord.mines) do
        game:attempt("right", mine)
      end
      moves[#moves + 1] = { "left", chord.cell }
    end
    for _, mine in ipairs(mines) do
      if game.state[mine] == CLOSED and mine ~= other then
        fatal = mine
      end
    end
    moves[#moves + 1], moves[#moves + 2] = { "left", other }, { "right", other }
    game:attempt("right", numbers[3])
    game:arrange("left", fatal)
    for _, move in ipairs(game.spoilt and {} or moves) do
      -- A program that has stopped listening does nothing too. The test of Reset marks that.
      local taken = pcall(display.click, game.grid, move[1], move[2])
      expect(board, ("the game is lost, so a %s click at %s should do nothing")
        :format(move[1], game.grid:describe(move[2]))):to_show(game.picture)
      if not taken then
        break
      end
    end
  end)
end)

part("a right click flags a closed cell", 4, function()
  local rule = "should put a flag (12) on that cell"
  on_all_kinds_of_cell(function(game, cell) game:check("right", cell, rule) end)
  at_each_size(function(game)
    for _, cell in ipairs(game.grid:landmarks()) do
      if game.state[cell] == CLOSED then
        game:check("right", cell, rule)
      end
    end
  end)
  for game in trials.games(Grid.SMALL, 1) do
    trials.run(game, function()
      for _, cell in ipairs(game:numbers()) do
        game:check("right", cell, rule .. ", however many flags there are already")
      end
    end)
  end
end)

part("a right click on an open cell does nothing", 1, function()
  local rule = "should do nothing, because that cell is open"
  at_each_size(function(game)
    local numbers, blank = game:numbers(), display.find(game.right, BLANK)[1]
    for i = 1, #numbers, 4 do
      game:arrange("left", numbers[i])
      game:check("right", numbers[i], rule)
    end
    if blank and game.grid == Grid.SMALL and not game.spoilt and game:attempt("left", blank) then
      game:check("right", blank, rule)
    end
  end)
end)

part("a right click removes a flag", 5, function()
  on_all_kinds_of_cell(function(game, cell)
    local could_open = game:is_number(cell) and probe.peek(game.grid, cell) == game.right[cell]
    for _ = 1, 2 do
      game:arrange("right", cell)
      game:check("right", cell, "should take the flag off and leave the cell closed (0)")
    end
    if could_open and not game.spoilt and probe.peek(game.grid, cell) ~= game.right[cell] then
      game:check("left", cell, "should open that number, now that its flag is off")
    end
  end)
end)

part("a left click on a flag does nothing", 5, function()
  local rule = "should do nothing, because that cell has a flag"
  on_all_kinds_of_cell(function(game, cell)
    game:arrange("right", cell)
    game:check("left", cell, rule)
    -- A flagged number must not be taken for an open one, even with all its mines flagged.
    if game:is_number(cell) then
      for _, neighbour in ipairs(game:around(cell, CLOSED)) do
        if game.right[neighbour] == MINE then
          game:arrange("right", neighbour)
        end
      end
      game:check("left", cell, rule)
    end
  end)
end)
