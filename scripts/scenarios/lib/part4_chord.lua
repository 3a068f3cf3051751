-- Part IV: a click on an open number with that many flags around it opens its other neighbours.

local Checklist = require("lib.checklist")
local Grid = require("lib.grid")
local Steps = require("lib.steps")
local chords = require("lib.chords")
local directions = require("lib.directions")
local display = require("lib.display")
local trials = require("lib.trials")

local board = device("minesweeper")
local CLOSED, BLANK, MINE = display.CLOSED, display.BLANK, display.MINE
local part = trials.part("Part IV")

local OPENS = "is on a number with that many flags around it, so it should open its other closed neighbours"

---Returns the display after some clicks, as text, and undoes them. All failures look alike.
---@param clicks fun()
---@return string
local function outcome(clicks)
  local before = machine:snapshot()
  local result = pcall(clicks) and table.concat(board:cells(), " ") or "failed"
  machine:restore(before)
  return result
end

---Checks a chord. It is also right if it does just what the program's own clicks on those cells do,
---because a fault in them has cost its marks in part II or III. So has a direction that floods leave out too.
---@param game TestGame
---@param cell integer
---@param rule string
local function check_chord(game, cell, rule)
  if game.spoilt or game:attempt("left", cell) then
    return
  end
  local as_chord = outcome(function() display.click(game.grid, "left", cell) end)
  local function one_by_one(neighbours)
    return outcome(function()
      for _, neighbour in ipairs(neighbours) do
        if display.cell(game.grid, neighbour) == CLOSED then
          display.click(game.grid, "left", neighbour)
        end
        if game.right[neighbour] == MINE then
          break
        end
      end
    end)
  end
  local closed, reached = game:around(cell, CLOSED), {}
  if as_chord == one_by_one(closed) then
    return
  end
  for _, neighbour in ipairs(closed) do
    if not directions.never_taken(game.grid, cell, neighbour) then
      reached[#reached + 1] = neighbour
    end
  end
  if as_chord ~= one_by_one(reached) then
    game:check("left", cell, rule)
  end
end

---Plays chords until each kind of step has led to a cell to open. None floods, for that would hide a missed cell.
---@param grid TestGrid
---@param count integer the most boards to deal
---@param places string as for Steps.new
local function cover_steps(grid, count, places)
  local steps = Steps.new(grid, places)
  for game in trials.games(grid, count, steps) do
    local right, played = game.right, {}
    steps:offer(function(from, to)
      if right[from] >= BLANK or right[to] >= BLANK or game.state[to] ~= CLOSED then
        return false
      elseif played[from] == nil then
        local chord = not game:touches_blank(from) and chords.at(game, from)
        played[from] = chord and true or false
        if chord then
          trials.run(game, function()
            chords.arrange(game, chord, chord.mines)
            check_chord(game, from, OPENS)
          end)
          local decoys = grid:wrapped(from)
          if #decoys > 0 then
            trials.run(game, function()
              chords.arrange(game, chord, chord.mines, decoys)
              check_chord(game, from, OPENS .. "; flags on the far side of the board do not count")
            end)
          end
        end
      end
      return played[from]
    end)
  end
end

part("a chord opens its neighbours in all eight directions", 4, function()
  cover_steps(Grid.SMALL, 20, "middle")
  local numbers = Checklist.new(Grid.HIGHEST_USUAL_NUMBER)
  for game in trials.games(Grid.SMALL, 60, numbers) do
    for _, chord in ipairs(chords.find(game)) do
      if numbers:tick(math.min(#chord.mines, Grid.HIGHEST_USUAL_NUMBER)) then
        trials.run(game, function()
          chords.arrange(game, chord, chord.mines)
          check_chord(game, chord.cell, OPENS)
        end)
      end
    end
  end
  -- Each neighbour in turn is open already, which must not affect the others.
  local opened = Checklist.new(Grid.DIRECTIONS)
  for game in trials.games(Grid.SMALL, 10, opened) do
    for _, chord in ipairs(chords.find(game)) do
      for _, safe in ipairs(#chord.safe > 1 and chord.safe or {}) do
        if opened:tick(safe - chord.cell) then
          trials.run(game, function()
            game:arrange("left", safe)
            chords.arrange(game, chord, chord.mines)
            check_chord(game, chord.cell, OPENS)
          end)
        end
      end
    end
  end
end)

part("chords on the edges and in the corners", 4, function()
  cover_steps(Grid.SMALL, 60, "edge corner wrap")
end)

part("chords on the larger boards", 2, function()
  trials.preferring(Grid.MEDIUM, function(grid)
    for _, size in ipairs({ grid, Grid.LARGE }) do
      cover_steps(size, 60, "middle edge corner wrap")
    end
  end)
end)

part("a chord that opens a blank floods", 2, function()
  local ways = Checklist.new(Grid.DIRECTIONS)
  for game in trials.games(Grid.SMALL, 10, ways) do
    for _, chord in ipairs(chords.find(game, true)) do
      local new = false
      for _, safe in ipairs(chord.safe) do
        new = new or game.right[safe] == BLANK and ways:tick(safe - chord.cell)
      end
      if new then
        trials.run(game, function()
          chords.arrange(game, chord, chord.mines)
          check_chord(game, chord.cell, OPENS .. ", and flood from any blank among them")
        end)
      end
    end
  end
end)

---@param game TestGame
---@param chord Chord
---@return boolean
local function does_something(game, chord)
  local undo = game:save()
  chords.arrange(game, chord, chord.mines)
  local changed = outcome(function() display.click(game.grid, "left", chord.cell) end) ~= outcome(function() end)
  undo()
  return changed
end

---Checks that chords with a wrong number of flags do nothing, in a program whose chords can do something.
---@param rule string
---@param choices fun(chord: Chord): integer[][] the sets of flags to try
local function check_refusals(rule, choices)
  local chords_work = false
  for _, grid in ipairs(Grid.SIZES) do
    local kinds = Checklist.new(math.huge)
    for game in trials.games(grid, grid == Grid.SMALL and 6 or 1) do
      for _, chord in ipairs(chords.find(game)) do
        if kinds:tick(grid:zone(chord.cell) * 10 + #chord.mines) then
          for _, flags in ipairs(choices(chord)) do
            trials.run(game, function()
              chords.arrange(game, chord, flags)
              game:check("left", chord.cell, rule:format(#chord.mines, #flags))
            end)
          end
          chords_work = chords_work or does_something(game, chord)
        end
      end
    end
  end
  if not chords_work then
    fail("this could not be tested: a click on a number does nothing even with the right number of flags")
  end
end

local REFUSED = "is on a %d, and the flags around it number %d, so it should do nothing"

part("a chord with too few flags does nothing", 2.5, function()
  check_refusals(REFUSED, function(chord)
    return #chord.mines == 1 and { {} } or { {}, { unpack(chord.mines, 2) } }
  end)
end)

part("a chord with too many flags does nothing", 2.5, function()
  check_refusals(REFUSED, function(chord)
    local first, last = chord.safe[1], chord.safe[#chord.safe]
    return first == last and {} or { { first, unpack(chord.mines) }, { last, unpack(chord.mines) } }
  end)
  -- A flag counts wherever it is. One too many shows that without needing a mine there.
  for _, grid in ipairs(Grid.SIZES) do
    local steps = Steps.new(grid, grid == Grid.SMALL and "middle edge corner" or "middle edge")
    for game in trials.games(grid, 12, steps) do
      steps:offer(function(from, to)
        local chord = game.right[from] < BLANK and game.right[to] ~= MINE and game.state[to] == CLOSED
          and chords.at(game, from)
        if not chord or #chord.safe < 2 then
          return false
        end
        trials.run(game, function()
          chords.arrange(game, chord, chord.mines, { to })
          game:check("left", from, REFUSED:format(#chord.mines, #chord.mines + 1))
        end)
        return true
      end)
    end
  end
end)

---Plays chords with a wrong flag until the mine has been in every direction.
---@param grid TestGrid
---@param count integer the most boards to deal
local function misplace_flags(grid, count)
  local rule = "has the right number of flags, but not on the mines, so it should open its neighbours row by row "
    .. "as far as the first mine, which explodes"
  local checklist = Checklist.new(Grid.DIRECTIONS + 1)
  for game in trials.games(grid, count, checklist) do
    for _, chord in ipairs(chords.find(game)) do
      local function try(right_flags, wrong_flags)
        trials.run(game, function()
          chords.arrange(game, chord, right_flags, wrong_flags)
          check_chord(game, chord.cell, rule)
        end)
      end
      -- Only a number with all eight neighbours closed shows the order in full.
      local mines, safe = chord.mines, chord.safe
      if #mines + #safe == Grid.DIRECTIONS and #safe >= 4 then
        if #mines == 1 and checklist:tick(mines[1] - chord.cell) then
          try({}, { safe[1] })
          try({}, { safe[#safe] })
        elseif #mines > 1 and checklist:tick("several mines") then
          try({ unpack(mines, 2) }, { safe[2] })
          try({ unpack(mines, 3) }, { safe[2], safe[3] })
        end
      end
    end
  end
end

part("a chord with a wrong flag stops at the first mine", 3, function()
  misplace_flags(Grid.SMALL, 20)
  misplace_flags(Grid.MEDIUM, 4)
  misplace_flags(Grid.LARGE, 4)
end)
