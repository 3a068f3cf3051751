package marking

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestDiscovery(t *testing.T) {
	names := assignments{wanted: "mine_game", known: []string{"mine", "mine_game", "mine_init"}}
	// A file is written "path" or "path<included"; one that cannot be marked is found as "path!".
	for _, c := range []struct{ name, files, want string }{
		{"both assignments", "b/mine_game.asm b/mine_init.asm a/Mine-Game.ASM a/scratch.s", "a/Mine-Game.ASM b/mine_game.asm"},
		{"flat", "bob.s alice.asm notes.txt", "alice.asm bob.s"},
		{"prefixes", "al_1_mine_game.asm al_2_mine_init.asm bo_3_mine_init.asm cy.asm", "al_1_mine_game.asm bo_3_mine_init.asm cy.asm"},
		{"junk", "a/x.asm a/._x.asm __MACOSX/a/x.asm .git/y.s", "a/x.asm"},
		{"helpers", "a/x.asm<Util.asm a/util.asm b/src/x.asm<../lib/h.asm b/lib/h.asm b/docs/r.pdf", "a/x.asm b/src/x.asm"},
		{"no source", "a/x.asm b/report.pdf c.zip a.zip d.asm.txt", "a/x.asm b! c.zip! d.asm.txt!"},
		{"sections", "s/a/x.asm s/b/x.asm s/c/x.pdf", "s/a/x.asm s/b/x.asm s/c!"},
		{"a copy hides nobody", "a/x.asm<../b/y.asm b/y.asm", "a/x.asm b/y.asm"},
		{"nor does one in a flat folder", "al.asm<bo.asm bo.asm cy.asm", "al.asm bo.asm cy.asm"},
		{"one person's parts", "game.asm<util.asm util.asm", "game.asm"},
		{"a small section", "a/x.asm mon/kim/x.asm mon/lee/r.pdf", "a/x.asm mon/kim/x.asm mon/lee!"},
		{"strays", "al.asm al.pdf bo cy.pdf di.txt marks.csv", "al.asm bo! cy.pdf! di.txt!"},
		{"a wrapper", "w/al.asm w/bo.asm w/cy_mine_game.asm", "w/al.asm w/bo.asm w/cy_mine_game.asm"},
		{"flat sections", "x/al.asm x/di_mine_game.asm y/Bo.asm y/cy.asm", "x/al.asm y/Bo.asm y/cy.asm x/di_mine_game.asm"},
		{"Canvas", "al_111_501_g.asm al_111_502_g-1.asm bo_LATE_222_503_r.pdf", "al_111_502_g-1.asm bo_LATE_222_503_r.pdf!"},
		{"Moodle", "A_1_assignsubmission_file_/g.asm A_1_assignsubmission_onlinetext_/t.html B_2_assignsubmission_file_g.asm", "A_1_assignsubmission_file_/g.asm B_2_assignsubmission_file_g.asm"},
		{"anonymous Canvas", "anon_aB3x9_501_g.asm anon_aB3x9_502_r.pdf LATE_anon_77Kqp_503_g.asm", "LATE_anon_77Kqp_503_g.asm anon_aB3x9_501_g.asm"},
		{"Moodle's default group", "Team_assignsubmission_file/g.asm Team_assignsubmission_onlinetext/t.html", "Team_assignsubmission_file/g.asm"},
		{"a classmate's paper", "al/x.asm al/design.pdf mon/bo.asm mon/bo.pdf mon/nia.pdf", "al/x.asm mon/bo.asm mon/nia.pdf!"},
		{"the class's usual name", "al/sum.asm al/why.pdf bo/sum.asm cy/sum.asm cy/attempt.asm", "al/sum.asm bo/sum.asm cy/sum.asm"},
		{"one name in two sections", "mon/al.asm mon/bo.asm tue/al.asm", "mon/al.asm mon/bo.asm tue/al.asm"},
		{"folders of one student", "zo/project/mine_game.asm zo/writeup/r.pdf yu/part1/mine_game.asm yu/part2/x.asm", "yu/part1/mine_game.asm zo/project/mine_game.asm"},
		{"students named like sections", "s2/mine_game.asm s2/old.asm s1/mine_game.asm", "s1/mine_game.asm s2/mine_game.asm"},
		{"numbered students", "a/x.asm mon/submission_1.asm mon/submission_2.asm tue/solution3.asm tue/solution4.asm", "a/x.asm tue/solution3.asm tue/solution4.asm mon/submission_1.asm mon/submission_2.asm"},
		{"an old copy", "al_111_501_mine_game.asm al_111_502_mine_game_old.asm", "al_111_501_mine_game.asm"},
		{"only helpers", "a/x.asm<y.asm a/y.asm<x.asm b/x.asm", "a! b/x.asm"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			for file := range strings.FieldsSeq(c.files) {
				path, included, _ := strings.Cut(file, "<")
				if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
					t.Fatal(err)
				}
				if err := os.WriteFile(path, []byte(`.include "`+included+`"`), 0o666); err != nil {
					t.Fatal(err)
				}
			}
			var found []string
			for _, s := range discover(".", course{names: names}, false, &unpacked{}).submissions {
				if s.Problem != "" {
					s.Label += "!"
				}
				found = append(found, s.Label)
			}
			if got := strings.Join(found, " "); got != c.want {
				t.Errorf("found %q, want %q", got, c.want)
			}
		})
	}
}
