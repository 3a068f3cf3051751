package cpu

import (
	"fmt"
	"math"
	"time"

	"minebus/core"
	"minebus/mips/internal/java"
)

const printStringService, sleepService = 4, 32

// maxStreams bounds the random streams that are remembered. A program that
// leaves its last random number in $a0 starts a new one with each draw.
const maxStreams = 1 << 12

// services holds each syscall at its number in $v0.
var services = [...]func(*cpu) *exception{
	1:  func(c *cpu) *exception { return c.printInt(int64(int32(c.r[a0]))) },
	2:  func(c *cpu) *exception { return c.print(c.formatF12(false)) },
	3:  func(c *cpu) *exception { return c.print(c.formatF12(true)) },
	4:  func(c *cpu) *exception { return c.printString(c.r[a0]) },
	5:  (*cpu).readInt,
	6:  func(c *cpu) *exception { return c.readFloat(false) },
	7:  func(c *cpu) *exception { return c.readFloat(true) },
	8:  (*cpu).readString,
	9:  (*cpu).allocate,
	10: func(c *cpu) *exception { return c.exit(0) },
	11: func(c *cpu) *exception { return c.write(append(c.scratch[:0], byte(c.r[a0]))) },
	12: (*cpu).readCharacter,
	13: (*cpu).openFile,
	14: (*cpu).readFile,
	15: (*cpu).writeFile,
	16: (*cpu).closeFile,
	17: func(c *cpu) *exception { return c.exit(int(int32(c.r[a0]))) },

	30: (*cpu).timeOfDay,
	31: (*cpu).startNote,
	32: func(c *cpu) *exception { return c.sleep(int32(c.r[a0])) },
	33: (*cpu).playNote,
	34: func(c *cpu) *exception { return c.print(fmt.Sprintf("0x%08x", c.r[a0])) },
	35: func(c *cpu) *exception { return c.print(fmt.Sprintf("%032b", c.r[a0])) },
	36: func(c *cpu) *exception { return c.printInt(int64(c.r[a0])) },

	40: (*cpu).seed,
	41: func(c *cpu) *exception { return c.draw(func(r *java.Random) { c.r[c.result()] = r.Int() }) },
	42: (*cpu).drawBelow,
	43: func(c *cpu) *exception {
		return c.draw(func(r *java.Random) { c.setNumber(f0, false, float64(r.Float())) })
	},
	44: func(c *cpu) *exception { return c.draw(func(r *java.Random) { c.setNumber(f0, true, r.Double()) }) },

	50: (*cpu).askToConfirm,
	51: (*cpu).askForInt,
	52: func(c *cpu) *exception { return c.askForFloat(false) },
	53: func(c *cpu) *exception { return c.askForFloat(true) },
	54: (*cpu).askForString,
	55: func(c *cpu) *exception { return c.tell("") },
	56: func(c *cpu) *exception { return c.tell(fmt.Sprint(int32(c.r[a1]))) },
	57: func(c *cpu) *exception { return c.tell(c.formatF12(false)) },
	58: func(c *cpu) *exception { return c.tell(c.formatF12(true)) },
	59: (*cpu).tellString,
}

// argumentsOf returns how many registers from $a0 on a service that can fault reads.
func argumentsOf(service uint32) int {
	switch service {
	case 4, 9, 50, 51, 52, 53, 55, 57, 58:
		return 1
	case 8, 13, 42, 56, 59:
		return 2
	case 14, 15, 54:
		return 3
	}
	return 0
}

func (c *cpu) service() *exception {
	number := c.r[v0]
	if c.dry != nil && number != sleepService {
		return unprovable
	}
	if last := c.rules.LastService; last != 0 && number > last {
		return raised(serviceError, "there is no syscall service %d in this dialect", int32(number)).
			hinting(fmt.Sprintf("it has services 1-%d; the others are those of --dialect mars", last))
	}
	if number >= uint32(len(services)) || services[number] == nil {
		return raised(serviceError, "there is no syscall service %d", int32(number)).
			hinting("put the service's number in $v0 just before syscall: 1-17, 30-36, 40-44 or 50-59")
	}
	c.noticed = true
	return services[number](c)
}

