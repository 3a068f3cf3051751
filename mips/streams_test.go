package mips

import (
	"io"
	"strings"
	"testing"

	"minebus/core/text"
)

func TestStrayBytesShowAsWindows1252HoweverTheyAreSplit(t *testing.T) {
	for printed, want := range map[string]string{
		"20\xb0C": "20°C", "caf\xe9": "café", "é€😀\ufffd": "é€😀\ufffd", "\xe9é\xe2\x82!": "ééâ‚!", "\xf0\x9f": "ðŸ",
	} {
		if got := text.Legible(printed); got != want {
			t.Errorf("Legible(%q) = %q, want %q", printed, got, want)
		}
		for size := 1; size <= len(printed); size++ {
			var got strings.Builder
			w := newOutputWriter(&got)
			for i := 0; i < len(printed); i += size {
				w.print([]byte(printed[i:min(i+size, len(printed))]))
			}
			w.release()
			if err := w.Flush(); err != nil || got.String() != want {
				t.Errorf("%q in pieces of %d gives %q, want %q; error %v", printed, size, got.String(), want, err)
			}
		}
	}
}

func TestDataIsUnchangedExceptOnATerminal(t *testing.T) {
	for terminal, want := range map[bool]string{false: "\x9b2J\xb0", true: "›2J°"} {
		var got strings.Builder
		w := newOutputWriter(&got)
		w.terminal = terminal
		w.printData([]byte("\x9b2J\xb0"))
		if err := w.Flush(); err != nil || got.String() != want {
			t.Errorf("got %q, want %q; error %v", got.String(), want, err)
		}
	}
}

func TestInputLinesHoweverTheyWereSaved(t *testing.T) {
	for _, saved := range []string{
		"1\n\n2\n", "1\r\r2\r", "1\r\n\r\n2\r\n", "\ufeff1\n\n2\n",
		"\xff\xfe1\x00\r\x00\n\x00\n\x002\x00\n\x00", "\xfe\xff\x001\x00\n\x00\n\x002\x00\n",
	} {
		r := newInputReader(strings.NewReader(saved), io.Discard)
		for _, want := range []string{"1\n", "\n", "2\n", ""} {
			if got, _ := r.line(); got != want {
				t.Errorf("%q: got the line %q, want %q", saved, got, want)
			}
		}
		if got, _ := newInputReader(strings.NewReader(saved), io.Discard).raw(); got != saved {
			t.Errorf("service 14 gets %q for %q", got, saved)
		}
	}
}
