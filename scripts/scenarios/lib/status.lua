-- Compares the status line with the display.

local display = require("lib.display")
local output = require("lib.output")

local status = {}

---@param said string
---@param when string
---@param open integer
---@param flags integer
---@return string
function status.complaint(said, when, open, flags)
  return ('%s the program should print "Number of Open Cells: %d Number of Flags: %d", but it printed %s')
    :format(when, open, flags, output.quote(said))
end

---Says what is wrong with the status after a move. It need not be printed if neither count has changed.
---@param said string what the move printed
---@param when string
---@param open_before integer
---@param flags_before integer
---@return string?
function status.problem(said, when, open_before, flags_before)
  local open, flags = display.counts()
  local its_open, its_flags = output.status(said)
  if not its_open and not its_flags then
    its_open, its_flags = open_before, flags_before
  end
  if its_open ~= open or its_flags ~= flags then
    return status.complaint(said, when, open, flags)
  end
end

return status
