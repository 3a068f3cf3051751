-- .ci/editor expects the Lua language server to mark each line that ends in a comment, and no other.
-- luacheck: ignore

local board = device("minesweeper")
board:load({ "*.", ".." })
board:lefft(0, 0) -- undefined-field
board:left(0) -- missing-parameter
board:left("a", 0) -- param-type-mismatch
board:mark(0, 0, "x", "greeen") -- param-type-mismatch
machine:regster("t0") -- undefined-field
require("solver").analyse(board):safst() -- undefined-field
timeline:goto_place(1) -- undefined-field
device("lamp"):add(device("lamp"):state().total)
store.runs = options.depth
io.write(os.time(), os.clock(), bit.band(1, 3))
io.open("file") -- undefined-field
os.execute("ls") -- undefined-field
os.getenv("HOME") -- undefined-field
debug.sethook() -- undefined-field
dofile("file.lua") -- deprecated
loadfile("file.lua") -- deprecated
jit.off() -- undefined-global

---@param mine BotBoard
function play(mine)
  mine:left(require("solver").analyse(mine):safest())
  mine:reset() -- undefined-field
end
