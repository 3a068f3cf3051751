package guard

import (
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"time"
)

// An Outsider is another program, with pipes for its standard streams. It is
// free of this process's limits. It and all that it starts end when it does,
// and when this process does, however that comes about.
type Outsider struct {
	Stdin          io.WriteCloser
	Stdout, Stderr io.ReadCloser
	// Ended is closed when nothing is left of it.
	Ended <-chan struct{}

	kill   func()
	status error
}

// outsiders has those that are running, as keys.
var outsiders sync.Map

// StartOutsider starts the program at a path. The arguments begin with its name.
func StartOutsider(path string, args []string) (*Outsider, error) {
	var readers, writers [3]*os.File
	var err error
	for i := 0; i < len(readers) && err == nil; i++ {
		readers[i], writers[i], err = os.Pipe()
	}
	ours, theirs := []*os.File{writers[0], readers[1], readers[2]}, []*os.File{readers[0], writers[1], writers[2]}
	defer closeFiles(theirs)
	ended := make(chan struct{})
	o := &Outsider{Stdin: ours[0], Stdout: ours[1], Stderr: ours[2], Ended: ended}
	var wait func() error
	if err == nil {
		wait, o.kill, err = startConfined(path, args, theirs)
	}
	if err != nil {
		closeFiles(ours)
		return nil, err
	}
	outsiders.Store(o, nil)
	go func() {
		o.status = wait()
		outsiders.Delete(o)
		close(ended)
	}()
	return o, nil
}

// Kill ends the program and waits for that. It returns how the program ended,
// which is nil if it had exited with status 0. Its output can still be read.
func (o *Outsider) Kill() error {
	o.kill()
	<-o.Ended
	o.Stdin.Close()
	return o.status
}

// Dismiss ends the program's input, and gives it time to save its work before Kill.
func (o *Outsider) Dismiss() {
	const grace = 2 * time.Second
	o.Stdin.Close()
	select {
	case <-o.Ended:
	case <-time.After(grace):
	}
	_ = o.Kill() // its work is done, so its status does not matter
}

func dismissOutsiders() {
	var all sync.WaitGroup
	for o := range outsiders.Range {
		all.Go(o.(*Outsider).Dismiss)
	}
	all.Wait()
}

// outsideEnvironment lacks our variables, since an outsider may run this program itself.
func outsideEnvironment() []string {
	return slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return name == roleVariable || name == parentVariable || name == stderrVariable
	})
}

func closeFiles(files []*os.File) {
	for _, file := range files {
		file.Close()
	}
}
