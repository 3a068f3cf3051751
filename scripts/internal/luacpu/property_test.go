package luacpu_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"minebus/core"
	"minebus/core/consoletest"
	"minebus/core/replay"
	"minebus/devices/pad"
	"minebus/scripts/internal/luacpu"
)

// gameFrame is a game whose update is left out. Every frame prints what it can of
// its heap, so that the machine's digest covers that too.
const gameFrame = `
local set, list, fields, n = {}, {}, {}, 0
local Thing = {}
Thing.__index = Thing
function Thing:grow() self.size = self.size + 1 end
local function counter() local c = 0 return function() c = c + 1 return c end end
local tick = counter()
total = 0

function update()
%s
end

function draw()
  local seen = { n, total, tostring(list[1]), ("x"):len(), table.concat({ tostring(fields), #list }) }
  for thing, mark in pairs(set) do seen[#seen + 1] = thing.size .. ":" .. mark end
  for key, value in pairs(fields) do seen[#seen + 1] = key .. "=" .. value end
  print(table.concat(seen, " "))
  screen:plot(n %% 80, total %% 44, n)
end

function result() return { over = n > 300, score = n } end
function observe() n, set = 0, {}; return { math.random(), tostring({}), require("late").next() } end
`

var statements = []string{
	`n = n + math.random(9)`,
	`total = total + tick()`,
	`tick = counter()`,
	`local t = setmetatable({ size = n }, Thing); set[t] = total; list[#list + 1] = t`,
	`local t = table.remove(list, 1); if t then set[t] = nil end`,
	`for t in pairs(set) do t:grow(); if t.size % 5 == 0 then set[t] = nil end end`,
	`fields["k" .. math.random(6)] = n`,
	`fields["k" .. math.random(6)] = nil`,
	`fields[math.random(8)] = total`,
	`local key = next(fields); if key then fields[key] = nil end`,
	`table.sort(list, function(a, b) return a.size < b.size end)`,
	`local by = n; function Thing:grow() self.size = self.size + by end`,
	`local fixed = n; string.len = function() return fixed end`,
	`total = total + require("late").next()`,
	`package.loaded.late = nil`,
	`n = n + #asset("level" .. math.random(2))`,
	`n = n + (pcall(asset, "missing") and 1 or 2)`,
	`for word in ("a bb"):gmatch("%a+") do n = n + #word end`,
	`for i in coroutine.wrap(function() coroutine.yield(1) coroutine.yield(n) end) do total = total + i end`,
	`math.randomseed(n)`,
	`screen:text(0, 0, tostring(n)); screen:camera(n % 3, 0)`,
	`screen:clear(total % 256); total = total + (screen:pixel(1, 1) or 0)`,
}

var (
	conditions = []string{`true`, `math.random() < 0.3`, `n % 3 == 0`, `pad:held("left")`, `pad:pressed("a")`}
	gameFiles  = []string{"late.lua", `local c = 0 return { next = function() c = c + 1 return c end }`, "level1", "x", "level2", "xyz"}
)

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

func randomGame(r *rand.Rand) string {
	var update strings.Builder
	for range 12 {
		fmt.Fprintf(&update, "  if %s then %s end\n", pick(r, conditions...), pick(r, statements...))
	}
	return fmt.Sprintf(gameFrame, update.String())
}

// A random game gets random input, and is restored at random frames: by snapshots,
// by seeking and rewinding, and by playing its recording without its files.
func TestRandomGamesGoOnAsTheyFirstDid(t *testing.T) {
	for seed := range uint64(30) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			r := rand.New(rand.NewPCG(seed, 0))
			timeline := replay.Record(boot(t, randomGame(r), gameFiles...), replay.Script, true)
			var file strings.Builder
			timeline.WriteAll(&file)
			visits := playRandomly(t, r, timeline)
			timeline.Close()

			recording, err := replay.Parse(file.String())
			if err != nil {
				t.Fatal(err)
			}
			if copies := strings.Count(file.String(), `"name":"late.lua"`); copies > 1 {
				t.Errorf("the recording holds a module %d times", copies)
			}
			played := replay.Play(consoletest.Start(t, catalogue, recording.Config), recording)
			if divergence := played.Verify(); divergence != nil {
				t.Fatal(divergence)
			}
			for range 10 {
				visit := pick(r, visits...)
				played.Seek(visit.Position, core.Never)
				visit.check(t, played.Machine())
			}
		})
	}
}

// A visit is how the machine was when it first came to a position.
type visit struct {
	replay.Position
	digest core.Digest
}

func (v visit) check(t *testing.T, m *core.Machine) {
	t.Helper()
	if parts := v.digest.Differences(m.Digest()); parts != nil {
		t.Fatalf("at %v, these differ from the first time: %v", v.Position, parts)
	}
}

func playRandomly(t *testing.T, r *rand.Rand, timeline *replay.Timeline) (visits []visit) {
	m := timeline.Machine()
	for range 40 {
		switch r.IntN(12) {
		case 0:
			if err := timeline.Apply(core.RebootEvent(r.Int64N(9), 0)); err != nil {
				t.Fatal(err)
			}
		case 1, 2:
			if _, err := m.Processor().(*luacpu.Device).Observe(); err != nil {
				t.Fatal(err)
			}
		case 3:
			if len(visits) > 0 {
				back := pick(r, visits...)
				timeline.Rewind(back.Position)
				back.check(t, m)
			}
		default:
			send(t, timeline, core.NewEvent(pad.Name, pick(r, pad.PressVerb, pad.HoldVerb, pad.ReleaseVerb), pick(r, "left", "a")))
		}
		runFrames(t, timeline, 1)
		saved, frames := timeline.Save(), r.IntN(8)
		runFrames(t, timeline, frames)
		here := visit{timeline.Position(), m.Digest()}
		if visits = append(visits, here); r.IntN(2) == 0 {
			timeline.Revisit(saved)
			runFrames(t, timeline, frames)
			here.check(t, m)
		}
	}
	return visits
}
