package companion

import (
	"slices"
	"strings"

	"minebus/core"
	"minebus/core/load"
	"minebus/core/session"
	"minebus/core/source"
	"minebus/scripts/internal/host"
	"minebus/scripts/internal/lua51"
)

// An offer is a built-in companion that a key loads. Its header says
// "-- minebus: key KEY LABEL DEVICE".
type offer struct {
	file               source.File
	key, label, device string
}

func (c *Company) findOffers() []offer {
	offers := []offer{}
	for _, name := range c.catalogue.BuiltIns(load.CompanionKind) {
		file, _ := c.catalogue.BuiltIn(load.CompanionKind, name)
		source, _ := file.ReadText(lua51.MaxSource) // it is part of the binary
		if words := strings.Fields(host.Asked(source, "key")); len(words) == 3 {
			offers = append(offers, offer{file, words[0], words[1], words[2]})
		}
	}
	return offers
}

// Bindings implements session.Binder, with the keys of the built-ins that are not running.
func (c *Company) Bindings() []session.Binding {
	if c.offers == nil {
		c.offers = c.findOffers()
	}
	var bindings []session.Binding
	for _, o := range c.offers {
		m := c.member(o.file)
		taken := slices.ContainsFunc(c.running(), func(other *Companion) bool { return bound(other, o.key) != nil })
		if (m == nil || m.running.off) && !taken && c.inUse(o.device) {
			bindings = append(bindings, session.Binding{Key: o.key, Label: o.label, Do: func() { c.summon(o) }})
		}
	}
	return bindings
}

func (c *Company) inUse(name string) bool {
	return slices.ContainsFunc(c.session.Machine().Devices(), func(device core.Device) bool {
		drawer, draws := device.(core.Drawer)
		return device.Name() == name && draws && drawer.InUse()
	})
}

// summon loads a built-in, and gives it the key that was pressed.
func (c *Company) summon(o offer) {
	m := c.member(o.file)
	if m == nil {
		script, err := host.Load(o.file)
		if err != nil {
			c.report(o.file.Path, "is switched off", err)
			return
		}
		m = &member{file: o.file, script: script}
		c.members = append(c.members, m)
	}
	m.summoned = true
	c.start(m)
	if do := bound(m.running, o.key); do != nil {
		do()
	}
	c.session.Wake()
}

// bound returns what a key does, or nil.
func bound(binder session.Binder, key string) func() {
	for _, binding := range binder.Bindings() {
		if binding.Key == key {
			return binding.Do
		}
	}
	return nil
}
