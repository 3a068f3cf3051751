package core

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"maps"
	"slices"
	"strings"
)

// memoryPart is the name of RAM in a Digest.
const memoryPart = "memory"

// joiner stands between the fingerprints of a device named memoryPart and of
// RAM. They share the part, since any other key could be a device's name too.
const joiner = "+"

// failedMark follows the fingerprint of a device whose error has stopped the machine.
const failedMark = " failed"

// A Digest is a fingerprint of a machine's architectural state, part by part:
// Controls for the clock and timers, memoryPart, and each device by its name.
// Recordings hold digests, so how they are computed can never change.
type Digest map[string]string

// Digest computes the fingerprint. Pages are hashed again only once written.
func (m *Machine) Digest() Digest {
	digest := Digest{Controls: fingerprint(m.appendClock(nil))}
	var buffer []byte
	for _, device := range m.devices {
		buffer = device.AppendState(buffer[:0])
		digest[device.Name()] = fingerprint(buffer)
	}
	if name, err := m.DeviceFailure(); err != nil {
		digest[name] += failedMark
	}
	if _, taken := digest[memoryPart]; taken {
		digest[memoryPart] += joiner
	}
	digest[memoryPart] += fingerprint(m.bus.appendHashes(nil))
	return digest
}

// DeviceFailure returns the device whose error has stopped the machine, and that
// error, or nil.
func (m *Machine) DeviceFailure() (device string, err error) {
	if m.halt == nil || m.halt.Device == "" {
		return "", nil
	}
	return m.halt.Device, m.halt.Err
}

// HasFailure reports whether a device's error had stopped the machine.
func (d Digest) HasFailure() bool {
	for _, sum := range d {
		if strings.Contains(sum, failedMark) {
			return true
		}
	}
	return false
}

// Differences lists, sorted, the parts that two digests disagree on.
func (d Digest) Differences(other Digest) []string {
	var parts []string
	for part, sum := range d {
		if !agree(sum, other[part]) {
			parts = append(parts, part)
		}
	}
	for part := range other {
		if _, shared := d[part]; !shared {
			parts = append(parts, part)
		}
	}
	slices.Sort(parts)
	return parts
}

// agree compares the sums of a part. Older recordings hold only the device's
// half of a shared part, and then that half is all there is to compare.
func agree(a, b string) bool {
	return a == b || strings.HasPrefix(a, b+joiner) || strings.HasPrefix(b, a+joiner)
}

func fingerprint(state []byte) string {
	sum := sha256.Sum256(state)
	return hex.EncodeToString(sum[:4])
}

func (m *Machine) appendClock(b []byte) []byte {
	for _, value := range []uint64{m.count, m.clock, max(m.wakeAt, m.clock)} {
		b = binary.LittleEndian.AppendUint64(b, value)
	}
	for _, t := range m.timers {
		b = binary.LittleEndian.AppendUint64(b, t.at)
		b = append(b, t.device+"\x00"+t.name+"\x00"...)
	}
	return b
}

var zeroPageHash = sha256.Sum256(zeroPage.bytes[:])

// appendHashes appends the address and hash of each page that is not all zero.
func (b *Bus) appendHashes(out []byte) []byte {
	// The next store to each page must come through writable, which marks it.
	b.tables.clearStores()
	for _, base := range slices.Sorted(maps.Keys(b.pages)) {
		p := b.pages[base]
		if !p.hashed {
			p.hash, p.hashed = sha256.Sum256(p.bytes[:]), true
		}
		if p.hash != zeroPageHash {
			out = append(binary.LittleEndian.AppendUint32(out, base), p.hash[:]...)
		}
	}
	return out
}
