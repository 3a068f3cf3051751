-- Reviews a recording as a chess engine would: each guess and mistake goes on the viewer's timeline.

local Position = require("lib.position")
local judge = require("lib.judge")
local words = require("lib.words")

local SIGNS = { guess = { "?", "yellow" }, risky = { "!", "orange" }, mistake = { "X", "red" } }
local SHORTEST_HESITATION, HESITATIONS_NAMED = 1, 3 -- seconds, and how many
local WASTED_NAMED = 3

local review = {}

---Plays the recording out of sight, and calls a function before each click of a game in progress.
---@param visit fun(position: Situation, click: ReviewedEvent)
---@param done fun()
function review.each_click(visit, done)
  timeline:review(function(event)
    local is_click = event.device == "minesweeper" and (event.verb == "left" or event.verb == "right")
    if is_click and event.device_before:state() == "playing" then
      visit(Position.of(event.device_before), event)
    end
  end, done)
end

---@class Entry
---@field place integer
---@field finding Finding
---@field game Report of its game
---@field number integer within its game

---@class Hesitation
---@field from number the game's clock when it began
---@field seconds number

---What the review has found in one game.
---@class Report
---@field counts table<string, integer> by the kind of finding
---@field findings integer
---@field hesitations Hesitation[]
---@field wasted number[] the game's clock at each wasted click
---@field last_click number the game's clock

---@return Report
local function new_report()
  local counts = { guess = 0, risky = 0, mistake = 0 }
  return { counts = counts, findings = 0, hesitations = {}, wasted = {}, last_click = 0 }
end

---Tells whether a click changes nothing, or only takes a flag back.
---@param position Situation before the click
---@param click ReviewedEvent
---@return boolean
local function is_wasted(position, click)
  local cell = position:index(click.args[1], click.args[2])
  if click.verb == "right" then
    return not position:closed(cell)
  end
  return #judge.opened_by(position, cell) == 0
end

---@param report Report
---@param position Situation before the click
---@param click ReviewedEvent
local function note_pace(report, position, click)
  local waited = click.seconds - report.last_click
  if waited >= SHORTEST_HESITATION then
    table.insert(report.hesitations, { from = report.last_click, seconds = waited })
  end
  if is_wasted(position, click) then
    table.insert(report.wasted, click.seconds)
  end
  report.last_click = click.seconds
end

---Judges every click, and marks the timeline.
---@param done fun(entries: Entry[], reports: table<integer, Report>) the reports are by timeline:game()
function review.run(done)
  local entries, reports = {}, {}
  timeline:clear_marks()
  review.each_click(function(position, click)
    local report = reports[click.game] or new_report()
    reports[click.game] = report
    note_pace(report, position, click)
    if click.verb ~= "left" then
      return
    end
    -- A faulty program's numbers may not add up.
    local possible, finding = pcall(judge.click, position, click.args[1], click.args[2])
    if possible and finding then
      report.counts[finding.kind], report.findings = report.counts[finding.kind] + 1, report.findings + 1
      table.insert(entries, { place = click.place, finding = finding, game = report, number = report.findings })
      local sign = SIGNS[finding.kind]
      timeline:mark(click.place, sign[1], sign[2], finding.text)
    end
  end, function() done(entries, reports) end)
end

---@param hesitations Hesitation[]
---@return string
local function name_hesitations(hesitations)
  table.sort(hesitations, function(a, b) return a.seconds > b.seconds or a.seconds == b.seconds and a.from < b.from end)
  local named = {}
  for i = 1, math.min(#hesitations, HESITATIONS_NAMED) do
    named[i] = string.format("%.1f s at %s", hesitations[i].seconds, words.clock(hesitations[i].from))
  end
  return #named == 0 and "" or " Hesitated " .. table.concat(named, ", ") .. "."
end

---@param wasted number[]
---@return string
local function name_wasted(wasted)
  local named = {}
  for i = 1, math.min(#wasted, WASTED_NAMED) do
    named[i] = words.clock(wasted[i])
  end
  local times = #named == 0 and "" or ", at " .. table.concat(named, ", ")
  return " " .. words.count(#wasted, "wasted click") .. times .. (#wasted > #named and " and later." or ".")
end

---Sums up one game in a few sentences.
---@param report Report? nil for a game without a click
---@return string
function review.summary(report)
  if not report then
    return "This game has no moves."
  end
  return string.format("%s (X), %s (!), %s (?).",
    words.count(report.counts.mistake, "mistake"),
    words.count(report.counts.risky, "risky guess", "risky guesses"),
    words.count(report.counts.guess, "forced guess", "forced guesses"))
    .. name_hesitations(report.hesitations) .. name_wasted(report.wasted)
end

return review
