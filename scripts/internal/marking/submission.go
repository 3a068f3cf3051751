package marking

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"minebus/core/load"
	"minebus/core/source"
	"minebus/scripts/internal/marking/roster"
)

// A submission is a row of the roster, or a built-in program.
type submission struct {
	roster.Submission
	builtIn bool
}

// label is what the reports call the program.
func (s submission) label() string { return filepath.ToSlash(s.Path) }

// A program is what a worker needs to assemble a submission.
type program struct {
	Path string
	// Files is nil for a program that the catalogue finds by its Path.
	Files roster.Files
	// Problem, unless "", is why it cannot be run.
	Problem string
}

func (e *exam) read(s submission) program {
	p := program{Path: s.Path, Problem: s.Problem}
	if !s.builtIn {
		p.Files = e.roster.Read(s.Submission)
	}
	return p
}

// openRoster sets e.roster, for the paths on the command line.
func (e *exam) openRoster(args []string) (err error) {
	course := roster.Course{
		Language:   e.catalogue.Language(),
		Assignment: source.Stem(cmp.Or(e.scenario.Program(), e.file.Path)),
		Include:    e.include,
		Ignore:     []string{e.outputs.feedback, e.outputs.csv, e.outputs.junit, e.outputs.gradescope, e.record, e.config.Files},
		OneStudent: e.outputs.gradescope != "",
	}
	if e.cases != nil {
		course.Ignore = append(course.Ignore, e.file.Path)
	}
	if e.driver != nil {
		course.Driver, course.Include = e.driver.path, slices.Concat(e.include, e.driver.includes)
	}
	if e.roster, err = roster.New(course, args); err != nil {
		return fmt.Errorf("--include: %w", err)
	}
	return nil
}

// submissions returns what the arguments stand for.
func (e *exam) submissions(args []string) (all []submission, err error) {
	if len(args) == 0 {
		args = []string{e.ownProgram()}
	}
	for _, arg := range args {
		builtIn, isLua := false, false
		if !source.IsTree(arg) {
			file, err := findFile(e.catalogue, load.ProgramKind, arg)
			if err != nil {
				return nil, err
			}
			builtIn, isLua = file.BuiltIn(), hasExtension(file.Path, ".lua")
		}
		for _, row := range e.roster.At(arg) {
			if isLua {
				row.Problem = "test marks programs in assembly; check a game in Lua with expect in a script: minebus script CHECKS.lua GAME"
			}
			all = append(all, submission{row, builtIn})
		}
	}
	// If all that was named is one folder without a program, the command line is more likely wrong than a student.
	if only := all[0]; len(all) == 1 && only.Problem != "" && only.Path == filepath.Clean(args[0]) {
		return nil, errors.New(args[0] + ": " + strings.TrimPrefix(only.Problem, only.Path+": "))
	}
	return all, nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func hasExtension(path, extension string) bool {
	return strings.EqualFold(filepath.Ext(path), extension)
}
