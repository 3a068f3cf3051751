-- Chances, counts and sentences, as the companions write them.

local words = {}

---Rounds a chance to a percentage, but to 0 or 100 only if it is certain.
---@param chance number
---@return integer
function words.percent(chance)
  if chance == 0 or chance == 1 then
    return chance * 100
  end
  return math.min(math.max(math.floor(chance * 100 + 0.5), 1), 99)
end

---Returns such as "1 mistake" or "2 mistakes".
---@param count integer
---@param one string
---@param many? string by default one and an "s"
---@return string
function words.count(count, one, many)
  return count .. " " .. (count == 1 and one or many or one .. "s")
end

---Returns a time as the game's clock shows it, such as "1:05".
---@param seconds number
---@return string
function words.clock(seconds)
  return string.format("%d:%02d", math.floor(seconds / 60), math.floor(seconds % 60))
end

---Writes a text on a panel, in as many lines as it takes.
---@param panel Panel
---@param y integer its first line
---@param text string
---@param style? Style|Colour
---@return integer y the line after it
function words.paragraph(panel, y, text, style)
  local x = 0
  for word in text:gmatch("%S+") do
    if x > 0 and x + #word > panel.width then
      x, y = 0, y + 1
    end
    x = panel:text(x, y, word, style) + 1
  end
  return y + 1
end

return words
