-- Part IV: a click on an open number with that many flags around it opens its other neighbours.

local Checklist = require("lib.checklist")
local Grid = require("lib.grid")
local Steps = require("lib.steps")
local chords = require("lib.chords")
local display = require("lib.display")
local trials = require("lib.trials")

local CLOSED, BLANK, MINE = display.CLOSED, display.BLANK, display.MINE
local part = trials.part("Part IV")

local OPENS = "is on a number with that many flags around it, so it should open its other closed neighbours"

---Opens a chord's number, places flags and checks the chord, all as one trial.
---@param game TestGame
---@param chord Chord
---@param rule string
---@param ... integer[] the cells to flag
local function try(game, chord, rule, ...)
  local flags = { ... }
  trials.run(game, function()
    chords.arrange(game, chord, unpack(flags))
    game:check("left", chord.cell, rule)
  end)
end

---Tells whether a chord opens a safe cell, and undoes it.
---@param game TestGame
---@param chord Chord
---@return boolean? opens nil if the program fails
local function opens(game, chord)
  local before, opened = machine:snapshot(), false
  local ok = pcall(function()
    display.click(game.grid, "left", chord.cell)
    for _, cell in ipairs(chord.mines) do
      display.click(game.grid, "right", cell)
    end
    display.click(game.grid, "left", chord.cell)
  end)
  for _, cell in ipairs(chord.safe) do
    opened = opened or display.is_open(display.cell(game.grid, cell))
  end
  machine:restore(before)
  if ok then
    return opened
  end
end

---Tells whether some chord on the small board opens a safe cell.
---@return boolean
local function any_chord_opens()
  for game in trials.games(Grid.SMALL, 6) do
    for _, chord in ipairs(chords.find(game)) do
      if opens(game, chord) then
        return true
      end
    end
  end
  return false
end

---Plays chords until each kind of step has led to a cell to open. None floods, for that would hide a missed cell.
---@param grid TestGrid
---@param places string as for Steps.new
local function cover_steps(grid, places)
  local to_open, to_count = Steps.new(grid, places), Steps.new(grid, (places:gsub("wrap", "")))
  local anywhere, decoyed = places ~= "middle", Checklist.new(Grid.ZONES)
  for game in trials.games(grid, 60) do
    local right, played = game.right, {}
    ---@return boolean? played
    local function play(from)
      if played[from] == nil then
        local chord = (anywhere or grid:is_inland(from)) and not game:touches_blank(from) and chords.at(game, from)
        played[from] = chord and true or false
        if chord then
          try(game, chord, OPENS, chord.mines)
          local decoys = grid:wrapped(from)
          if #decoys > 0 and decoyed:tick(grid:zone(from)) then
            try(game, chord, OPENS .. "; flags on the far side of the board do not count", chord.mines, decoys)
          end
        end
      end
      return played[from]
    end
    to_open:offer(function(from, to)
      return right[from] < BLANK and right[to] < BLANK and game.state[to] == CLOSED and play(from)
    end)
    -- And to a flag to count. Any effect shows that it was counted, so these may flood.
    to_count:offer(function(from, to)
      if right[to] ~= MINE or right[from] >= BLANK or played[from] then
        return right[to] == MINE and played[from]
      end
      local chord = (anywhere or grid:is_inland(from)) and chords.at(game, from)
      if chord and opens(game, chord) == false then
        try(game, chord, OPENS, chord.mines)
      end
      return chord and true
    end)
    if to_open:done() and to_count:done() then
      return
    end
  end
end

