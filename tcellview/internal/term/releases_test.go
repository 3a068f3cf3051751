package term

import (
	"strings"
	"testing"
)

func TestReleasesAreReported(t *testing.T) {
	// Here ^ is an escape. A key that goes down is +, and one that comes up is -.
	const on = "^[?31u"
	for input, want := range map[string]string{
		on + "^[D^[1;1:2D^[1;1:3D":                 "+ left + left -",
		on + "^[1;129A^[1;129:3A":                  "+ up -",
		on + "^[122;;122u^[122;1:3u^[13u^[13;1:3u": "+ z - + enter -",
		on + "^[57441;2u^[47:63;2;63u^[57441;1:3u": "+shift + ? -shift",
		on + "^[113;65;81u^[113;;64u^[0;;229u":     "+ Q + @ å",
		on + "^[99;5u^[99;5:3u^[112;3u":            "+ ctrl+c - + alt+p",
		on + "^[P^[1;1:3P^[15~^[15;1:2~^[15;1:3~":  "f1 f5 f5",
		on + "^[?5u^[D^[1;1:3D":                    "left",
		"^[?7u^[D^[27u":                            "left escape",
		"^[37;75;0;1;256;1_^[37;75;0;0;256;1_":     "+ left -",
		"^[90;44;122;1;0;1_^[90;44;122;0;0;1_":     "+ z -",
		"^[17;29;0;1;8;1_^[17;29;0;0;0;1_":         "+ctrl -ctrl",
		"^[0;0;97;1;0;1_":                          "a",
	} {
		if got := decode(&TTY{}, strings.ReplaceAll(input, "^", "\x1b")); got != want {
			t.Errorf("%q gave %q, not %q", input, got, want)
		}
	}
}
