// Package scenarios holds the built-in marking scenarios.
package scenarios

import "embed"

// Files has a scenario in each Lua file at the top, and the modules that they share in lib.
//
//go:embed *.lua lib/*.lua
var Files embed.FS
