package scenarios_test

import (
	"fmt"
	"testing"
)

// The student's routine "around" counts mines and flags, and opens cells. These go to "fine" in its other uses.
const (
	countingMines = "lw $t4, 8($sp); la $t5, ismine; bne $t4, $t5, fine"
	countingFlags = "lw $t4, 8($sp); la $t5, isflag; bne $t4, $t5, fine"
	opening       = "lw $t4, 8($sp); la $t5, open; bne $t4, $t5, fine; lw $t4, 4($sp); lb $t4, hid($t4); "
	flooding      = opening + "bne $t4, 9, fine"
	chording      = opening + "beq $t4, 9, fine"
)

// Its directions, and the registers in which it has a neighbour's place.
const (
	upperLeft, upperRight, right, down, lowerRight = 0, 2, 5, 7, 8
	row, column                                    = "$t0", "$t1"
)

// skips is an edit that misses a neighbour in one use, at one size, in one direction and on one row or column.
func skips(use string, size, direction int, register string, line int) []string {
	return edits(fmt.Sprintf("bltz $t0, next => %s; bne $s0, %d, fine; lw $t4, 12($sp); bne $t4, %d, fine; beq %s, %d, next; fine: bltz $t0, next",
		use, size, direction, register, line))
}

func TestRareFaultsAreFound(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name, test, program string
		edits               []string
	}{
		{"a hang after a chord", "a chord opens its neighbours", student, edits("la $a1, open; jal around; j report => la $a1, open; jal around")},
		{"a number at the top", "right numbers", student, skips(countingMines, 12, upperLeft, row, 0)},
		{"a flood down to the bottom", "floods on the 12x12", student, skips(flooding, 12, down, row, 11)},
		{"a flood to the right edge", "floods on the 16x16", student, skips(flooding, 16, right, column, 15)},
		{"a flood crashes in a corner of 12x12", "floods on the 12x12", student, edits(
			"la $a1, open; beq $t1, 9, around => la $a1, open; bne $t1, 9, back; bne $s0, 12, around; bne $a0, 143, around; lw $t0, 1($zero)")},
		{"shown mines count towards a win", "neither a loss", student, edits(
			"slti $t1, $t0, 10 => slti $t1, $t0, 11", "bnez $s4, idle; bne $t3, $s2, idle; add $t2, $t2, $t3 => add $t2, $t2, $s2")},
		{"flags on safe cells count towards a win", "neither a loss", student, edits("bne $t3, $s2, idle; add $t2 => add $t2")},
		{"a chord to the top", "chords on the larger", student, skips(chording, 12, upperRight, row, 0)},
		{"a flag on the right edge", "chords on the larger", student, skips(countingFlags, 16, lowerRight, column, 15)},
		{"a 4 does not open", "opens a number", student, edits("beq $t1, 10, boom => beq $t1, 10, boom; beq $t1, 4, back")},
		{"a 4 does not chord", "neighbours in all eight", student, edits("bgt $s6, 8, idle => bgt $s6, 3, idle")},
		{"a constant seed hides collisions", "begins with", gameName, append(edits(constantSeed), minesCollide...)},
		{"a chord works after a loss", "after a loss", gameName, edits("lw $t0, game_over; bnez $t0, left_done; lbu $t0, 0($a0) => " +
			"lbu $t0, 0($a0); andi $t1, $t0, IS_OPEN; bnez $t1, left_on_open; lw $t1, game_over; bnez $t1, left_done")},
		{"only ten flags", "flags a closed cell", gameName, edits(
			"jal toggle_flag; bgezal $s7, print_status => lw $t0, flag_count; beq $t0, 10, right_done; jal toggle_flag; bgezal $s7, print_status")},
		{"too few flags do on 12x12", "too few flags", gameName, edits(
			"bne $t0, $v0, chord_done => lw $t1, rows; bne $t1, 12, exact; bgt $t0, $v0, fine; exact: bne $t0, $v0, chord_done; fine: nop")},
		{"a chord spares mines on 16x16", "with a wrong flag", gameName, edits("andi $t0, $t0, OPEN_OR_FLAGGED; bnez $t0, chord_next => " +
			"lw $t1, rows; andi $t1, $t1, HAS_MINE; ori $t1, $t1, OPEN_OR_FLAGGED; and $t0, $t0, $t1; bnez $t0, chord_next")},
		{"only one game can be won", "after a win", gameName, edits(
			"lw $ra, 0($sp); addiu $sp, $sp, 4; j win => .data; won: .word 0; .text; lw $t0, won; bnez $t0, left_done; sw $sp, won; jal win")},
		{"no prompt on 16x16", "prompts and waits", student, edits("blt $t9, $s3, wipe => ble $t9, $s3, wipe")},
		{"a late loss hides mines", "shows all the mines", student, edits("boom: li $s4, 1; li $t2, 0 => boom: li $s4, 1")},
		{"an open blank chords", "copes with flags", gameName, edits("bnez $t1, open_done => bnez $t0, open_done")},
		{"the status goes wrong at 48 flags", "follows clicks and flags", gameName, edits(`li $a0, '\n' => nop`)},
		{"a chord cannot win", "every safe cell wins", gameName, edits("jal chord => jal chord; jal print_changes; j left_done")},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			if s := mark(t, gameName, edited(t, c.program, c.edits...), oneWorker, "--only", c.test); s.Points > 0 {
				t.Errorf("it got %v points in %q", s.Points, c.test)
			}
		})
	}
}
