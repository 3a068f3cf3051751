-- Marks minesweeper_game.asm out of 100. Each part's tests are in a module of their own.
--
-- One bug should cost only its own marks, so the tests work around what is broken. If part I shows
-- no board, they lose once to see the mines and rewind. If Reset fails, they reboot with another
-- seed. If a line is worded wrongly, they read the values from its words. If the flood fails and
-- a win is needed, they play 8x8 with 30 mines and no blanks. They never write to the display.

require("lib.part1_look") -- 10 marks
require("lib.part2_clicks") -- 25 marks
require("lib.part2_restart") -- 5 marks
require("lib.part3_flood") -- 30 marks
require("lib.part4_chord") -- 20 marks
require("lib.part5_status") -- 5 marks
require("lib.part5_win") -- 5 marks
