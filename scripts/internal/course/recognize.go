// Package course recognises programs for the built-in devices that talk through
// $t8 and $t9, by standing in for each device and watching the answers.
package course

import (
	"slices"

	"minebus/core/load"
)

// The instructions that a program gets to show an interest in the registers, and
// then to answer a stand-in.
const firstLook, secondLook = 200_000, 2_000_000

// Recognize is a load.Recognizer for simon:course=true, calculator and maze.
func Recognize(trial load.Trial) load.Guess {
	alone := observe(trial, firstLook, standIn{alone: true})
	switch {
	case alone.foreign:
		return load.Guess{}
	case len(alone.shown) > 0 && isCalculator(trial):
		return load.Guess{Device: "calculator", Sure: true}
	case len(alone.shown) > 0 && (len(alone.commands) == 0 || alone.only(lose)): // some lose first, to enable Start
		return recognizeSimon(trial)
	case len(alone.commands) > 0 && alone.commands[0] <= report:
		return recognizeMaze(trial)
	}
	return load.Guess{}
}

// isCalculator presses 4 and 7, and expects to see 4 and 47.
func isCalculator(trial load.Trial) bool {
	const pressed = 0x80000000
	seen := observe(trial, secondLook, standIn{presses: []uint32{pressed + 4, pressed + 7}})
	return !seen.foreign && len(seen.shown) > 2 && seen.shown[1] == 4 && seen.shown[2] == 47
}

// Simon's commands, beside its pads.
const start, lose = 16, 15

// recognizeSimon presses Start, and expects the opening tune and a pad.
func recognizeSimon(trial load.Trial) load.Guess {
	seen := observe(trial, secondLook, standIn{presses: []uint32{start}, clears: true})
	if seen.foreign || !seen.only(1, 2, 4, 8, lose, start) {
		return load.Guess{}
	}
	sure := seen.has(start) && seen.has(1, 2, 4, 8)
	return guess(trial, "simon:course=true", sure, `(?i)simon`)
}

// The maze's commands.
const forward, left, right, report = 1, 2, 3, 4

// recognizeMaze expects a car to drive along a corridor, and to turn at a dead end.
func recognizeMaze(trial load.Trial) load.Guess {
	const facingEast, wallInFront, wallsBeside = 1 << 10, 8, 6
	corridor := observe(trial, firstLook, standIn{clears: true, answer: facingEast | wallsBeside})
	if corridor.foreign || !corridor.only(forward, left, right, report) {
		return load.Guess{}
	}
	deadEnd := observe(trial, firstLook, standIn{clears: true, answer: facingEast | wallsBeside | wallInFront})
	steers := corridor.has(forward) && deadEnd.has(left, right) && !slices.Equal(corridor.commands, deadEnd.commands)
	return guess(trial, "maze", steers && !deadEnd.foreign && deadEnd.only(forward, left, right, report), `(?i)maze`)
}

// guess lets a word in the source make a hint of behaviour that merely fits.
func guess(trial load.Trial, device string, sure bool, word string) load.Guess {
	if sure || trial.Mentions(word) {
		return load.Guess{Device: device, Sure: sure}
	}
	return load.Guess{}
}
