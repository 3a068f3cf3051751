-- Reviews a recording as a chess engine would: each guess and mistake goes on the viewer's timeline.

local Position = require("lib.position")
local judge = require("lib.judge")
local words = require("lib.words")

local SIGNS = { guess = { "?", "yellow" }, risky = { "!", "orange" }, mistake = { "X", "red" } }

local review = {}

---Plays the recording out of sight, and calls a function before each left click of a game in progress.
---@param visit fun(position: Situation, row: integer, col: integer, place: integer)
---@param done fun()
function review.each_click(visit, done)
  timeline:review(function(event)
    if event.device == "minesweeper" and event.verb == "left" and event.device_before:state() == "playing" then
      visit(Position.of(event.device_before), event.args[1], event.args[2], event.place)
    end
  end, done)
end

---@class Entry
---@field place integer
---@field finding Finding

---Judges every click, and marks the timeline.
---@param done fun(entries: Entry[], summary: string)
function review.run(done)
  local entries, counts = {}, { guess = 0, risky = 0, mistake = 0 }
  timeline:clear_marks()
  review.each_click(function(position, row, col, place)
    local possible, finding = pcall(judge.click, position, row, col) -- a faulty program's numbers may not add up
    if possible and finding then
      table.insert(entries, { place = place, finding = finding })
      counts[finding.kind] = counts[finding.kind] + 1
      local sign = SIGNS[finding.kind]
      timeline:mark(place, sign[1], sign[2], finding.text)
    end
  end, function()
    done(entries, string.format("%s (X), %s (!), %s (?).",
      words.count(counts.mistake, "mistake"),
      words.count(counts.risky, "risky guess", "risky guesses"),
      words.count(counts.guess, "forced guess", "forced guesses")))
  end)
end

return review
