//go:build darwin || windows

package sound

import (
	"io"
	"sync"
	"time"

	"github.com/ebitengine/oto/v3"
)

// openDevice is called once, since oto allows a process only one context.
var openDevice = sync.OnceValues(func() (*oto.Context, error) {
	device, ready, err := oto.NewContext(&oto.NewContextOptions{SampleRate: Rate, ChannelCount: 1, Format: oto.FormatSignedInt16LE})
	if err != nil {
		return nil, err
	}
	<-ready
	return device, device.Err()
})

// deviceInUse keeps a stream that is ending from suspending the device under the next.
var deviceInUse sync.Mutex

// playStream plays samples on the system's default device.
func playStream(samples io.Reader) error {
	deviceInUse.Lock()
	defer deviceInUse.Unlock()
	device, err := openDevice()
	if err != nil {
		return err
	}
	if err := device.Resume(); err != nil {
		return err
	}
	defer func() { _ = device.Suspend() }() // at worst it plays silence
	player := device.NewPlayer(samples)
	defer player.Pause()
	player.SetBufferSize(int(Samples(2*latency)) * SampleSize)
	player.Play()
	for player.IsPlaying() {
		if err := device.Err(); err != nil {
			return err
		}
		time.Sleep(latency)
	}
	return player.Err()
}
