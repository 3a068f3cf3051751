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

func (g *Group) findOffers() []offer {
	offers := []offer{}
	for _, name := range g.catalogue.BuiltIns(load.CompanionKind) {
		file, _ := g.catalogue.BuiltIn(load.CompanionKind, name)
		source, _ := file.ReadText(lua51.MaxSource) // it is part of the binary
		if words := strings.Fields(host.Asked(source, "key")); len(words) == 3 {
			offers = append(offers, offer{file, words[0], words[1], words[2]})
		}
	}
	return offers
}

// Bindings implements session.Binder, with the keys of the built-ins that are not running.
func (g *Group) Bindings() []session.Binding {
	if g.offers == nil {
		g.offers = g.findOffers()
	}
	var bindings []session.Binding
	for _, o := range g.offers {
		m := g.member(o.file)
		taken := slices.ContainsFunc(g.running(), func(other *Companion) bool { return bound(other, o.key) != nil })
		if (m == nil || m.running.off) && !taken && g.inUse(o.device) {
			bindings = append(bindings, session.Binding{Key: o.key, Label: o.label, Do: func() { g.summon(o) }})
		}
	}
	return bindings
}

func (g *Group) inUse(name string) bool {
	return slices.ContainsFunc(g.session.Machine().Devices(), func(device core.Device) bool {
		drawer, draws := device.(core.Drawer)
		return device.Name() == name && draws && drawer.InUse()
	})
}

// summon loads a built-in, and gives it the key that was pressed.
func (g *Group) summon(o offer) {
	m := g.member(o.file)
	if m == nil {
		script, err := host.Load(o.file)
		if err != nil {
			g.report(o.file.Path, "is switched off", err)
			return
		}
		m = &member{file: o.file, script: script}
		g.members = append(g.members, m)
	}
	m.summoned = true
	g.start(m)
	if do := bound(m.running, o.key); do != nil {
		do()
	}
	g.session.Wake()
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
