-- A list of situations to try, so that a test spends its clicks on new ones and knows when to stop.

---@class Checklist
---@field private seen table
---@field private left integer
local Checklist = {}
Checklist.__index = Checklist

---@param total integer how many different situations there are
---@return Checklist
function Checklist.new(total)
  return setmetatable({ seen = {}, left = total }, Checklist)
end

---Notes a situation, and tells whether it is new.
---@param situation integer|string
---@return boolean
function Checklist:tick(situation)
  if self.seen[situation] then
    return false
  end
  self.seen[situation], self.left = true, self.left - 1
  return true
end

---@param situation integer|string
---@return boolean
function Checklist:has(situation)
  return self.seen[situation] == true
end

---@return boolean
function Checklist:done()
  return self.left <= 0
end

return Checklist
