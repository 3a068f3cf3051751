package core_test

import (
	"math/bits"
	"testing"

	"minebus/core"
	"minebus/core/consoletest"
)

func TestADefaultDeviceYieldsToOneThatIsAskedFor(t *testing.T) {
	for other, want := range map[string]int{
		"other:base=0xffff4003":             1,
		"other:base=0xffff4004":             2,
		"other:base=0xffff5000,name=gadget": 1,
		"other:base=0xffff5000,register=t8": 1,
		"other:base=0xffff5000,register=t7": 2,
	} {
		config := consoletest.Config(t, catalogue, spinning, 1, other)
		config.Devices[2].Options = core.Options{"register": "t8"}
		m := consoletest.Start(t, catalogue, config)
		specs := m.Config().Devices[2:]
		same(t, other, []int{len(m.Devices()[2:]), len(specs)}, []int{want, want})
		same(t, "the last device", specs[len(specs)-1].Name, "other")
	}
}

func TestABadConfigurationIsExplained(t *testing.T) {
	for other, want := range map[string]string{
		"other:base=0xffff4002":    "gadget (0xffff4000 to 0xffff4003) and other (0xffff4002 to 0xffff4005) overlap",
		"other:base=0,name=gadget": `two devices are named "gadget"`,
		"other:name=machine":       `cannot be named "machine"`,
		"other:base=high":          "device other: option base=high is not a whole number",
		"other:bass=1":             `there is no option "bass"`,
	} {
		_, err := catalogue.NewMachine(consoletest.Config(t, catalogue, spinning, 1, "gadget", other))
		fails(t, err, want)
	}
	_, err := catalogue.NewMachine(core.Config{Program: &core.Program{}})
	fails(t, err, "no processor")
}

func TestNeighbouringSeedsAreUnrelated(t *testing.T) {
	const seeds = 1000
	for name, neighbour := range map[string]func(seed int64) uint64{
		"seed":    func(seed int64) uint64 { return core.Mix(seed+1, "a", 0) },
		"purpose": func(seed int64) uint64 { return core.Mix(seed, "b", 0) },
		"index":   func(seed int64) uint64 { return core.Mix(seed, "a", 1) },
	} {
		flipped := 0
		for seed := range int64(seeds) {
			flipped += bits.OnesCount64(core.Mix(seed, "a", 0) ^ neighbour(seed))
		}
		if flipped < 31*seeds || flipped > 33*seeds {
			t.Errorf("the next %s flips %d bits in %d tries, not half of them", name, flipped, seeds)
		}
	}
}

func TestAddressesLeadBackToTheSource(t *testing.T) {
	m, _ := boot(t, "first: nop\nsecond: li $t0, 0x12345678\n")
	program, second := m.Program(), consoletest.Address(t, m, "second")
	origin, _ := program.OriginOf(second + 4)
	same(t, "line", program.LineText(origin.Position), "second: li $t0, 0x12345678")
	symbol, _ := program.SymbolBefore(second + 4)
	same(t, "symbol", symbol.Name, "second")
	_, found := program.OriginOf(second + 8)
	same(t, "an origin past the end", found, false)
	m.Run(core.ToCount(1))
	same(t, "where", m.Where(), "test.asm:2: ")
}
