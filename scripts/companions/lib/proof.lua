-- Finds the fewest numbers that prove a cell safe. The solver says which cells are safe, but not why.
--
-- Each proof is by contradiction: suppose that the cell is a mine, and find that the numbers cannot all be met.

local FEW = 4 -- every set of up to this many numbers is tried
local EFFORT = 30000 -- how many looks at a number each of the two searches may take

---What one number says: so many of these cells are mines.
---@class Clue
---@field at integer the number's cell
---@field cells integer[]
---@field mines integer

---@class Proof
---@field cell integer the safe cell
---@field clues Clue[] the numbers that prove it; none if it takes the count of mines, or too long to find them
---@field mines integer[] the mines that those numbers prove on the way
---@field by_count? boolean whether the numbers alone are not enough

local proof = {}
local effort = 0 -- what is left of it

---Returns, for each undecided cell, the clues about it. A flag is believed only where a mine is certain.
---@param position Situation
---@param view View
---@return table<integer, Clue[]>
local function read_clues(position, view)
  local about = {}
  for at = 1, #position.cells do
    if position:number(at) then
      local clue = { at = at, cells = {}, mines = position:number(at) }
      for _, cell in ipairs(position:around(at)) do
        if position:flagged(cell) and view:probability(position:where(cell)) == 1 then
          clue.mines = clue.mines - 1
        elseif position:flagged(cell) or position:closed(cell) then
          table.insert(clue.cells, cell)
          about[cell] = about[cell] or {}
          table.insert(about[cell], clue)
        end
      end
    end
  end
  return about
end

---Tells whether all the clues can be met. Once the effort is spent it says yes, so that nothing false is proved.
---@param clues Clue[]
---@param is_mine table<integer, boolean> the cells that are decided so far
---@return boolean
local function possible(clues, is_mine)
  effort = effort - #clues
  local next_cell, fewest = nil, math.huge
  for _, clue in ipairs(clues) do
    local missing, undecided, last = clue.mines, 0, nil
    for _, cell in ipairs(clue.cells) do
      if is_mine[cell] == nil then
        undecided, last = undecided + 1, cell
      elseif is_mine[cell] then
        missing = missing - 1
      end
    end
    if missing < 0 or missing > undecided then
      return false
    end
    -- Going on where there is least choice meets a contradiction soonest.
    local choice = math.min(missing, undecided - missing) * undecided
    if last and choice < fewest then
      next_cell, fewest = last, choice
    end
  end
  if not next_cell or effort < 0 then
    return true
  end
  is_mine[next_cell] = false
  local met = possible(clues, is_mine)
  is_mine[next_cell] = true
  met = met or possible(clues, is_mine)
  is_mine[next_cell] = nil
  return met
end

---@param clues Clue[]
---@param cell integer
---@return boolean
local function proves_safe(clues, cell)
  return not possible(clues, { [cell] = true })
end

---Returns the clues that are not yet chosen and are about the cell, or share a cell with one that is chosen.
---@param about table<integer, Clue[]>
---@param cell integer
---@param chosen Clue[]
---@return Clue[]
local function linked(about, cell, chosen)
  local found, seen, cells = {}, {}, { cell }
  for _, clue in ipairs(chosen) do
    seen[clue] = true
    for _, other in ipairs(clue.cells) do
      table.insert(cells, other)
    end
  end
  for _, other in ipairs(cells) do
    for _, clue in ipairs(about[other] or {}) do
      if not seen[clue] then
        seen[clue] = true
        table.insert(found, clue)
      end
    end
  end
  return found
end

---Tries each way to add more clues to those chosen, and returns the first set that proves the cell safe.
---@param about table<integer, Clue[]>
---@param cell integer
---@param chosen Clue[]
---@param more integer
---@return Clue[]?
local function try_sets(about, cell, chosen, more)
  if more == 0 or effort < 0 then
    return proves_safe(chosen, cell) and chosen or nil
  end
  for _, clue in ipairs(linked(about, cell, chosen)) do
    local found = try_sets(about, cell, { clue, unpack(chosen) }, more - 1)
    if found then
      return found
    end
  end
end

---For a long proof: takes ever wider rings of clues until they are enough, then drops each that can be spared.
---@param about table<integer, Clue[]>
---@param cell integer
---@return Clue[]?
local function widen_and_trim(about, cell)
  local clues = {}
  repeat
    local ring = linked(about, cell, clues)
    if #ring == 0 or effort < 0 then
      return nil
    end
    for _, clue in ipairs(ring) do
      table.insert(clues, clue)
    end
  until proves_safe(clues, cell)
  for i = #clues, 1, -1 do
    local spared = table.remove(clues, i)
    if not proves_safe(clues, cell) then
      table.insert(clues, i, spared)
    end
  end
  return clues
end

---Returns the safe cell with the shortest proof, and its clues; or nil if it finds no proof.
---@param about table<integer, Clue[]>
---@param safe integer[]
---@return integer? cell
---@return Clue[]? clues
local function shortest(about, safe)
  effort = EFFORT
  for size = 1, FEW do
    for _, cell in ipairs(safe) do
      local clues = try_sets(about, cell, {}, size)
      if clues then
        return cell, clues
      end
    end
  end
  effort = EFFORT
  local best_cell, best
  for _, cell in ipairs(safe) do
    local clues = widen_and_trim(about, cell)
    if clues and (not best or #clues < #best) then
      best_cell, best = cell, clues
    end
  end
  return best_cell, best
end

---@param clues Clue[]
---@return integer[] cells those that the clues prove to be mines
local function proven_mines(clues)
  effort = EFFORT
  local mines, seen = {}, {}
  for _, clue in ipairs(clues) do
    for _, cell in ipairs(clue.cells) do
      if not seen[cell] and not possible(clues, { [cell] = false }) then
        table.insert(mines, cell)
      end
      seen[cell] = true
    end
  end
  return mines
end

---Returns the simplest proof that some cell is safe, or nil if none is.
---@param position Situation
---@param view View
---@return Proof?
function proof.simplest(position, view)
  local safe = {}
  for row, col in view:safe() do
    table.insert(safe, position:index(row, col))
  end
  if #safe == 0 then
    return nil
  end
  local cell, clues = shortest(read_clues(position, view), safe)
  if not clues then
    return { cell = safe[1], clues = {}, mines = {}, by_count = effort >= 0 }
  end
  return { cell = cell, clues = clues, mines = proven_mines(clues) }
end

return proof
