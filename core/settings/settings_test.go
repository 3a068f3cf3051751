package settings

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var schema = Schema{
	Options: []Option{{"theme", func(value string) error {
		if value != "light" {
			return errors.New("no such theme")
		}
		return nil
	}}, {"mode", func(string) error { return nil }}},
	Actions: []string{"flag", "quit"},
}

func load(t *testing.T, content string) *Settings {
	t.Helper()
	path := filepath.Join(t.TempDir(), "settings.toml")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load(path, path+".json", schema)
}

func TestAWrongNameOrValueCostsOnlyItself(t *testing.T) {
	for lines, want := range map[string]string{
		"thme = 'light'\n[keys]":      `:2: "thme" is not a setting; did you mean "theme"?`,
		"theme = 'pink'\n[keys]":      ":2: no such theme",
		"theme = 1\n[keys]":           ":2: theme takes a word",
		"quit = 'x'\n[keys]":          ":2: quit is an action",
		"[kyes]\n[keys]":              `:2: "kyes" is not a setting; did you mean "keys"?`,
		"[keys]\nqiut = 'x'":          `:3: "qiut" is not an action; did you mean "quit"?`,
		"[keys]\nquit = 'spcae'":      `:3: "spcae" is not a key; did you mean "space"?`,
		"[keys]\nquit = ''":           `:3: "" is not a key`,
		"[keys]\nquit = 'ctrl+c'":     `:3: "ctrl+c" cannot be bound`,
		"[keys]\ntheme = 'light'":     ":3: theme is not an action",
		"[keys]\nquit = [\n1,\n2]\n#": ":3: quit takes a key in quotes",
	} {
		s := load(t, "mode = 'classic'\n"+lines+"\nflag = 'x'\n")
		if len(s.Problems) != 1 || !strings.HasPrefix(s.Problems[0], "settings.toml"+want) {
			t.Errorf("%q: %q, want %q", lines, s.Problems, want)
		}
		if s.Value("mode") != "classic" || !slices.Equal(s.Keys.For("flag", "f"), []string{"x"}) {
			t.Errorf("%q loses other settings: %+v", lines, s)
		}
	}
}

func TestAFileThatIsNotTOMLIsRefusedWithItsLine(t *testing.T) {
	for _, line := range []string{"theme = light", `theme = "light`, "mode = 'other'", "[keys"} {
		s := load(t, "mode = 'classic'\n"+line+"\n")
		if len(s.Problems) != 1 || !strings.HasPrefix(s.Problems[0], "settings.toml:2: no settings are used") || s.Value("mode") != "" {
			t.Errorf("%q gives %+v", line, s)
		}
	}
}

func TestFormsOfTheSameFile(t *testing.T) {
	const plain = "theme = 'light'\n[keys]\nflag = ['X', 'ctrl+r']\n"
	for _, content := range []string{
		plain,
		"\ufeff" + strings.ReplaceAll(plain, "\n", "\r\n"),
		"\xff\xfe" + strings.Join(strings.Split(plain, ""), "\x00") + "\x00",
		strings.ToUpper(plain),
		"# caf\xe9\n" + plain,
		"keys.flag = [\n'X', # both\n'Ctrl-R',\n]\ntheme = 'light'",
		"keys = {flag = ['X', 'ctrl+r']}\ntheme = 'light'",
	} {
		if s := load(t, content); s.Problems != nil || s.Value("theme") != "light" || !slices.Equal(s.Keys["flag"], []string{"X", "ctrl+r"}) {
			t.Errorf("%q gives %+v", content, s)
		}
	}
}

func TestRememberMergesAndSetsDamageAside(t *testing.T) {
	s := load(t, "mode = 'classic'")
	if err := os.WriteFile(s.memoryPath, []byte("{torn"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(s.Remember(map[string]string{"theme": "light"}), s.Remember(map[string]string{"mode": "course"})); err != nil {
		t.Fatal(err)
	}
	next := Load(strings.TrimSuffix(s.memoryPath, ".json"), s.memoryPath, schema)
	if aside, _ := os.ReadFile(s.memoryPath + ".unreadable"); next.Value("theme") != "light" || next.Value("mode") != "classic" || string(aside) != "{torn" {
		t.Errorf("the next run has %+v, and %q was set aside", next, aside)
	}
}
