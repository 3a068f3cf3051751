package scenarios_test

import (
	"cmp"
	"flag"
	"slices"
	"strings"
	"testing"
)

// A variant is a program with small edits, and the groups, if any, in which it must lose marks.
type variant struct {
	name    string
	program string // the scenario's namesake if empty
	loses   string // separated by commas
	edits   []string
}

func edits(list ...string) []string { return list }

const (
	student      = "student"
	constantSeed = "main: => main: li $a0, 0; li $a1, 1234; li $v0, 40; syscall"
)

var (
	minesCollide = edits("andi $t0, $t0, HAS_MINE; bnez $t0, scatter_draw => nop")
	lastCellSafe = edits("lw $a1, cell_count; li $v0, RANDOM_BELOW => lw $a1, cell_count; addiu $a1, $a1, -1; li $v0, RANDOM_BELOW")
	numbersShort = edits("la $t0, neighbours; lw $t1, 0($t0); lay_next => la $t0, neighbours+4; lw $t1, 0($t0); lay_next")
	resetIgnored = edits("j on_size => beq $t0, 0x40, ready; j on_size")
	sizeIgnored  = edits("j on_size => beq $t0, 0x20, ready; j on_size")
)

var gameVariants = []variant{
	{"a student's style", student, "", nil},
	{"other choices", "", "", edits(
		constantSeed,
		"new_board:; => new_board:; andi $t0, $a0, 255; li $a0, 0xa0808; beq $t0, 8, sized; "+ // It knows only three sizes.
			"li $a0, 0xf0c0c; beq $t0, 12, sized; li $a0, 0x141010; sized: ",
		"la $a0, flag_if_closed; jal for_each_cell => nop",
		"show_truth:; lbu $t0, 0($a0) => show_truth:; lbu $t0, 0($a0); andi $t1, $t0, 0x30; bne $t1, 0x30, other; jr $ra; other: nop",
		`la $a0, show_truth => .data; advice: .asciiz "Maybe you win next time\n"; .text; la $a0, advice; li $v0, 4; syscall; la $a0, show_truth`)},

	{"a crossed mine, and a win by flags", student, "", edits(
		"bnez $t4, bared => beqz $t4, plain; li $t1, 11; plain: nop",
		"add $t2, $t2, $t3; bne $t2, $s3, idle => li $t9, 0; each: lb $t0, hid($t9); lb $t1, 0xffff8000($t9); add $t0, $t0, $t1; "+
			"beq $t0, 10, idle; addi $t9, $t9, 1; blt $t9, $s3, each")},

	{"no look at the board", "", "Part I", edits("la $a0, show_contents; jal for_each_cell; jal wait_for_enter => nop")},
	{"mines collide", "", "Part I", minesCollide},
	{"numbers miss a direction", "", "Part I, Part II, Part III, Part IV, Part V", numbersShort},
	{"12 for the exploded mine", "", "Part II, Part IV", edits("li $a1, SHOW_EXPLODED => li $a1, 12")},
	{"a flag does not shield", "", "Part II", edits("bnez $t1, left_done; andi $t1, $t0, IS_OPEN => andi $t1, $t0, IS_OPEN")},
	{"a flag stays on", student, "Part II", edits("bne $s6, 12, idle => j idle")},
	{"Reset is ignored", "", "Part II, Part V", resetIgnored},
	{"a new size is ignored", "", "Part II", sizeIgnored},
	{"no flood", "", "Part III", edits("bnez $s1, open_done => j open_done", "bne $t0, $v0, chord_done => beqz $t0, chord_done; bne $t0, $v0, chord_done")},
	{"the flood reopens cells", "", "Part III", edits(
		"andi $t0, $t0, IS_OPEN; bnez $t0, open_next => andi $t0, $t0, MINES_AROUND; bnez $t0, open_next")},
	{"the flood misses the right", "", "Part III", edits(
		"open_neighbour: => open_neighbour: beq $t0, 1, open_next", "bne $t0, $v0, chord_done => beqz $t0, chord_done; bne $t0, $v0, chord_done")},
	{"the flood wraps at the lower right", student, "Part III", edits(
		"bge $t1, $s1, next => lw $t4, 4($sp); lb $t4, hid($t4); bne $t4, 9, bound; lw $t4, 12($sp); beq $t4, 8, inside; " +
			"bound: bge $t1, $s1, next; inside: nop")},
	{"the chord asks about the upper left", "", "Part IV, Part V", edits(
		"chord_neighbour:; addu $a0, $s0, $t0; lbu $t0, 0($a0) => chord_neighbour:; addu $a0, $s0, $t0; lbu $t0, -257($s0)")},
	{"the chord takes too many flags", "", "Part IV", edits("bne $t0, $v0, chord_done => bgt $t0, $v0, chord_done")},
	{"the chord takes too few flags", "", "Part IV", edits("bne $t0, $v0, chord_done => blt $t0, $v0, chord_done")},
	{"the chord goes past a mine", "", "Part IV", edits("lw $t0, game_over; bnez $t0, chord_done => nop")},
	{"no status after a flag", "", "Part V", edits("jal toggle_flag; bgezal $s7, print_status => jal toggle_flag")},
	{"the open count survives Reset", "", "Part V", edits("sw $zero, open_count => nop")},
	{"no win", "", "Part V", edits(`"You Win!!!\n" => ""`)},
}

