//go:build unix

// Bench times minebus through each interface that users call. It runs every job
// in jobs.toml at its usual size and at ten times that, and prints the table of
// docs/performance.md. Run it at the top of the repository:
//
//	go run ./core/e2e/bench [-only REGEXP] [-against BINARY] [-update]
package main

import (
	"context"
	_ "embed" // for the jobs
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

const (
	page   = "docs/performance.md"
	header = "Job | Elapsed ms | CPU ms | Peak MiB"
)

var (
	only    = flag.String("only", "", "run only the jobs whose names match this `regexp`")
	against = flag.String("against", "", "also time this minebus `binary`, and show our CPU time as a multiple of its")
	update  = flag.Bool("update", false, "replace the table in "+page)
)

//go:embed jobs.toml
var jobsFile string

// A suite is the contents of jobs.toml, which describes the fields.
type suite struct {
	Jobs  []job `toml:"job"`
	Files map[string]string
}

type job struct {
	Name              string
	Size              int
	Needs, Setup, Run string
	Terminal          []step
}

func main() {
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context) error {
	if flag.NArg() > 0 {
		return fmt.Errorf("unexpected argument %q; choose jobs with -only", flag.Arg(0))
	}
	if *update && (*only != "" || *against != "") {
		return errors.New("-update cannot go with -only or -against")
	}
	all, err := loadSuite(*only)
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "minebus-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	binaries, err := findBinaries(ctx, scratch)
	if err != nil {
		return err
	}

	table := header + "\n---|--:|--:|--:\n"
	if *against != "" {
		table = header + " | CPU against the other\n---|--:|--:|--:|--:\n"
	}
	fmt.Print(table)
	var failures []error
	for _, j := range all.Jobs {
		row, err := timeJob(ctx, j, all.Files, binaries, scratch)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", j.Name, err))
			row = j.title() + " | failed"
		}
		fmt.Println(row)
		table += row + "\n"
	}
	if len(failures) > 0 || !*update {
		return errors.Join(failures...)
	}
	return replaceTable(page, table)
}

// loadSuite returns the files, and the jobs whose names match a pattern.
func loadSuite(pattern string) (suite, error) {
	wanted, err := regexp.Compile(pattern)
	if err != nil {
		return suite{}, fmt.Errorf("-only: %w", err)
	}
	var all suite
	if err := toml.NewDecoder(strings.NewReader(jobsFile)).DisallowUnknownFields().Decode(&all); err != nil {
		return suite{}, fmt.Errorf("jobs.toml: %w", err)
	}
	chosen := suite{Files: all.Files}
	for _, j := range all.Jobs {
		if wanted.MatchString(j.Name) {
			chosen.Jobs = append(chosen.Jobs, j)
		}
	}
	if len(chosen.Jobs) == 0 {
		return suite{}, fmt.Errorf("no job matches %q", pattern)
	}
	return chosen, nil
}

// findBinaries builds minebus, and returns its path and then that of -against.
func findBinaries(ctx context.Context, scratch string) ([]string, error) {
	if _, err := os.Stat(page); err != nil {
		return nil, fmt.Errorf("run this at the top of the repository: %w", err)
	}
	binaries := []string{filepath.Join(scratch, "minebus")}
	if *against != "" {
		other, err := exec.LookPath(*against)
		if err == nil {
			other, err = filepath.Abs(other)
		}
		if err != nil {
			return nil, fmt.Errorf("-against: %w", err)
		}
		binaries = append(binaries, other)
	}
	if output, err := exec.CommandContext(ctx, "go", "build", "-o", binaries[0], ".").CombinedOutput(); err != nil {
		return nil, fmt.Errorf("go build: %w\n%s", err, output)
	}
	return binaries, nil
}

func (j job) title() string {
	return strings.ReplaceAll(j.Name, "$N", fmt.Sprint(j.Size))
}

// timeJob returns a job's row of the table. Only a failure of the first binary
// is an error, since the other may lack the feature.
func timeJob(ctx context.Context, j job, files map[string]string, binaries []string, scratch string) (string, error) {
	sizes := []int{j.Size}
	if j.Size > 0 {
		sizes = append(sizes, 10*j.Size)
	}
	var elapsed, cpu, peak, ratios []string
	for _, size := range sizes {
		ours, err := measure(ctx, j, size, files, binaries[0], scratch)
		if errors.Is(err, errSkipped) {
			return j.title() + " | skipped", nil
		}
		if err != nil {
			return "", fmt.Errorf("size %d: %w", size, err)
		}
		elapsed = append(elapsed, fmt.Sprint(ours.elapsed.Milliseconds()))
		cpu = append(cpu, fmt.Sprint(ours.cpu.Milliseconds()))
		peak = append(peak, fmt.Sprint(ours.peakBytes>>20))
		for _, other := range binaries[1:] {
			ratio := "fails"
			if theirs, err := measure(ctx, j, size, files, other, scratch); err == nil {
				ratio = fmt.Sprintf("%.2f", ours.cpu.Seconds()/theirs.cpu.Seconds())
			}
			ratios = append(ratios, ratio)
		}
	}
	row := j.title()
	for _, figures := range [][]string{elapsed, cpu, peak, ratios} {
		if len(figures) > 0 {
			row += " | " + strings.Join(figures, "→")
		}
	}
	return row, nil
}

// replaceTable puts a table in the place of the one in a Markdown file.
func replaceTable(path, table string) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	before, rest, found := strings.Cut(string(text), header+"\n")
	if !found {
		return fmt.Errorf("%s has no table with the header %q", path, header)
	}
	_, after, _ := strings.Cut(rest, "\n\n")
	return os.WriteFile(path, []byte(before+table+"\n"+after), 0o644)
}
