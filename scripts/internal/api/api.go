// Package api holds the LuaLS annotations of all that Lua can use.
package api

import (
	"embed"
)

// Files are the annotations, for an editor's library folder.
//
//go:embed *.lua
var Files embed.FS
