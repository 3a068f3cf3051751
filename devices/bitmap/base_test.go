package bitmap

import (
	"testing"

	"minebus/core"
)

func TestBasesHaveNames(t *testing.T) {
	for written, want := range map[string]uint32{"$gp": 0x10008000, "gp": 0x10008000, "data": 0x10010000, "heap": 0x10040000, "stack": 0} {
		if got, err := readBaseOption(core.Options{"base": written}); got != want || (err != nil) != (want == 0) {
			t.Errorf("%s is %#x, %v", written, got, err)
		}
	}
}

func TestADisplayMustEndInMemory(t *testing.T) {
	for base, fits := range map[string]bool{"0xffff0000": true, "0xffff0004": false, "0x7fffff00": false, "heap": true} {
		if err := checkEnd(core.Options{"base": base, "unit": "2", "width": "256"}); (err == nil) != fits {
			t.Errorf("at %s: %v", base, err)
		}
	}
}

func TestTheCodeGivesABaseThatCommentsOmit(t *testing.T) {
	for code, want := range map[string]string{
		"sw $0, 0x10040000": "0x10040000", "li $t0, 268468224": "0x10008000", "lw $t0, 0xffff0000": "",
		"nop # 0x10040000": "", "sw $0, 0x10040000\nsw $0, 0x10010000": "",
	} {
		if got := baseFromCode(core.Options{}, &core.Program{Sources: []core.Source{{Text: code}}})["base"]; got != want {
			t.Errorf("%s gives %q", code, got)
		}
	}
}
