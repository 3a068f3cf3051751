-- The lines that minesweeper_init.asm prints for clicks. The button, the place, the contents and the wording each
-- have marks of their own.

local Grid = require("lib.grid")
local dealer = require("lib.dealer")
local display = require("lib.display")
local output = require("lib.output")

local board = device("minesweeper")

local WORDED = "(%a+)%s*%-?%s*click%s*at%s*row%s*(%-?%d+)%s*column%s*(%-?%d+)%s*:%s*(%w*)"
local LOOSE = "^(%D-)(%-?%d+)%D+(%d+)(.*)$"
local BUTTON_NAMES = { left = "Left", right = "Right" }
local CONTENTS = { [display.CLOSED] = "Nothing", [display.BLANK] = "Nothing", [display.MINE] = "Mine" }
local BOTH = { "left", "right" }

---@alias Aspect "button"|"place"|"contents"|"wording"

---@param byte integer
---@return string
local function contents(byte)
  return CONTENTS[byte] or tostring(byte)
end

---Returns the button that the start of a line names, in full or by its first letter.
---@param words string
---@return MouseButton?
local function button_in(words)
  local initial = (" " .. words:gsub("row", "")):match("%A([lr])")
  return words:match("left") or words:match("right") or initial and (initial == "l" and "left" or "right")
end

---Returns what the end of a line says is in the cell, in the assignment's words.
---@param words string
---@return string
local function contents_in(words)
  local number = tonumber(words:match("%d+") or "")
  if number then
    return number == 0 and "Nothing" or tostring(number)
  end
  local mine = words:find("^%A*[m*x]") or words:find("mine") or words:find("bomb")
  return mine and not words:find("no ") and "Mine" or words:find("%a") and "Nothing" or ""
end

---Returns the click lines in a text. Those with other wording count only if none has the assignment's.
---@param said string
---@return { button: MouseButton?, row: integer, col: integer, contents: string, worded: boolean }[]
local function lines_in(said)
  local lines = {}
  local function add(button, row, col, what, worded)
    local meant = contents_in(what)
    local line = { button = button_in(button), row = tonumber(row), col = tonumber(col), contents = meant }
    line.worded = worded and button == line.button and what == meant:lower()
    lines[#lines + 1] = line
  end
  for button, row, col, what in said:gmatch(WORDED) do
    add(button, row, col, what, true)
  end
  if #lines > 0 then
    return lines
  end
  for line in said:gmatch("[^\n]+") do
    local button, row, col, what = line:match(LOOSE)
    if button and button_in(button) then
      add(button, row, col, what, false)
    end
  end
  return lines
end

---Clicks every cell, with the buttons in turn. A wrong number on the board may be repeated in a line.
---@param layout Layout
---@param buttons MouseButton[]
---@return table<Aspect, string> problems the first of each kind
local function click_all(layout, buttons)
  local problems, printed = {}, false
  for cell = 1, layout.grid.size do
    local button, mark, row, col = buttons[cell % #buttons + 1], output.mark(), layout.grid:place(cell)
    local click = ("a %s click at %s"):format(button, layout.grid:describe(cell))
    local taken, failure = pcall(board[button], board, row, col)
    if not taken then
      fail(click .. " failed: " .. tostring(failure):gsub("^%S+%.lua:%d+: ", ""))
    end
    expect(board, click .. " should leave the board as it was"):to_show(layout.shown)
    local said, truth = output.since(mark), contents(layout.right[cell])
    local function note(aspect, right)
      if not right and not problems[aspect] then
        problems[aspect] = ('a %s click at %s should print "%s-Click at row %d column %d: %s", but printed %s'):format(
          button, layout.grid:describe(cell), BUTTON_NAMES[button], row, col, truth, output.quote(said))
      end
    end
    local lines = lines_in(said:lower())
    printed = printed or #lines > 0
    note("button", #lines > 0)
    for _, line in ipairs(lines) do
      note("button", line.button == button)
      note("place", line.row == row and line.col == col)
      -- Taking the row for the column is one slip, though it also describes the wrong cell.
      local described = line.row == col and line.col == row and col * layout.grid.cols + row + 1 or cell
      note("contents", line.contents == truth or line.contents == contents(layout.right[described]))
      note("wording", line.worded)
    end
  end
  if not printed then
    fail(problems.button)
  end
  return problems
end

---@param name string
---@param points number
---@param aspect Aspect
---@param buttons MouseButton[]
local function test_aspect(name, points, aspect, buttons)
  test(name, { points = points, group = "Click lines" }, function()
    for layout in dealer.fresh_boards(Grid.SMALL, 3, dealer.look) do
      local problem = click_all(layout, buttons)[aspect]
      if problem then
        fail(problem)
      end
    end
  end)
end

test_aspect("a left click prints its line", 4, "button", { "left" })
test_aspect("a right click prints its line", 4, "button", { "right" })
test_aspect("a click line gives the row and column", 6, "place", BOTH)
test_aspect("a click line says what is in the cell", 6, "contents", { "right", "left" })
test_aspect("a click line has the assignment's wording", 2, "wording", BOTH)

---Checks the values in a board's lines.
---@param layout Layout
---@param buttons MouseButton[]
local function check_values(layout, buttons)
  local problems = click_all(layout, buttons)
  for _, aspect in ipairs({ "button", "place", "contents" }) do
    if problems[aspect] then
      fail(problems[aspect])
    end
  end
end

for _, grid in ipairs({ Grid.MEDIUM, Grid.LARGE }) do
  test("click lines on the " .. grid.name .. " board", { points = 3, group = "Click lines" }, function()
    local layout = dealer.required(grid, dealer.look)
    check_values(layout, BOTH)
    check_values(layout, { "right", "left" })
  end)
end

test("click lines describe the new board after Reset", { points = 2, group = "Click lines" }, function()
  for layout in dealer.boards(Grid.SMALL, 2, dealer.look) do
    check_values(layout, { "right", "left", "right" })
  end
end)
