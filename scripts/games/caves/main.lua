-- minebus: title Caves
-- minebus: about Run and jump through six caves, and gather their gems on the way to each door.
-- minebus: control left,right run
-- minebus: control a,up jump
-- minebus: control down drop straight
-- minebus: rules 1
--
-- This file has the rules and the score. levels.lua has the maps, cave.lua the things in them,
-- miner.lua the running and jumping, and view.lua the drawing. The pictures are sprites.png,
-- tiles.png and backdrops.png. To get any of them: minebus list program caves/view.lua > view.lua

local LEVELS = require("levels")
local Cave = require("cave")
local Miner = require("miner")
local View = require("view")

local FRAMES_A_SECOND = 60
local STARTING_LIVES, MAX_LIVES = 5, 9
local GEM_POINTS, STOMP_POINTS, ALL_GEMS_POINTS, LIFE_POINTS = 50, 25, 500, 200
local PAR_SECONDS, POINTS_A_SECOND = 90, 5 -- for each second under par
local GEM_REACH, CREATURE_REACH, DOOR_REACH = 5, 4, 3 -- how near counts as touching, in pixels
local PAUSE_FRAMES = { hurt = 45, cleared = 120 }
local GOLD, PINK, RED, GREEN, WHITE, PANEL = 0xFFD75F, 0xFF6FC8, 0xFF5F5F, 0x9BE564, 0xF0F0F0, 0x14101E

---@type "ready"|"playing"|"hurt"|"cleared"|"won"|"lost"
local phase
local phase_frames ---@type integer how long the phase has lasted
local cave ---@type Cave
local miner ---@type Miner
local view ---@type View
local level, gems_in_cave, cave_frames ---@type integer, integer, integer
local score, lives = 0, STARTING_LIVES
local bonuses = {} ---@type string[] what the last door paid, as lines of text

---Changes the phase.
---@param name "ready"|"playing"|"hurt"|"cleared"|"won"|"lost"
local function begin(name)
  phase, phase_frames = name, 0
end

---Puts the miner at the start or the last lantern, where he waits for a key.
local function start_life()
  miner = Miner.new(cave.start)
  view:follow(miner)
  begin("ready")
end

---Starts a level.
---@param number integer
local function enter_cave(number)
  level, cave = number, Cave.new(LEVELS[number])
  view, gems_in_cave, cave_frames = View.new(cave), #cave.gems, 0
  start_life()
end

---Takes a life.
local function hurt()
  lives = lives - 1
  view:burst(miner, RED)
  machine:play_note(43, 0.4)
  begin("hurt")
end

---Pays the bonuses for reaching the door.
local function clear_cave()
  local seconds = math.floor(cave_frames / FRAMES_A_SECOND)
  local time_points = math.max(PAR_SECONDS - seconds, 0) * POINTS_A_SECOND
  score = score + time_points
  bonuses = { ("%d seconds: +%d"):format(seconds, time_points) }
  if #cave.gems == 0 then
    score, lives = score + ALL_GEMS_POINTS, math.min(lives + 1, MAX_LIVES)
    table.insert(bonuses, ("Every gem: +%d and a life"):format(ALL_GEMS_POINTS))
  end
  view:burst(cave.door, GOLD)
  machine:play_note(84, 0.4)
  begin("cleared")
end

