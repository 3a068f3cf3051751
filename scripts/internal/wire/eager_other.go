//go:build !unix

package wire

import "io"

func eagerly(in io.Reader) io.Reader { return in }
