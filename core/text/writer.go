package text

import (
	"io"

	"golang.org/x/term"
)

// SafeWriter returns a writer for what a user's code prints. A terminal gets each
// write made Safe; a file or a pipe gets the bytes as they are.
func SafeWriter(w io.Writer) io.Writer {
	if file, ok := w.(interface{ Fd() uintptr }); ok && term.IsTerminal(int(file.Fd())) {
		return terminalWriter{w}
	}
	return w
}

type terminalWriter struct{ to io.Writer }

func (w terminalWriter) Write(p []byte) (int, error) {
	if _, err := io.WriteString(w.to, Safe(string(p))); err != nil {
		return 0, err
	}
	return len(p), nil
}
