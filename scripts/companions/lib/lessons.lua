-- The puzzles, easiest first. In a layout, * is a mine and o is the cell that is opened for the player.

---@class Lesson
---@field title string also its name in the store
---@field teaches string
---@field layout string[]
---@field needs integer|"count" how many numbers its hardest step takes together, or that it takes the count of mines
---@field pattern? string numbers that stand in a row, once the known mines are taken off them

---@type Lesson[]
return {
  {
    title = "One at a time", needs = 1,
    teaches = "A 1 with just one closed cell has found its mine. Around a number that has its mines, all is safe.",
    layout = { ".**....", "...*.**", ".......", ".......", "...o..." },
  },
  {
    title = "1-1", needs = 2, pattern = "1-1",
    teaches = "A 1 at the edge has its mine in two cells. The next 1 touches both, so its third cell is safe.",
    layout = { "****.*", ".*..*.", "......", "......", "...o.." },
  },
  {
    title = "1-1 at a corner", needs = 2, pattern = "1-1",
    teaches = "If one 1 touches all the closed cells of another, they share a mine, and its other cells are safe.",
    layout = { ".*.*.", "....*", ".....", "..*..", "o...." },
  },
  {
    title = "1-2", needs = 2, pattern = "1-2",
    teaches = "A 1 and a 2 share one mine at most. The cell beyond the 2 is a mine, and the one beyond the 1 is safe.",
    layout = { "**.*.**.", "*.......", "........", "........", "....o..." },
  },
  {
    title = "1-2-1", needs = 2, pattern = "1-2-1",
    teaches = "This is 1-2 from both sides: the mines face the 1s, and the cell that faces the 2 is safe.",
    layout = { "*.*.*.*", ".......", ".......", ".......", "...o..." },
  },
  {
    title = "1-2-2-1", needs = 2, pattern = "1-2-2-1",
    teaches = "The mines face the 2s, and the cells that face the 1s are safe.",
    layout = { "*..*....", ".**..**.", "........", "........", "....o..." },
  },
  {
    title = "Reduction", needs = 2, pattern = "1-1",
    teaches = "Take the mines that you know off each number. A 2 with one known mine is a 1: now look for 1-1.",
    layout = { "*..*...*", "*....*..", "........", "........", "....o..." },
  },
  {
    title = "A pattern in disguise", needs = 2, pattern = "1-2-1",
    teaches = "Take the known mines off 2-2-2, and see what is left.",
    layout = { ".*.*...", "*...***", ".......", ".......", "...o..." },
  },
  {
    title = "A chain", needs = 3,
    teaches = "No two numbers are enough here. Suppose that a cell is a mine, and follow that until a number objects.",
    layout = { "........", "*.*.....", "...*....", "........", "....o..." },
  },
  {
    title = "Counting mines", needs = "count",
    teaches = "If the numbers need all the mines that are left, then each cell that touches no number is safe.",
    layout = { "...**.", "***...", "......", "......", "...o.." },
  },
  {
    title = "Counting again", needs = "count",
    teaches = "The numbers fit in more than one way, but only one way takes the right number of mines.",
    layout = { ".**.**.", "......*", ".......", ".......", "...o..." },
  },
  {
    title = "All together", needs = "count",
    teaches = "Patterns first, then a chain, and count at the end.",
    layout = { "......", "*..**.", "...*..", "......", "...o.." },
  },
}
