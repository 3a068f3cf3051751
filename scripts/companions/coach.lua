-- Gives a hint, a verdict on a lost game, and in the viewer a review.
-- minebus: key i coach minesweeper

local Position = require("lib.position")
local hint = require("lib.hint")
local judge = require("lib.judge")
local review = require("lib.review")
local words = require("lib.words")

local board = device("minesweeper")
local message ---@type string? what the panel says about this position
local summary ---@type string? what it says about the game on show, in a review
local reports ---@type table<integer, Report>? once the review is done
local entries = {} ---@type Entry[]

local function clear()
  board:clear_marks()
  message = nil
end

-- While a game runs, only this asks the solver. So a win without hints counts.
local function give_hint()
  local position = Position.of(board)
  if position:untouched() then
    message = "Start anywhere. A corner is the likeliest cell to open an area."
    return
  end
  local possible, advice = pcall(hint.show, board, position) -- a student's program may show anything
  message = possible and advice or "No hint: no layout of mines fits these numbers."
end

---Marks the cell that was risked and, unless that was the best move, a better one.
---@param heading string
---@param finding Finding
local function show_finding(heading, finding)
  clear()
  if finding.kind ~= "guess" then
    hint.show(board, finding.position)
  end
  local row, col = finding.position:where(finding.cell)
  hint.mark(board, row, col, "X", "red")
  message = heading .. finding.text .. "."
end

-- A lost board no longer shows what the player knew, and the coach may not have been there. The recording has it.
local function give_verdict()
  local position, row, col
  review.each_click(function(before, click)
    if click.verb == "left" then
      position, row, col = before, click.args[1], click.args[2]
    end
  end, function()
    if not position or board:state() ~= "lost" then -- the next game may have begun
      return
    end
    local possible, finding = pcall(judge.click, position, row, col)
    if possible and finding then
      show_finding("Verdict: ", finding)
    elseif position:untouched() then
      message = "Verdict: bad luck, on the first click."
    else
      message = "Verdict: not your fault. The numbers did not fit the mines."
    end
  end)
end

---Returns the place of the recording's next entry.
---@return integer
local function upcoming()
  return timeline:place() + 1
end

local function end_review()
  entries, summary, reports = {}, nil, nil
  bind("m") -- without a function, this frees the key
  bind("M")
end

-- In the viewer, shows what the review found about the click that comes next.
local function follow()
  clear()
  if not timeline:viewing() then -- the watcher may have taken over
    end_review()
  end
  if reports then
    summary = review.summary(reports[timeline:game()])
  end
  for _, entry in ipairs(entries) do
    if entry.place == upcoming() then
      show_finding(string.format("%d of %d: ", entry.number, entry.game.findings), entry.finding)
    end
  end
end

---Goes to the nearest guess or mistake.
---@param direction 1|-1
local function jump(direction)
  if not timeline:viewing() then
    return follow()
  end
  for i = direction > 0 and 1 or #entries, direction > 0 and #entries or 1, direction do
    if (entries[i].place - upcoming()) * direction > 0 then
      timeline:go_to(entries[i].place)
      return
    end
  end
  notify(direction > 0 and "no later guess or mistake" or "no earlier guess or mistake")
end

local function start_review()
  summary = "Reviewing..."
  bind("m", "next mistake", function() jump(1) end)
  bind("M", "previous", function() jump(-1) end)
  review.run(function(...)
    entries, reports = ...
    follow()
  end)
end

on("start", function()
  if timeline:viewing() and not companion.summoned then
    start_review()
  end
end)
on("input", function()
  if board:state() ~= "lost" or timeline:viewing() then -- a stray click leaves the verdict up
    follow()
  end
end)
on("jump", follow)
on("finish", function(game)
  if game.result == "lost" and not timeline:viewing() then
    give_verdict()
  end
end)

on("draw", function(panel)
  words.paragraph(panel, 0, message or summary or "")
end)

bind("i", "coach", function()
  if timeline:viewing() and not summary then
    start_review()
  elseif board:state() == "lost" and not timeline:viewing() then
    give_verdict()
  elseif message then
    clear()
  elseif board:state() == "playing" then
    give_hint()
  elseif board:state() == "won" then
    message = "Won: there is nothing left to find."
  end
end)
