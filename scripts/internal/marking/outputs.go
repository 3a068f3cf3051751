package marking

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"minebus/core/atomicfile"
	"minebus/core/library"
)

// outputs are the flags that ask for reports in files.
type outputs struct {
	csv, junit, gradescope string
	feedback               string
	excel                  bool
}

func (o *outputs) addFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&o.junit, "junit", "", "also write JUnit XML to `FILE`")
	flags.StringVar(&o.csv, "csv", "", "also write a table of marks to `FILE`")
	flags.BoolVar(&o.excel, "excel", false, "begin the --csv file with the byte-order mark that Excel needs")
	flags.StringVar(&o.feedback, "feedback", "", "also write a report for each student in the folder `DIR`")
	flags.StringVar(&o.gradescope, "gradescope", "", "also write Gradescope's results.json for one submission to `FILE`")
}

// A reportFile is one file with the marks of all.
type reportFile struct {
	flag, path string
	format     atomicfile.Format
	write      func(io.Writer, []*sheet) error
}

func (o *outputs) gradescopeFile() reportFile {
	return reportFile{"--gradescope", o.gradescope, atomicfile.Format{Extension: ".json", Start: `\{\s*"score":`}, writeGradescope}
}

// files returns the reports that were asked for, but for --feedback.
func (o *outputs) files() (wanted []reportFile) {
	for _, f := range []reportFile{
		{"--csv", o.csv, atomicfile.Format{Extension: ".csv", Start: `\x{feff}?program,points,possible,`}, o.writeCSV},
		{"--junit", o.junit, atomicfile.Format{Extension: ".xml", Start: `<\?xml[^>]*>\s*<testsuites`}, writeJUnit},
		o.gradescopeFile(),
	} {
		if f.path != "" {
			wanted = append(wanted, f)
		}
	}
	return wanted
}

func (o *outputs) wanted() bool { return o.feedback != "" || o.files() != nil }

// takeStdout reports whether one of the reports goes to standard output.
func (o *outputs) takeStdout() bool {
	return slices.ContainsFunc(o.files(), func(f reportFile) bool { return f.path == atomicfile.Stdout })
}

// check catches, before the marking, a report that could not be saved or would
// replace someone's work. The inputs are the files and folders that are read.
func (o *outputs) check(inputs []string, json bool) error {
	var problems []error
	if o.excel && o.csv == "" {
		problems = append(problems, errors.New("--excel changes the table of marks; give --csv FILE too"))
	}
	taken := map[string]string{} // flags by path
	if json {
		taken[atomicfile.Resolve(atomicfile.Stdout)] = "--json"
	}
	if o.feedback != "" {
		problems = append(problems, withFlag("--feedback", atomicfile.CheckFolder(o.feedback)))
		taken[atomicfile.Resolve(o.feedback)] = "--feedback"
	}
	for _, f := range o.files() {
		problems = append(problems, withFlag(f.flag, atomicfile.CheckOutput(f.path, f.format, inputs)))
		path := atomicfile.Resolve(f.path)
		if other := taken[path]; other != "" && (f.path == atomicfile.Stdout || !atomicfile.IsStream(f.path)) {
			problems = append(problems, fmt.Errorf("%s %s: %s writes there too; name another file", f.flag, f.path, other))
		}
		taken[path] = f.flag
	}
	return errors.Join(problems...)
}

// save writes every report, whatever becomes of the others.
func (o *outputs) save(sheets []*sheet) error {
	var problems []error
	for _, f := range o.files() {
		problems = append(problems, f.save(sheets))
	}
	if o.feedback != "" {
		problems = append(problems, withFlag("--feedback", saveFeedback(o.feedback, sheets)))
	}
	return errors.Join(problems...)
}

func (f reportFile) save(sheets []*sheet) error {
	var report bytes.Buffer
	if err := f.write(&report, sheets); err != nil {
		return withFlag(f.flag, err)
	}
	return withFlag(f.flag, atomicfile.WriteOutput(f.path, report.Bytes()))
}

// withFlag puts a flag before an error, and is nil for none.
func withFlag(flag string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s %w", flag, err)
}

// checkRecordings only warns, since the marks matter more than the recordings.
func (e *exam) checkRecordings(terminal io.Writer) {
	if e.record == "" {
		return
	}
	if err := atomicfile.CheckFolder(e.record); err != nil {
		fmt.Fprintf(terminal, "warning: --record-failed %v; marking goes on\n", err)
	}
}

// keep saves the recording of a failed test, or warns that it could not.
func (c *candidate) keep(run *testRun, q question, f *failure) {
	run.timeline.Close()
	path, err := library.SaveRecording(c.record, c.label+"-"+q.Name, run.recording.Bytes())
	if err == nil {
		f.Recording = "watch it: minebus replay " + path
		return
	}
	// Without the file's name the warning is the same each time, and is shown once.
	if inner, ok := errors.AsType[*os.PathError](err); ok {
		err = inner.Err
	}
	f.Recording = fmt.Sprintf("the recording could not be kept: %v", err)
	c.warnings = append(c.warnings, fmt.Sprintf("warning: --record-failed %s: %s", c.record, f.Recording))
}
