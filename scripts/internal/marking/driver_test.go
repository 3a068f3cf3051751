package marking

import "testing"

func TestRoutinesAreExportedWhateverEndsALine(t *testing.T) {
	d := &driver{labels: []string{"main"}, words: []string{"main", "add2"}}
	for _, end := range []string{"\n", "\r\n", "\r"} {
		got := d.exportRoutines([]byte(".globl main" + end + "# adds" + end + "add2: jr $ra"))
		if want := "\n# adds\nadd2: jr $ra\n.globl add2"; got != want {
			t.Errorf("with %q: got %q, want %q", end, got, want)
		}
	}
}
