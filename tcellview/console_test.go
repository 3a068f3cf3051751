package tcellview

import (
	"testing"

	"github.com/gdamore/tcell/v2"
)

// echo sleeps, reads a line and prints it after a star, until the input ends.
const echo = `
	.data
line:	.space 200
	.text
again:	li $a0, 60
	li $v0, 32
	syscall
	la $a0, line
	sb $zero, line
	li $a1, 200
	li $v0, 8
	syscall
	lb $t0, line
	beqz $t0, end
	li $a0, '*'
	li $v0, 11
	syscall
	la $a0, line
	li $v0, 4
	syscall
	j again
end:	li $v0, 10
	syscall`

func TestLineEditing(t *testing.T) {
	p := running(t, echo)
	p.enter("uick fx wrong", tcell.KeyCtrlW, tcell.KeyBackspace, tcell.KeyLeft, "ö", tcell.KeyHome, "q")
	if x, y, shown := p.screen.GetCursor(); x != 1 || y != 0 || !shown {
		t.Errorf("the caret is at %d, %d", x, y)
	}
	p.enter("\r")
	p.sees("*quick föx")
}

func TestPastedAndTypedAheadLinesAreKept(t *testing.T) {
	p := running(t, echo)
	p.enter(tcell.NewEventPaste(true), "one\rtwo\r", tcell.NewEventPaste(false), "q+p\r", tcell.KeyCtrlD)
	p.sees("*one", "*two", "*q+p", "ended with status 0")
	p.enter("q")
	if !p.quit {
		t.Error("q does not quit once the program has ended")
	}
}

func TestCharacterReadTakesAKeyAtOnce(t *testing.T) {
	p := running(t, "loop: li $v0, 12\nsyscall\nmove $a0, $v0\nli $v0, 1\nsyscall\nj loop")
	p.enter("a")
	p.sees("a97")
	p.enter("\r")
	p.sees("\n10")
}

func TestScrollback(t *testing.T) {
	p := running(t, "loop: move $a0, $t0\nli $v0, 34\nsyscall\nli $a0, 10\nli $v0, 11\nsyscall\naddiu $t0, $t0, 1\nblt $t0, 50, loop")
	p.sees("0x00000031")
	p.enter(tcell.KeyPgUp, tcell.KeyPgUp, tcell.KeyPgUp)
	p.sees("0x00000000", "0x00000015", "scrolled back")
	p.doesNotSee("0x00000016")
	p.enter(tcell.KeyPgDn, tcell.KeyPgDn)
	p.sees("0x00000031")
	p.doesNotSee("scrolled back")
}

func TestEscapeSequencesStayText(t *testing.T) {
	running(t, "li $v0, 11\nli $a0, 27\nsyscall\nli $a0, 'c'\nsyscall").sees("?c")
}

func TestPrintsHaveRoomUnderAConsole(t *testing.T) {
	p := running(t, "li $a0, '*'\nli $v0, 11\nsyscall\nspin: j spin")
	for _, line := range []string{"first", "second", "third", "fourth", "fifth"} {
		p.session.Print(line)
	}
	p.resize(80, 24)
	p.sees("first", "fifth")
}
