package host

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestImportsNoDevice(t *testing.T) {
	listed, err := exec.Command("go", "list", "-deps", ".").Output()
	packages := strings.Fields(string(listed))
	if err != nil || !slices.Contains(packages, "minebus/core") {
		t.Fatalf("go list: %v\n%s", err, listed)
	}
	for _, name := range packages {
		if strings.HasPrefix(name, "minebus/devices") || strings.HasPrefix(name, "minebus/mips") {
			t.Errorf("the host depends on %s; give it a Binding instead", name)
		}
	}
}
