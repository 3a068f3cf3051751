package roster

import (
	"archive/zip"
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"minebus/core/source"
)

// In these tests a source is the names of the files that it includes.
var course = Course{Assignment: "mine_game", Language: source.Language{
	Extensions: []string{".asm", ".s"},
	Outline:    func(text string) source.Outline { return source.Outline{Includes: strings.Fields(text)} },
}}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func zipOf(t *testing.T, prefix string, files map[string]string) string {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for name, content := range files {
		file, err := w.Create(prefix + name)
		must(t, err)
		_, err = io.WriteString(file, content)
		must(t, err)
	}
	must(t, w.Close())
	return out.String()
}

func write(t *testing.T, prefix string, files map[string]string) {
	for name, content := range files {
		must(t, os.MkdirAll(filepath.Dir(prefix+name), 0o777))
		must(t, os.WriteFile(prefix+name, []byte(content), 0o666))
	}
}

// parse reads a file as "path" or "path<included". One in a zip is "a.zip:path".
func parse(t *testing.T, list string) map[string]string {
	files := map[string]string{}
	for file := range strings.FieldsSeq(list) {
		path, content, _ := strings.Cut(file, "<")
		if outer, inner, zipped := strings.Cut(path, ":"); zipped {
			path, content = outer, zipOf(t, "", map[string]string{inner: content})
		}
		files[path] = content
	}
	return files
}

// rows writes each row as "student#id=program", with "!" for a problem and "?" for an include that fails.
func rows(t *testing.T, paths ...string) string {
	r, err := New(course, paths)
	must(t, err)
	defer r.Close()
	var all []string
	for _, path := range paths {
		for _, s := range r.At(path) {
			row := strings.TrimSuffix(s.Student+"#"+s.ID, "#")
			if s.Problem != "" {
				row += "!"
			} else {
				row += "=" + filepath.Base(s.Path)
			}
			for _, file := range r.Read(s) {
				if file.Problem != "" {
					row += "?"
				}
			}
			all = append(all, row)
		}
	}
	return strings.Join(all, " ")
}

