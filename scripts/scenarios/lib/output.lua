-- Reads the console, ignoring spacing, letter case and lines that were not asked for.

local output = {}

---Returns the present place in the output.
---@return integer
function output.mark()
  return #console:output()
end

---@param mark integer
---@return string
function output.since(mark)
  return console:output():sub(mark + 1)
end

---Returns the end of some output, fit for a message.
---@param text string
---@return string
function output.quote(text)
  local tail = text:sub(-120):gsub("%s+", " "):gsub("^ ", ""):gsub(" $", "")
  return tail == "" and "nothing" or '"' .. tail .. '"'
end

---Returns the last counts that have the assignment's words before them, or nil for one that is missing.
---@param text string
---@return integer? open
---@return integer? flags
local function worded_counts(text)
  local function last(pattern)
    local found
    for number in text:lower():gmatch(pattern) do
      found = tonumber(number)
    end
    return found
  end
  return last("number%s*of%s*open%s*cells%s*:?%s*(%-?%d+)"), last("number%s*of%s*flags%s*:?%s*(%-?%d+)")
end

---Returns the last counts of a status in any words: two numbers on a line, or one on each of two.
---@param text string
---@return integer? open
---@return integer? flags
local function loose_counts(text)
  local open, flags
  for line in text:lower():gmatch("[^\n]+") do
    local first, second = line:match("^%D-(%-?%d+)%D+(%d*)%D*$")
    first = first or line:match("^%D-(%-?%d+)$")
    local opens, flagged = line:find("open") or line:find("cell"), line:find("flag")
    if first and not line:find("row") and not line:find("click") then
      if tonumber(second or "") then
        open, flags = tonumber(first), tonumber(second)
        if opens and flagged and flagged < opens then
          open, flags = flags, open
        end
      elseif opens and not flagged then
        open = tonumber(first)
      elseif flagged or line:find("number") then
        flags = tonumber(first)
      end
    end
  end
  return open, flags
end

---Tells whether a text has a status in the assignment's words.
---@param text string
---@return boolean
function output.status_is_worded(text)
  local open, flags = worded_counts(text)
  return open ~= nil and flags ~= nil
end

-- Once a program has used the right words, its other lines are not taken for a status.
local knows_the_words = false

---Returns the counts in the last status of a text, however it is worded, or nil for one that is missing.
---@param text string
---@return integer? open
---@return integer? flags
function output.status(text)
  local open, flags = worded_counts(text)
  if open and flags then
    return open, flags
  end
  knows_the_words = knows_the_words or output.status_is_worded(console:output())
  if knows_the_words and not open and not flags then
    return nil, nil
  end
  local loose_open, loose_flags = loose_counts(text)
  return open or loose_open, flags or loose_flags
end

---Tells whether a text says "You Win". The same words inside a sentence, as in advice to the player, do not count.
---@param text string
---@return boolean
function output.win_is_worded(text)
  text = text:lower()
  if not text:find("win", 1, true) then
    return false
  end
  return (text:find("you%s*win%s*!") or ("\n" .. text):find("[^%a \t][ \t]*you%s*win")) ~= nil
end

-- How a line may begin that announces a win in other words, or with a slip in them.
local OTHER_WINS = {
  "\n%A*%a* *w[io]n[ !.]*\n", "\n%A*you *w%a?%a?%a? *!", "\n%A*you[' ha]*ve won", "\n%A*you won[^%a']",
  "\n%A*congrat", "\n%A*victory", "\n%A*winner",
}

---Tells whether a text announces a win, however it is worded.
---@param text string
---@return boolean
function output.says_win(text)
  local lines = "\n" .. text:lower() .. "\n"
  if lines:find("w", 1, true) or lines:find("congrat", 1, true) or lines:find("victory", 1, true) then
    for _, pattern in ipairs(OTHER_WINS) do
      if lines:find(pattern) then
        return true
      end
    end
  end
  return output.win_is_worded(text)
end

return output
