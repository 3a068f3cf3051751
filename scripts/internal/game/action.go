package game

// An Action is a move with its arguments, as Game.Move takes them.
type Action struct {
	Name string
	Args []any
}
