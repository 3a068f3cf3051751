package companion

// AidKeys implements session.AidProvider, with the keys of the built-ins that have their own key.
func (g *Group) AidKeys() (keys []string) {
	for _, binding := range g.Bindings() {
		keys = append(keys, binding.Key)
	}
	for _, o := range g.offers {
		if m := g.member(o.file); m != nil && !m.running.off && bound(m.running, o.key) != nil {
			keys = append(keys, o.key)
		}
	}
	return keys
}
