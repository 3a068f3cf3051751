//go:build !darwin && !windows

package sound

import (
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// privateServer points the test at a socket of its own.
func privateServer(t *testing.T) (socket string) {
	t.Helper()
	folder := t.TempDir()
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR", "PULSE_RUNTIME_PATH", "PULSE_STATE_PATH"} {
		t.Setenv(name, folder)
	}
	socket, key := filepath.Join(folder, "socket"), filepath.Join(folder, "cookie")
	if err := os.WriteFile(key, make([]byte, 256), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PULSE_COOKIE", key)
	t.Setenv("PULSE_SERVER", "unix:"+socket)
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path="+filepath.Join(folder, "no-bus"))
	return socket
}

func start(t *testing.T, command *exec.Cmd) {
	t.Helper()
	if command.Err != nil {
		t.Skip(command.Err)
	}
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = command.Process.Kill(), command.Wait() })
}

func TestNullSink(t *testing.T) {
	socket := privateServer(t)
	start(t, exec.Command("pulseaudio", "-n", "--daemonize=no", "--use-pid-file=no", "--exit-idle-time=-1", "--realtime=no", "--high-priority=no",
		"-L", "module-null-sink sink_name=null norewinds=1", "-L", "module-native-protocol-unix auth-anonymous=1 socket="+socket))
	deadline := time.Now().Add(20 * time.Second)
	for _, err := os.Stat(socket); err != nil && time.Now().Before(deadline); _, err = os.Stat(socket) {
		time.Sleep(10 * ms)
	}
	recorder := exec.Command("parec", "-d", "null.monitor", "--raw", "--format=s16le", "--channels=1", "--rate=44100", "--latency-msec=20")
	monitor, err := recorder.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	start(t, recorder)
	record := func(d time.Duration) []float64 {
		raw := make([]byte, Samples(d)*SampleSize)
		if _, err := io.ReadFull(monitor, raw); err != nil {
			t.Fatal(err)
		}
		return decode(raw)
	}
	record(ms)
	NewPlayer().Play(concertA, 0)
	for slices.Max(record(10*ms)) < 0.05 {
		if time.Now().After(deadline) {
			t.Fatal("the sink is silent")
		}
	}
	if pitch := strongestPitch(record(250 * ms)); pitch != concertA.Pitch {
		t.Errorf("the sink got pitch %d", pitch)
	}
}

func TestBadServer(t *testing.T) {
	socket := privateServer(t)
	if playStream(strings.NewReader("")) == nil {
		t.Error("it has played with no server")
	}
	listener, err := net.Listen("unix", socket)
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	failed := make(chan error)
	p := &Player{output: func(r io.Reader) error { failed <- playStream(r); return nil }}
	p.Play(concertA, 0)
	connection, err := listener.Accept()
	if err != nil {
		t.Fatal(err)
	}
	p.Play(concertA, ms) // these return while the server says nothing
	p.Hush()
	_, _ = connection.Read(make([]byte, 4096))
	_ = connection.Close()
	if <-failed == nil {
		t.Error("it has played to a server that hung up")
	}
}

func TestServerAddresses(t *testing.T) {
	for address, want := range map[string]string{
		"/run/p": "unix /run/p", "{id}unix:/run/p": "unix /run/p", "tcp:box": "tcp box:4713", "tcp4:box:1": "tcp4 box:1", "box:2": "tcp box:2",
	} {
		if network, place := parseAddress(address); network+" "+place != want {
			t.Errorf("%s is %s %s", address, network, place)
		}
	}
}
