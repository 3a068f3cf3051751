package dialect

// Assembly is how a dialect's source differs from MARS's.
type Assembly struct{}

var (
	pittAssembly = Assembly{}
	spimAssembly = Assembly{}
)