local function check_directions()
  local grid = Grid.SMALL
  cover_steps(grid, "middle")
  -- Each number is tried, and each neighbour in turn is open already, which must not affect the others.
  local wanted = Checklist.new(Grid.HIGHEST_USUAL_NUMBER + Grid.DIRECTIONS)
  for game in trials.games(grid, 60, wanted) do
    for _, chord in ipairs(chords.find(game)) do
      if grid:is_inland(chord.cell) then
        if wanted:tick("number " .. math.min(#chord.mines, Grid.HIGHEST_USUAL_NUMBER)) then
          try(game, chord, OPENS, chord.mines)
        end
        for _, safe in ipairs(#chord.safe > 1 and chord.safe or {}) do
          if wanted:tick(safe - chord.cell) then
            trials.run(game, function()
              game:arrange("left", safe)
              try(game, chord, OPENS, chord.mines)
            end)
          end
        end
      end
    end
  end
end

part("a chord opens its neighbours in all eight directions", 4, check_directions)

part("chords on the edges and in the corners", 4, function() cover_steps(Grid.SMALL, "edge corner wrap") end)

part("chords on the larger boards", 2, function()
  cover_steps(Grid.MEDIUM, "middle edge corner wrap")
  cover_steps(Grid.LARGE, "middle edge corner wrap")
end)

part("a chord that opens a blank floods", 2, function()
  local ways = Checklist.new(Grid.DIRECTIONS)
  for game in trials.games(Grid.SMALL, 10, ways) do
    for _, chord in ipairs(chords.find(game, true)) do
      local new, fair = false, true
      for _, safe in ipairs(chord.safe) do
        fair = fair and game:agrees_on((game:area(safe))) -- Part I marks misplaced blanks.
      end
      for _, safe in ipairs(fair and chord.safe or {}) do
        new = new or game.right[safe] == BLANK and ways:tick(safe - chord.cell)
      end
      if new then
        try(game, chord, OPENS .. ", and flood from any blank among them", chord.mines)
      end
    end
  end
end)

---Checks that chords with a wrong number of flags do nothing, in a program whose chords can do something.
---@param choices fun(chord: Chord): integer[][] the sets of flags to try
local function check_refusals(choices)
  local rule = "is on a %d, and the flags around it number %d, so it should do nothing"
  for _, grid in ipairs(Grid.SIZES) do
    local kinds = Checklist.new(math.huge)
    for game in trials.games(grid, grid == Grid.SMALL and 6 or 1) do
      for _, chord in ipairs(chords.find(game)) do
        for _, flags in ipairs(kinds:tick(grid:zone(chord.cell) * 10 + #chord.mines) and choices(chord) or {}) do
          trials.run(game, function()
            chords.arrange(game, chord, flags)
            game:check("left", chord.cell, rule:format(#chord.mines, #flags))
          end)
        end
      end
    end
  end
  if not any_chord_opens() then
    fail("this could not be tested: a click on a number does nothing even with the right number of flags")
  end
end

part("a chord with too few flags does nothing", 2.5, function()
  check_refusals(function(chord)
    return #chord.mines == 1 and { {} } or { {}, { unpack(chord.mines, 2) } }
  end)
end)

part("a chord with too many flags does nothing", 2.5, function()
  check_refusals(function(chord)
    local first, last = chord.safe[1], chord.safe[#chord.safe]
    return first == last and {} or { { first, unpack(chord.mines) }, { last, unpack(chord.mines) } }
  end)
end)

local STOPS = "has the right number of flags, but not on the mines, so it should open its neighbours row by row "
  .. "as far as the first mine, which explodes"

---Plays chords with a wrong flag until the mine has been in every direction.
---@param grid TestGrid
---@param count integer the most boards to deal
local function misplace_flags(grid, count)
  local checklist = Checklist.new(Grid.DIRECTIONS + 1)
  for game in trials.games(grid, count, checklist) do
    for _, chord in ipairs(chords.find(game)) do
      -- Only a number with all eight neighbours closed shows the order in full.
      local mines, safe = chord.mines, chord.safe
      if #mines + #safe == Grid.DIRECTIONS and #safe >= 4 then
        if #mines == 1 and checklist:tick(mines[1] - chord.cell) then
          try(game, chord, STOPS, { safe[1] })
          try(game, chord, STOPS, { safe[#safe] })
        elseif #mines > 1 and checklist:tick("several mines") then
          try(game, chord, STOPS, { unpack(mines, 2) }, { safe[2] })
          try(game, chord, STOPS, { unpack(mines, 3) }, { safe[2], safe[3] })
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
