package replay

// Try is core.Machine.Try for a live timeline, which records nothing of it.
// What is saved inside can be restored only inside a Try.
func (t *Timeline) Try(try func()) {
	if !t.unrecorded {
		recorded := *t
		*t = *Unrecorded(t.machine)
		// The machine reads an asset only once, and the real run may need it later.
		t.machine.OnAsset(recorded.addAsset)
		defer func() {
			*t = recorded
			t.machine.OnAsset(t.addAsset)
		}()
	}
	t.machine.Try(try)
}
