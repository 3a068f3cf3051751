package guard

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/term"

	"minebus/core"
)

const actVariable = "GUARD_TEST_ACT"

var testLimits = Limits{Memory: 256 << 20, Stall: 300 * time.Millisecond}

// TestMain plays the worker, or a supervised command, when it is run as one.
func TestMain(m *testing.M) {
	if IsWorker() {
		panic(Serve(testLimits, func(job string, answer func(string)) {
			if job == "introduce" {
				answer(fmt.Sprint("child ", os.Getpid()))
				Watch(false)
				time.Sleep(time.Hour)
			}
			answer("began " + job)
			act(job)
			answer("ended " + job)
		}))
	}
	if os.Getenv(actVariable) == "employ" {
		pool := Pool[string, string]{Answer: func(_, answer string) { fmt.Println(answer) }}
		panic(pool.Run(context.Background(), slices.Values([]string{"introduce"})))
	}
	if name := os.Getenv(actVariable); name != "" {
		child, status, err := Supervise(testLimits)
		if child {
			Watch(true)
			act(name)
		} else if err != nil {
			_, limit := errors.AsType[core.LimitError](err)
			fmt.Fprintf(os.Stderr, "limit=%v %v\n", limit, err)
		}
		os.Exit(status)
	}
	os.Exit(m.Run())
}

func act(name string) {
	switch name {
	case "hoard":
		for kept := [][]byte{}; ; Beat() {
			kept = append(kept, make([]byte, 64<<20))
			time.Sleep(20 * time.Millisecond)
		}
	case "stall":
		for {
			runtime.Gosched()
		}
	case "wait":
		time.Sleep(2 * testLimits.Stall)
	case "rest":
		Watch(false)
		time.Sleep(2 * testLimits.Stall)
	case "recurse":
		var deeper func(int) int
		deeper = func(n int) int { Beat(); return deeper(n+1) + 1 }
		Watch(false)
		deeper(0)
	case "starve":
		fmt.Fprintln(lastWords, "SIGSEGV: segmentation violation\nPC=0x433dfd m=2 sigcode=1 addr=0x0")
		os.Exit(2)
	case "panic":
		panic("out of memory, it says")
	case "linger":
		Watch(false)
		fmt.Printf("child %d\n", os.Getpid())
		time.Sleep(time.Hour)
	case "seize":
		if _, err := term.MakeRaw(int(os.Stdin.Fd())); err != nil {
			panic(err)
		}
		act("linger")
	case "beat":
		fmt.Printf("child %d\n", os.Getpid())
		go func() {
			for range time.Tick(10 * time.Millisecond) {
				Beat()
			}
		}()
		_, _ = fmt.Scanln() // any line will do
	case "tidy":
		ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
		go act("linger")
		<-ctx.Done()
		fmt.Println(context.Cause(ctx))
		stop()
		os.Exit(9)
	case "exit":
		fmt.Fprintln(os.Stderr, "goodbye")
		os.Exit(7)
	}
}

func TestSuperviseExplainsEachEnd(t *testing.T) {
	for name, want := range map[string]string{
		"hoard":   "limit=true out of memory: the process reached its memory limit of 256 MiB (--lua-memory)\n",
		"starve":  "limit=true out of memory",
		"stall":   "limit=true one Lua operation took more than 300ms",
		"recurse": "limit=true the script nests or recurses too deeply",
		"panic":   "limit=false panic: out of memory, it says",
		"exit":    "goodbye\nexit status 7",
		"wait":    "<nil>",
		"rest":    "<nil>",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			command := exec.Command(os.Args[0])
			command.Env = append(os.Environ(), actVariable+"="+name)
			output, err := command.CombinedOutput()
			if got := fmt.Sprint(string(output), err); !strings.HasPrefix(got, want) {
				t.Errorf("got %q, want %q", got, want)
			}
		})
	}
}

func TestADeadWorkerLosesOnlyItsJob(t *testing.T) {
	var log []string
	pool := Pool[string, string]{
		Size: 1, Limits: testLimits,
		Answer: func(_, answer string) { log = append(log, answer) },
		Died: func(job string, cause error) (string, bool) {
			log = append(log, fmt.Sprint("died ", strings.Contains(cause.Error(), "--lua-timeout")))
			return "remainder", job == "stall"
		},
	}
	err := pool.Run(t.Context(), slices.Values([]string{"a", "stall", "exit", "b"}))
	want := "began a, ended a, began stall, died true, began remainder, ended remainder, began exit, died false, began b, ended b"
	if got := strings.Join(log, ", "); err != nil || got != want {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestCancellingEndsEndlessJobs(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	taken := 0
	pool := Pool[string, string]{Size: 2, Answer: func(string, string) { cancel() }}
	err := pool.Run(ctx, func(yield func(string) bool) {
		for yield("stall") {
			taken++
		}
	})
	if !errors.Is(err, context.Canceled) || taken > pool.Size {
		t.Errorf("took %d jobs and returned %v", taken, err)
	}
}
