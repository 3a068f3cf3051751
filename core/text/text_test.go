package text

import "testing"

func TestDecode(t *testing.T) {
	for file, want := range map[string]string{
		"a\r\nb\rc":             "a\nb\nc",
		"\xef\xbb\xbfé":         "é",
		"\x93caf\xe9\x94":       "\x93caf\xe9\x94",
		"\xff\xfea\x00\r\x00":   "a\n",
		"\xfe\xff\x00a\x20\xac": "a€",
	} {
		if got, _ := Decode([]byte(file)); got != want {
			t.Errorf("%q is read as %q, want %q", file, got, want)
		}
	}
}

func TestStrayBytesAreNeverControlCharacters(t *testing.T) {
	for b := 0x80; b <= 0xff; b++ {
		if r, size := FirstRune(string([]byte{byte(b)})); isControl(r) || size != 1 {
			t.Errorf("%#x is shown as %q", b, r)
		}
	}
}

func TestSafeLeavesOnlyText(t *testing.T) {
	if got := Safe("a\x1b[2J\u009b\u202e\tb\r\n"); got != "a?[2J??\tb?\n" {
		t.Errorf("got %q", got)
	}
}

func TestHint(t *testing.T) {
	for word, want := range map[string]string{
		"rigth": `; did you mean "right"?`,
		"LEFT":  `; did you mean "left"?`,
		"jump":  "; choose from left, right",
	} {
		if got := Hint(word, []string{"left", "right"}); got != want {
			t.Errorf("%s: got %q, want %q", word, got, want)
		}
	}
}