func TestAClassIsTheSameAsAFolderAndAsAZip(t *testing.T) {
	const uuid, first, second = "11111111-2222-4333-8444-55555555aaaa", "_attempt_2026-10-01-12-00-00", "_attempt_2026-10-02-09-00-00"
	for _, c := range []struct{ name, files, want string }{
		{"files", "Zoe.s Émile.asm al.asm al.pdf bo.pdf cy.asm.txt README.md marks.csv", "al=al.asm bo! cy=cy.asm.txt Émile=Émile.asm Zoe=Zoe.s"},
		{"folders", "a/x.asm a/._x.asm __MACOSX/a/x.asm .git/y.s b/r.pdf c/w/x.asm d.zip:x.asm e.zip", "a=x.asm b! c=x.asm d=x.asm e!"},
		{"an unpacked zip", "a/x.asm a.zip:y.asm b/x.asm", "a=x.asm b=x.asm"},
		{"two assignments", "a/Mine-Game.ASM a/main.s b/b_mine_game.asm b/b_mine_init.asm", "a=Mine-Game.ASM b=b_mine_game.asm"},
		{"parts", "a/x.asm<mylib.asm a/MyLib.asm b/src/x.asm<../lib/h.asm b/lib/h.asm", "a=x.asm b=x.asm"},
		{"no guess", "a/x.asm a/y.asm b/main.asm b/old.asm mon/c/x.asm mon/d/x.asm", "a! b=main.asm mon!"},
		{"a classmate's file", "a/x.asm<../b/y.asm b/y.asm c.asm<d.asm d.asm", "a=x.asm? b=y.asm c=c.asm? d=d.asm"},
		{"one student", "main.asm<util.asm util.asm report.pdf", "class=main.asm"},
		{"a stray main", "main.asm al.asm", "al=al.asm main=main.asm"},
		{"Canvas", "al_42_9_g.asm<u.asm al_42_10_g-1.asm<u.asm al_42_11_u-" + uuid + ".asm bo_LATE_7_12_r.pdf cy_8_13_w.zip:a.asm cy_8_14_w-1.zip:b.asm di_9_text.html",
			"al#42=al_42_10_g-1.asm bo#7! cy#8=b.asm di#9!"},
		{"Canvas's namesakes", "al_1_5_g.asm al_2_6_g.asm<al_1_5_g.asm", "al#1=al_1_5_g.asm al#2=al_2_6_g.asm?"},
		{"anonymous Canvas", "anon_aB3x9_501_g.asm anon_aB3x9_502_r.pdf LATE_anon_77Kqp_503_g.asm", "anon_77Kqp#anon_77Kqp=LATE_anon_77Kqp_503_g.asm anon_aB3x9#anon_aB3x9=anon_aB3x9_501_g.asm"},
		{"not Canvas", "h_1_24_al.asm h_1_24_bo.asm h_1_001_cy.asm", "h_1_001_cy=h_1_001_cy.asm h_1_24_al=h_1_24_al.asm h_1_24_bo=h_1_24_bo.asm"},
		{"Moodle", ".C_3_assignsubmission_file/g.asm A_1_assignsubmission_file_/g.asm A_1_assignsubmission_onlinetext_/t.html B_2_assignsubmission_file_g.asm T_assignsubmission_file/g.asm",
			".C#3=g.asm A#1=g.asm B#2=B_2_assignsubmission_file_g.asm T=g.asm"},
		{"Blackboard", "P_2_a_b" + first + "_main.asm P_2_a_b" + second + "_w.zip:g.asm P_2_a_b" + second + ".txt P_2_c_b" + first + ".txt", "a_b#a_b=g.asm c_b#c_b!"},
		{"downloads of sections", "mon/al_1_5_w.zip:g.asm mon/bo_2_6_r.pdf cy/lab_1_2_x.asm", "al#1=g.asm bo#2! cy=lab_1_2_x.asm"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			files := parse(t, c.files)
			write(t, "class/", files)
			write(t, "", map[string]string{"class.zip": zipOf(t, "", files), "wrapped.zip": zipOf(t, "class/", files)})
			for _, path := range []string{"class", "class.zip", "wrapped.zip"} {
				if got := rows(t, path); got != c.want {
					t.Errorf("%s: got %q, want %q", path, got, c.want)
				}
			}
		})
	}
}

func TestCommandLines(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "", parse(t, "a/x.asm<U.asm a/u.asm b/x.asm<../a/u.asm mon/c.asm mon/d.asm top.asm<a/u.asm"))
	for paths, want := range map[string]string{
		"a b mon":         "a=x.asm b=x.asm? c=c.asm d=d.asm",
		"a/x.asm b/x.asm": "x=x.asm x=x.asm?",
		"a/x.asm a/u.asm": "x=x.asm? u=u.asm",
		"top.asm":         "top=top.asm",
		"top.asm a":       "top=top.asm? a=x.asm",
	} {
		if got := rows(t, strings.Fields(paths)...); got != want {
			t.Errorf("%s: got %q, want %q", paths, got, want)
		}
	}
}

func TestALinkReachesNoClassmate(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "", parse(t, "class/a/x.asm class/b/x.asm<l.asm class/c/r.pdf elsewhere/x.asm"))
	for link, target := range map[string]string{"b/l.asm": "../a/x.asm", "c/x.asm": "../a/x.asm", "d.asm": "a/x.asm", "e": "../elsewhere"} {
		if err := os.Symlink(target, "class/"+link); err != nil {
			t.Skip(err)
		}
	}
	if got, want := rows(t, "class"), "a=x.asm b=x.asm? c=x.asm? d! e=x.asm"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestANameNeedNotBeUTF8(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "", parse(t, "class/al.asm"))
	if err := os.Mkdir("class/m\xfc", 0o777); err != nil {
		t.Skip(err)
	}
	write(t, "class/", parse(t, "m\xfc/x.asm<y.asm m\xfc/y.asm z\xf6.asm"))
	if got, want := rows(t, "class"), "al=al.asm m\xfc=x.asm z\xf6=z\xf6.asm"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
