-- Sets a dozen positions that each teach an idea, to be cleared without a guess.
-- minebus: key P puzzles minesweeper

local Position = require("lib.position")
local hint = require("lib.hint")
local judge = require("lib.judge")
local lessons = require("lib.lessons")
local words = require("lib.words")

local board = device("minesweeper")

---@class Attempt
---@field number integer of the lesson
---@field position? Situation before the player's next move; nil while the puzzle is being set up
---@field outcome? string once it is solved or failed
---@field colour? Colour of the outcome

local attempt ---@type Attempt? nil outside the puzzles
local usual ---@type {rows: integer, cols: integer, mines: integer, mode: Mode} the game to go back to
local loading = 0 -- how many puzzles are queued and not yet on the board
local warned = false -- that the puzzles would end the game under way

store.solved = store.solved or {} -- by title

---@param number integer
local function set_up(number)
  attempt = { number = (number - 1) % #lessons + 1 }
  local mines, start_row, start_col = {}, 0, 0
  for row, text in ipairs(lessons[attempt.number].layout) do
    mines[row] = text:gsub("o", ".")
    if text:find("o") then
      start_row, start_col = row - 1, text:find("o") - 1
    end
  end
  -- A companion's events are queued, so the board changes only after this function has returned.
  board:clear_marks()
  loading = loading + 1
  board:load(mines)
  board:left(start_row, start_col)
end

---@return integer solved how many are
---@return integer first the first that is not, or 1
local function progress()
  local solved, first = 0, 1
  for number = #lessons, 1, -1 do
    if store.solved[lessons[number].title] then
      solved = solved + 1
    else
      first = number
    end
  end
  return solved, first
end

local function enter()
  usual = { rows = board.rows, cols = board.cols, mines = board.mines, mode = board.mode }
  ---@cast attempt -nil
  bind("]", "next", function() set_up(attempt.number + 1) end)
  bind("[", "previous", function() set_up(attempt.number - 1) end)
  local _, first = progress()
  set_up(first)
end

local function stop()
  attempt = nil
  board:clear_marks()
  bind("]") -- without a function, this frees the key
  bind("[")
end

local function leave()
  stop()
  if usual.mode == "course" then
    board:resize(usual.rows, usual.cols, usual.mines)
  else
    board:new_game(usual.rows, usual.cols, usual.mines, usual.mode)
  end
end

local function toggle()
  if timeline:viewing() then
    notify("puzzles are for playing, not for the viewer")
  elseif attempt then
    leave()
  elseif not warned and board:state() == "playing" and not Position.of(board):untouched() then
    warned = true
    notify("P again gives up this game for the puzzles")
  else
    enter()
  end
end

-- A click is judged by what could be known before it, so luck does not help.
---@param row integer
---@param col integer
local function judge_click(row, col)
  ---@cast attempt -nil
  local finding = judge.click(attempt.position, row, col)
  if finding then
    local risked_row, risked_col = attempt.position:where(finding.cell)
    hint.mark(board, risked_row, risked_col, "X", "red")
    local luck = board:state() == "lost" and "That cell was not proven safe." or "Lucky, but that was a guess."
    attempt.outcome, attempt.colour = luck .. " Press r to try again.", "orange"
  elseif board:state() == "won" then
    store.solved[lessons[attempt.number].title] = true
    attempt.outcome = progress() == #lessons and "Solved, and so are all the others!" or "Solved! Press ] for the next."
    attempt.colour = "green"
  end
end

on("input", function(event)
  warned = false
  if loading > 0 then -- until the last of them is loaded, events are for boards that have been paged past
    loading = loading - (event.verb == "load" and 1 or 0)
    return
  end
  if not attempt or event.device ~= "minesweeper" then
    return
  end
  if not attempt.position then -- the setting up ends with its one click
    attempt.position = event.verb == "left" and Position.of(board) or nil
  elseif event.verb == "reset" or event.verb == "retry" then
    set_up(attempt.number)
  elseif event.verb == "left" or event.verb == "right" then
    if event.verb == "left" and not attempt.outcome then
      judge_click(event.args[1], event.args[2])
    end
    attempt.position = Position.of(board)
  else -- the player has chosen another game
    stop()
  end
end)

on("jump", function()
  loading = 0 -- a jump drops what was queued
  if attempt then
    board:clear_marks()
    attempt.outcome, attempt.colour = "A puzzle is solved in one go. Press r to try again.", "orange"
  end
end)

on("draw", function(panel)
  if not attempt then
    return
  end
  local lesson = lessons[attempt.number]
  local y = words.paragraph(panel, 0, string.format("Puzzle %d of %d", attempt.number, #lessons), { dim = true })
  y = words.paragraph(panel, y, lesson.title .. (store.solved[lesson.title] and " (solved)" or ""), { bold = true })
  y = words.paragraph(panel, y, lesson.teaches)
  y = words.paragraph(panel, y + 1, attempt.outcome or "Open every safe cell, without a guess.", attempt.colour)
  for i, line in ipairs({ progress() .. " solved", "] next   [ previous", "r again  P leave" }) do
    panel:text(0, y + i, line, { dim = true })
  end
end)

on("start", function()
  if not companion.summoned then
    toggle()
  end
end)
bind("P", "puzzles", toggle)
