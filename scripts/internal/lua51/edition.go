package lua51

// An Edition is one fixed behaviour of the language. Playback runs a Lua device's
// source again, so a recording needs the edition that made it, wrong answers included.
type Edition int

const (
	// Current has every correction.
	Current Edition = iota
	// Released is the Lua of version 1 recordings. What its code can observe never changes.
	Released
)