var initVariants = []variant{
	{"other spacing and case, and a constant seed", "", "", edits(constantSeed, `"Left-Click at row " => "left-click  at ROW"`, `" column " => "  Column "`)},
	{"mines collide", "", "Mines", minesCollide},
	{"the last cell never has a mine", "", "Mines", lastCellSafe},
	{"Reset is ignored", "", "Mines", resetIgnored},
	{"a new size is ignored", "", "Mines", sizeIgnored},
	{"always the same board", "", "Mines", edits("jal scatter_mines => li $a1, 7; li $v0, 40; syscall; jal scatter_mines")},
	{"numbers miss a direction", "", "Numbers, Click lines", numbersShort},
	{"only mines are shown", "", "Numbers", edits("bnez $t1, show_chosen => bnez $t1, show_chosen; li $a1, 0; j show_cell")},
	{"both buttons are left", "", "Click lines", edits("la $a1, right_text => la $a1, left_text")},
	{"the column is the row", "", "Click lines", edits("andi $a0, $s0, 0xff => srl $a0, $s0, 8; andi $a0, $a0, 0xff")},
}

var everyVariant = flag.Bool("every", false, "mark every variant in full, on three seeds")

// Marking in full takes most of the time, so by default some faults meet only the tests of their own group.
var ownGroupOnly = []string{
	"no look at the board", "mines collide", "a flag does not shield", "a flag stays on", "a new size is ignored",
	"the flood misses the right", "the chord takes too many flags", "no status after a flag",
	"no flood", "the flood reopens cells", "the flood wraps at the lower right", "the chord takes too few flags",
	"the chord goes past a mine", "no win",
}

func TestVariantsLoseOnlyTheirOwnMarks(t *testing.T) {
	t.Parallel()
	for scenario, variants := range map[string][]variant{gameName: gameVariants, initName: initVariants} {
		for i, v := range variants {
			if testing.Short() && i%5 != 0 {
				continue
			}
			t.Run(scenario+"/"+v.name, func(t *testing.T) {
				t.Parallel()
				program, groups := edited(t, cmp.Or(v.program, scenario), v.edits...), strings.Split(v.loses, ", ")
				if v.loses == "" {
					groups = nil
				}
				switch {
				case *everyVariant:
					for _, seed := range []string{"1", "2", "3"} {
						// As a file, the scenario marks on that seed's own boards.
						mark(t, scenario+".lua", program, oneWorker, "--seed", seed).expectLosses(t, groups...)
					}
				case slices.Contains(ownGroupOnly, v.name):
					mark(t, scenario, program, oneWorker, "--only", v.loses).expectLosses(t, groups...)
				default:
					mark(t, scenario, program, oneWorker).expectLosses(t, groups...)
				}
			})
		}
	}
}
