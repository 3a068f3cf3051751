---@meta solver
-- The module "solver", for the Lua language server. Rows and columns count from 0, and chances run from 0 to 1.

local solver = {}

---A display as plain data.
---@class Position
---@field rows integer
---@field cols integer
---@field mines integer
---@field cells integer[] as board:cells() returns them

---Works out all that the display tells. A flag counts as a closed cell. An impossible display is an error.
---@param board Grid|Position
---@return View
function solver.analyse(board) end

---Iterates over the closed cells that one number at a time shows to be safe. It is quick, and may miss some.
---@param board Grid|Position
---@return fun(): integer, integer
function solver.obvious(board) end

---What one display tells. It does not change when the board does.
---@class View
local View = {}

---Returns the chance that a cell is a mine. It is 0 or 1 only if that is certain.
---@param row integer
---@param col integer
---@return number
function View:probability(row, col) end

---Iterates over the closed cells that are certainly safe, row by row.
---@return fun(): integer, integer
function View:safe() end

---Iterates over the cells that are certainly mines, row by row.
---@return fun(): integer, integer
function View:mines() end

---Returns the closed cell least likely to be a mine, corners first on ties, or nil if only mines are left.
---@return integer row
---@return integer col
---@return number probability
function View:safest() end

---Returns how many layouts of mines fit the display.
---@return number
function View:layouts() end

---Tells whether every number was taken into account. If not, chances are estimates, but certain cells are certain.
---@return boolean
function View:exact() end

---Returns the view after a closed cell has shown a number, and the chance of that; nil and 0 if it cannot.
---@param row integer
---@param col integer
---@param number integer 0 to 8
---@return View? after
---@return number chance
function View:if_shown(row, col, number) end

---Iterates over all that a closed cell can show: the view afterwards, the chance of it, and the number.
---@param row integer
---@param col integer
---@return fun(): View, number, integer
function View:outcomes(row, col) end

---Iterates over the uncertain cells, safest first. Of those that touch no number, it gives only the most promising.
---@param inland? integer how many of those, 10 by default
---@return fun(): integer, integer
function View:guesses(inland) end

---Tells whether a closed cell can show only one number. It is quick, and misses some that outcomes finds.
---@param row integer
---@param col integer
---@return boolean
function View:number_known(row, col) end

---Sums up the next move, leaving out cells whose number is known.
---@return integer safe_cells how many are certainly safe
---@return number best_risk the chance of a mine in the safest cell
---@return number second_risk and in the next safest
function View:outlook() end

---Estimates the chance that good play wins from here. It is made for comparing the outcomes of guesses.
---@return number
function View:prospects() end

---Returns a guess that no other move can make safer, or nil if it finds none.
---@return integer row
---@return integer col
---@return number probability
function View:coin_flip() end

---Returns the part of a cell's risk that is lost anyway, to coin flips that may lie ahead.
---@param row integer
---@param col integer
---@return number
function View:trap(row, col) end

---Returns the move that wins most often under perfect play, or nil if the search is too large.
---@param effort? integer how many times it may look at a layout, a million by default
---@param width? integer try only this many guesses in each position, which is quicker but no longer perfect; 0 is all
---@return integer row
---@return integer col
---@return number chance of winning the game
function View:endgame(effort, width) end

return solver