---Takes the gems and lights the lantern that the miner touches.
local function collect()
  for i = #cave.gems, 1, -1 do
    if miner:touches(cave.gems[i], GEM_REACH) then
      view:burst(table.remove(cave.gems, i), PINK)
      score = score + GEM_POINTS
      machine:play_note(93 - #cave.gems, 0.08) -- higher with each gem
    end
  end
  for _, lantern in ipairs(cave.lanterns) do
    -- A jump over a lantern lights it too.
    local passes = math.abs(miner.x - lantern.x) < GEM_REACH and miner:touches(lantern, 3 * Cave.TILE)
    if passes and miner.y <= lantern.y and cave.start ~= lantern then
      cave.start = lantern
      view:burst(lantern, GOLD)
      machine:play_note(76, 0.2)
    end
  end
end

---Squashes a creature that the miner lands on, and tells whether one has caught him.
---@return boolean
local function meet_creatures()
  for i, creature in ipairs(cave.creatures) do
    if miner:touches(creature, CREATURE_REACH) then
      if miner.speed_y <= 0 or miner.y >= creature.y then
        return true
      end
      view:burst(table.remove(cave.creatures, i), GREEN)
      score = score + STOMP_POINTS
      miner:bounce()
      machine:play_note(55, 0.08)
      return false
    end
  end
  return false
end

---Plays one frame in the cave.
local function play()
  cave_frames = cave_frames + 1
  cave:move_creatures()
  miner:update(cave)
  collect()
  if miner:in_hazard(cave) or meet_creatures() then
    hurt()
  elseif miner:touches(cave.door, DOOR_REACH) then
    clear_cave()
  end
end

---Goes on after the pause that follows a lost life or a door.
local function end_pause()
  if lives == 0 then
    begin("lost")
  elseif phase == "hurt" then
    start_life()
  elseif level < #LEVELS then
    enter_cave(level + 1)
  else
    score = score + lives * LIFE_POINTS
    begin("won")
  end
end

---Tells whether the player wants to start. Nothing moves until then.
---@return boolean
local function any_key()
  for _, button in ipairs({ "left", "right", "up", "down", "a", "start" }) do
    if pad:pressed(button) or pad:held(button) then
      return true
    end
  end
  return false
end

---Runs one frame.
function update()
  phase_frames = phase_frames + 1
  if phase == "ready" and any_key() then
    begin("playing")
  end
  if phase == "playing" then
    play()
  elseif phase_frames == PAUSE_FRAMES[phase] then
    end_pause()
  end
  view:update(miner)
end

---Draws a heading and some lines of text in a box in the middle. A character is 1 pixel wide and 2 high.
---@param heading string
---@param lines string[]
local function draw_panel(heading, lines)
  local middle, width, top = screen.width / 2, 44, 6
  screen:rect(middle - width / 2, top, width, 2 * #lines + 6, PANEL)
  screen:text(middle, top + 2, heading, { fg = GOLD, bold = true, align = "center" })
  for i, line in ipairs(lines) do
    screen:text(middle, top + 2 + 2 * i, line, { fg = WHITE, align = "center" })
  end
end

---Draws the line at the top.
local function draw_status()
  screen:rect(0, 0, screen.width, 2, PANEL)
  screen:text(1, 0, ("%d/%d %s"):format(level, #LEVELS, cave.level.name), WHITE)
  screen:text(27, 0, ("♥"):rep(lives), RED)
  screen:text(40, 0, ("♦ %d/%d"):format(gems_in_cave - #cave.gems, gems_in_cave), PINK)
  screen:text(53, 0, ("time %d"):format(math.floor(cave_frames / FRAMES_A_SECOND)), WHITE)
  screen:text(68, 0, ("score %5d"):format(score), GOLD)
end

---Draws the frame.
function draw()
  view:draw()
  if phase == "ready" or phase == "playing" then
    view:draw_miner(miner)
  end
  screen:camera(0, 0)
  draw_status()
  if phase == "ready" and cave_frames == 0 then
    draw_panel(cave.level.name, { cave.level.hint })
  elseif phase == "cleared" then
    draw_panel("Cave cleared", bonuses)
  elseif phase == "won" then
    draw_panel("Daylight! You are out", { ("Lives left: +%d"):format(lives * LIFE_POINTS), "Score " .. score })
  elseif phase == "lost" then
    draw_panel("Game over", { "Score " .. score })
  end
end

---Reports the outcome, for high scores and tournaments.
---@return table
function result()
  return { over = phase == "won" or phase == "lost", won = phase == "won", score = score }
end

---Tells a bot what there is to see. `rows` has the letters of levels.lua, and cave.lua describes the things.
---@return table
function observe()
  return {
    phase = phase, level = level, lives = lives, score = score, rows = cave.level.rows,
    miner = { x = miner.x, y = miner.y, on_ground = miner.on_ground },
    gems = cave.gems, door = cave.door, creatures = cave.creatures,
  }
end

enter_cave(1)
