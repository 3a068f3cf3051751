package docs

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// In a page, a fence marked file=NAME is written to that file. A fence marked
// console has commands after "$ " and their output, where a line "..." stands
// for any lines, "..." within a line for any text, and "[status N]" for a
// status other than 0.
var (
	fence    = regexp.MustCompile("(?ms)^```(\\w+)(?: file=(\\S+))?\n(.*?)^```$")
	prompt   = regexp.MustCompile(`(?m)^\$ `)
	link     = regexp.MustCompile(`\]\(([^)#:]*)(?:#([^)]*))?\)`)
	heading  = regexp.MustCompile(`(?m)^#+ (.*)$`)
	unlinked = regexp.MustCompile(`[^\w -]`)
	trailing = regexp.MustCompile(`(?m) +$`)
)

// offline points the Go walkthrough at this clone, and has it copy our
// requirements, since go mod tidy would download our dependencies' test modules.
var offline = strings.NewReplacer(
	"minebus=../minebus", `minebus="$CLONE"`,
	"$ go mod tidy", `$ cp "$CLONE/go.sum" . && sed -n '/^require/,$p' "$CLONE/go.mod" >>go.mod && go mod edit -require minebus@v0.0.0`,
)

func pages(t *testing.T) map[string]string {
	names, _ := filepath.Glob("*.md")
	texts := map[string]string{}
	for _, name := range append(names, "../README.md") {
		page, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		texts[name] = strings.ReplaceAll(string(page), "\r\n", "\n")
	}
	return texts
}

func TestExamples(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the examples need a shell")
	}
	bin := t.TempDir()
	if out, err := exec.Command("go", "build", "-o", filepath.Join(bin, "minebus"), "..").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	clone, err := filepath.Abs("..")
	if err != nil {
		t.Fatal(err)
	}
	environment := func(t *testing.T) []string {
		return append(os.Environ(),
			"PATH="+bin+string(os.PathListSeparator)+os.Getenv("PATH"),
			"MINEBUS_SOUND=off", "XDG_STATE_HOME="+t.TempDir(), "XDG_CONFIG_HOME="+t.TempDir(),
			"CLONE="+clone, "GOPROXY=off",
		)
	}
	t.Run("python", func(t *testing.T) { testPython(t, environment(t)) })
	for name, page := range pages(t) {
		t.Run(filepath.Base(name), func(t *testing.T) {
			t.Parallel()
			folder, env := t.TempDir(), environment(t)
			for _, block := range fence.FindAllStringSubmatch(offline.Replace(page), -1) {
				if language, file, body := block[1], block[2], block[3]; file != "" {
					write(t, filepath.Join(folder, file), body)
				} else if language == "console" {
					for _, exchange := range prompt.Split(body, -1)[1:] {
						converse(t, folder, env, exchange)
					}
				}
			}
		})
	}
}

func write(t *testing.T, path, text string) {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

func converse(t *testing.T, folder string, env []string, exchange string) {
	line, want, _ := strings.Cut(exchange, "\n")
	command := exec.CommandContext(t.Context(), "sh", "-c", line)
	command.Dir, command.Env = folder, env
	out, _ := command.CombinedOutput()
	got := trailing.ReplaceAllString(string(out), "")
	if got != "" && !strings.HasSuffix(got, "\n") {
		got += "\n"
	}
	if status := command.ProcessState.ExitCode(); status != 0 {
		got += fmt.Sprintf("[status %d]\n", status)
	}
	pattern := ""
	for wanted := range strings.Lines(want) {
		if wanted == "...\n" {
			pattern += `(?:[^\[\n].*\n|\n)*`
		} else {
			pattern += strings.ReplaceAll(regexp.QuoteMeta(wanted), `\.\.\.`, `.*`)
		}
	}
	if !regexp.MustCompile(`\A` + pattern + `\z`).MatchString(got) {
		t.Errorf("$ %s\n%s\nbut the page says\n%s", line, got, want)
	}
}

// A release has only the README and this folder, so no link may lead elsewhere.
func TestLinksLeadSomewhere(t *testing.T) {
	texts := pages(t)
	for name, page := range texts {
		for _, match := range link.FindAllStringSubmatch(fence.ReplaceAllString(page, ""), -1) {
			target, anchor := name, match[2]
			if match[1] != "" {
				target = strings.TrimPrefix(filepath.Join(filepath.Dir(name), match[1]), filepath.FromSlash("../docs/"))
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", name, err)
			} else if !filepath.IsLocal(target) && texts[filepath.ToSlash(target)] == "" {
				t.Errorf("%s: %s is not in a release", name, target)
			} else if anchor != "" && !hasHeading(texts[target], anchor) {
				t.Errorf("%s: %s has no heading %s", name, target, anchor)
			}
		}
	}
}

func hasHeading(page, anchor string) bool {
	return slices.ContainsFunc(heading.FindAllStringSubmatch(fence.ReplaceAllString(page, ""), -1), func(match []string) bool {
		return anchor == strings.ReplaceAll(unlinked.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-")
	})
}
