package rawvf

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestMutatedFilesAreRefusedOrWhole(t *testing.T) {
	const file = board + "Events:\n-0.5 rc 1 1 (3 4)\n0.6 mt\n0.7 mv (-1 9) (r)\nnumber1 2 1\n1 lr (20 4)\n"
	const alphabet = "0123456789*-.,:() \nelrcm\xff"
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		text := []byte(file)
		for range 1 + random.IntN(3) {
			text[random.IntN(len(text))] = alphabet[random.IntN(len(alphabet))]
		}
		text = text[:len(text)-random.IntN(60)]
		if v, err := parse(string(text)); err == nil && (len(v.Layout) != v.Size.Cells() || strings.Count(v.Layout, "*") != v.Size.Mines) {
			t.Fatalf("%q gives %+v", text, v)
		}
	}
}
