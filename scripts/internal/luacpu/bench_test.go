package luacpu_test

import (
	"io"
	"math/rand/v2"
	"runtime"
	"testing"

	"minebus/core"
	"minebus/core/replay"
	"minebus/devices/pad"
	"minebus/scripts/internal/luacpu"
)

// swarm keeps 200 objects in a set, and replaces some in each frame.
const swarm = `
local things, count = {}, 0
function update()
  while count < 200 do
    things[{ x = math.random(80), y = 0, speed = 0.2 + math.random() }], count = true, count + 1
  end
  for thing in pairs(things) do
    thing.y = thing.y + thing.speed
    if pad:held("left") then thing.x = thing.x - 1 end
    if thing.y > 44 then things[thing], count = nil, count - 1 end
  end
end
function draw()
  screen:clear("black")
  for thing in pairs(things) do screen:plot(thing.x, thing.y, "white") end
end
`

// playSwarm records some minutes with four events a second.
func playSwarm(b *testing.B, minutes int) (timeline *replay.Timeline, positions []replay.Position) {
	timeline = replay.Record(boot(b, swarm), replay.Person, true)
	timeline.WriteAll(io.Discard)
	for i := range minutes * 60 * 4 {
		send(b, timeline, core.NewEvent(pad.Name, []string{pad.HoldVerb, pad.ReleaseVerb}[i%2], "left"))
		runFrames(b, timeline, luacpu.FramesPerSecond/4)
		positions = append(positions, timeline.Position())
	}
	return timeline, positions
}

func BenchmarkSeekInTenMinutes(b *testing.B) {
	timeline, positions := playSwarm(b, 10)
	r := rand.New(rand.NewPCG(1, 0))
	for b.Loop() {
		timeline.Seek(pick(r, positions...), core.Never)
	}
}

// BenchmarkHourOfPlay reports the memory that the process has taken from the system, so run it alone.
func BenchmarkHourOfPlay(b *testing.B) {
	for b.Loop() {
		playSwarm(b, 60)
	}
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	b.ReportMetric(float64(stats.Sys)/(1<<20), "MiB")
}
