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

---Returns the counts in the last status line of a text, or nil for one that is missing.
---@param text string
---@return integer? open
---@return integer? flags
function output.status(text)
  local function last(pattern)
    local found
    for number in text:lower():gmatch(pattern) do
      found = tonumber(number)
    end
    return found
  end
  return last("number%s*of%s*open%s*cells%s*:?%s*(%-?%d+)"), last("number%s*of%s*flags%s*:?%s*(%-?%d+)")
end

---Tells whether a text announces a win. The same words inside a sentence, as in advice to the player, do not.
---@param text string
---@return boolean
function output.says_win(text)
  text = text:lower()
  if not text:find("win", 1, true) then
    return false
  end
  return (text:find("you%s*win%s*!") or ("\n" .. text):find("[^%a \t][ \t]*you%s*win")) ~= nil
end

return output