// result returns the register that services from 30 up answer in. A second value,
// or a dialog's status, goes in the next.
func (c *cpu) result() uint8 {
	if c.rules.ResultsInV0 {
		return v0
	}
	return a0
}

func (c *cpu) exit(status int) *exception {
	c.machine.Halt(core.Halt{Status: status})
	return nil
}

func (c *cpu) allocate() *exception {
	size := int64(int32(c.r[a0]))
	end := (int64(c.heap) + size + 3) &^ 3
	switch {
	case size < 0:
		return raised(serviceError, "cannot allocate %d bytes: the heap only grows", size)
	case end > int64(c.layout.HeapLimit):
		return raised(serviceError, "cannot allocate %d bytes: the heap has %d left", size, c.layout.HeapLimit-c.heap)
	}
	c.r[v0], c.heap = c.heap, uint32(end)
	return nil
}

func (c *cpu) timeOfDay() *exception {
	now := c.machine.TimeOfDay()
	c.r[c.result()], c.r[c.result()+1] = uint32(now), uint32(now>>32)
	return nil
}

func (c *cpu) sleep(milliseconds int32) *exception {
	length := time.Duration(max(milliseconds, 0)) * time.Millisecond
	c.noteSleep(length)
	if c.dry != nil {
		c.dry.slept += c.machine.Ticks(length)
	} else {
		c.machine.Sleep(length)
	}
	return nil
}

// note reads the arguments of services 31 and 33. As in MARS, one that is out of
// range gives way to a default.
func (c *cpu) note() core.Note {
	const middleC, piano, loud, second = 60, 0, 100, 1000
	argument := func(register uint8, most uint32, otherwise int) int {
		if c.r[register] > most {
			return otherwise
		}
		return int(c.r[register])
	}
	return core.Note{
		Pitch:      argument(a0, core.MaxMIDI, middleC),
		Length:     time.Duration(argument(a1, math.MaxInt32, second)) * time.Millisecond,
		Instrument: argument(a2, core.MaxMIDI, piano),
		Volume:     argument(a2+1, core.MaxMIDI, loud),
	}
}

func (c *cpu) startNote() *exception {
	c.machine.Play(c.note())
	return nil
}

func (c *cpu) playNote() *exception {
	note := c.note()
	c.machine.Play(note)
	return c.sleep(int32(note.Length.Milliseconds()))
}

// seed has room of its own, so that stray streams do not crowd a seeded one out.
func (c *cpu) seed() *exception {
	id := int32(c.r[a0])
	if _, known := c.streams[id]; known || len(c.streams) < 2*maxStreams {
		c.streams[id] = java.NewRandom(int64(int32(c.r[a1])))
	}
	return nil
}

// draw uses the random stream in $a0. One that the program has not seeded
// derives from the machine's seed.
func (c *cpu) draw(use func(*java.Random)) *exception {
	id := int32(c.r[a0])
	stream, known := c.streams[id]
	if !known {
		// The count keeps a forgotten stream from repeating itself.
		stream = java.NewRandom(int64(core.Mix(c.machine.Config().Seed, "random stream", uint64(uint32(id))|c.forgotten<<32)))
		if len(c.streams) >= maxStreams {
			c.forgotten++
			use(&stream)
			return nil
		}
	}
	use(&stream)
	c.streams[id] = stream
	return nil
}

func (c *cpu) drawBelow() *exception {
	bound := int32(c.r[a1])
	if bound <= 0 {
		return raised(serviceError, "the upper bound of a random number must be positive, and $a1 is %d", bound)
	}
	return c.draw(func(r *java.Random) { c.r[c.result()] = uint32(r.IntBelow(bound)) })
}
