-- Marks minesweeper_game.asm out of 100. Each part's tests are in a module of their own.

require("lib.part1_look") -- 10 marks
require("lib.part2_clicks") -- 25 marks
require("lib.part2_restart") -- 5 marks
require("lib.part3_flood") -- 30 marks
require("lib.part4_chord") -- 20 marks
require("lib.part5_status") -- 5 marks
require("lib.part5_win") -- 5 marks
