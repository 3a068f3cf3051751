//go:build !darwin && !windows

package sound

import (
	"errors"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"github.com/adrg/xdg"
	"github.com/jfreymuth/pulse/proto"
)

// patience is how long the server may take over anything.
const patience = 3 * time.Second

// playStream plays samples through PulseAudio, or PipeWire's stand-in for it.
// It uses only the library's protocol: its client panics if the server hangs up
// in the handshake, and its streams wait for ever on one that stops.
func playStream(samples io.Reader) error {
	connection, err := dial()
	if err != nil {
		return err
	}
	defer connection.Close()
	var wanted atomic.Int64
	asked := make(chan struct{}, 1)
	client := &proto.Client{Callback: func(message any) {
		if request, ok := message.(*proto.Request); ok {
			wanted.Add(int64(request.Length))
			select {
			case asked <- struct{}{}:
			default:
			}
		}
	}}
	client.SetTimeout(patience)
	client.Open(connection)
	opened, err := openStream(client)
	if err != nil {
		return err
	}
	wanted.Add(int64(opened.Missing))
	buffer := make([]byte, 4096)
	for {
		for wanted.Load() >= SampleSize {
			n, err := samples.Read(buffer[:min(wanted.Load(), int64(len(buffer)))])
			if errors.Is(err, io.EOF) {
				return nil
			}
			wanted.Add(-int64(n))
			if err := errors.Join(err, connection.SetWriteDeadline(time.Now().Add(patience)), client.Send(opened.StreamIndex, buffer[:n])); err != nil {
				return err
			}
		}
		select {
		case <-asked:
		case <-time.After(patience):
			return errors.New("the sound server has stopped asking for samples")
		}
	}
}

// dial tries the addresses in PULSE_SERVER, or else the user's own server.
func dial() (net.Conn, error) {
	addresses := []string{filepath.Join(xdg.RuntimeDir, "pulse", "native")}
	if list := strings.Fields(os.Getenv("PULSE_SERVER")); len(list) > 0 {
		addresses = list
	}
	var failure error
	for _, address := range addresses {
		network, place := parseAddress(address)
		connection, err := net.DialTimeout(network, place, patience)
		if err == nil {
			return connection, nil
		}
		failure = err
	}
	return nil, failure
}

func parseAddress(address string) (network, place string) {
	if _, rest, found := strings.Cut(address, "}"); found {
		address = rest // after the name of the machine
	}
	if path := strings.TrimPrefix(address, "unix:"); path != address || strings.HasPrefix(path, "/") {
		return "unix", path
	}
	network, place, _ = strings.Cut(address, ":")
	if network != "tcp" && network != "tcp4" && network != "tcp6" {
		network, place = "tcp", address
	}
	if _, _, err := net.SplitHostPort(place); err != nil {
		place += ":4713"
	}
	return network, place
}

// cookie returns the user's key to the server. A local server also admits its owner without one.
func cookie() []byte {
	const size = 256
	for _, path := range []string{os.Getenv("PULSE_COOKIE"), filepath.Join(xdg.ConfigHome, "pulse", "cookie")} {
		if content, err := os.ReadFile(path); err == nil && len(content) == size {
			return content
		}
	}
	return make([]byte, size)
}

func openStream(client *proto.Client) (*proto.CreatePlaybackStreamReply, error) {
	const fullVolume = 0x10000
	var admitted proto.AuthReply
	if err := client.Request(&proto.Auth{Version: client.Version(), Cookie: cookie()}, &admitted); err != nil {
		return nil, err
	}
	client.SetVersion(admitted.Version)
	names := proto.PropList{"application.name": proto.PropListString("minebus"), "media.name": proto.PropListString("notes")}
	if err := client.Request(&proto.SetClientName{Props: names}, &proto.SetClientNameReply{}); err != nil {
		return nil, err
	}
	opened := &proto.CreatePlaybackStreamReply{}
	return opened, client.Request(&proto.CreatePlaybackStream{
		SampleSpec:            proto.SampleSpec{Format: proto.FormatInt16LE, Channels: 1, Rate: Rate},
		ChannelMap:            proto.ChannelMap{proto.ChannelMono},
		ChannelVolumes:        proto.ChannelVolumes{fullVolume},
		SinkIndex:             proto.Undefined,
		BufferMaxLength:       proto.Undefined,
		BufferTargetLength:    uint32(Samples(latency)) * SampleSize,
		BufferPrebufferLength: proto.Undefined,
		BufferMinimumRequest:  proto.Undefined,
		AdjustLatency:         true,
		Properties:            names,
	}, opened)
}
