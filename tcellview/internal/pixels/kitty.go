package pixels

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"fmt"
)

// kittyChunk is the most base64 that one command may carry.
const kittyChunk = 4096

// A kittyEncoder keeps its buffers from one frame to the next.
type kittyEncoder struct {
	packer     *zlib.Writer
	packed     bytes.Buffer
	line, text []byte
}

// kittyID names the image at a place. Sending it again replaces it.
func kittyID(p piece) int { return 1<<24 | p.area.Y<<12 | p.area.X }

// encode sends a piece already enlarged, since a terminal would blur it.
// With q=2 there is no reply, and with C=1 the cursor stays.
func (e *kittyEncoder) encode(out *bytes.Buffer, p piece) {
	e.pack(p)
	e.text = base64.StdEncoding.AppendEncode(e.text[:0], e.packed.Bytes())
	keys := fmt.Sprintf("a=T,i=%d,p=1,f=24,o=z,s=%d,v=%d,C=1,", kittyID(p), p.window.Dx(), p.window.Dy())
	for rest := e.text; len(rest) > 0; keys = "" {
		chunk := rest[:min(len(rest), kittyChunk)]
		rest = rest[len(chunk):]
		fmt.Fprintf(out, "\x1b_G%sq=2,m=%d;%s\x1b\\", keys, min(len(rest), 1), chunk)
	}
}

// pack compresses the window's RGB. The level is valid and the buffer takes all, so nothing fails.
func (e *kittyEncoder) pack(p piece) {
	e.packed.Reset()
	if e.packer == nil {
		e.packer, _ = zlib.NewWriterLevel(nil, zlib.BestSpeed)
	}
	e.packer.Reset(&e.packed)
	for y := p.window.Min.Y; y < p.window.Max.Y; y++ {
		if y == p.window.Min.Y || y%p.scale == 0 {
			e.line = e.line[:0]
			row := p.row(y / p.scale)
			for x := range len(row) / 4 {
				for range p.width(x) {
					e.line = append(e.line, row[4*x], row[4*x+1], row[4*x+2])
				}
			}
		}
		_, _ = e.packer.Write(e.line)
	}
	_ = e.packer.Close()
}

// deleteKitty removes a piece, and with the capital I frees its memory too.
func deleteKitty(out *bytes.Buffer, p piece) {
	fmt.Fprintf(out, "\x1b_Ga=d,d=I,i=%d,q=2\x1b\\", kittyID(p))
}
