// Package programs holds the built-in MIPS programs.
package programs

import "embed"

// Files has each program as a .asm file, beside the .inc files that they include.
//
//go:embed *.asm *.inc
var Files embed.FS
