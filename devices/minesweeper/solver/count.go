package solver

import (
	"math/bits"
	"sync"
)

// The frontier is the undecided cells beside a clue. Cells beside the same clues
// form a box, and boxes that clues join form a region. A region is counted one box
// at a time: partial layouts that agree on the mines so far and on every
// unfinished clue merge into a node, so a long frontier costs only its length.

// The bounds on one count.
const (
	maxUnfinished = 30      // clues; each has four bits of a key
	maxLayer      = 1 << 13 // nodes after one box
	maxNodes      = 1 << 19 // in one region
	// maxFrontier cells have few enough layouts for a float64, with any number of mines.
	maxFrontier = 1000
)

// A box is the cells that touch exactly the same clues.
type box struct {
	clues      [8]uint16
	clueCount  int
	size       int
	placed     bool
	mine, safe float64 // the weight of the layouts with a mine, or none, in one cell of it
}

// A rule is a clue as a demand on boxes.
type rule struct {
	boxes    [8]uint16
	boxCount int
	need     int
	room     int // cells in boxes that are not yet placed
	slot     int // its place in a key, or 0 before its first box
}

// A key has the mines so far in its low byte, then those of each unfinished clue.
type key [2]uint64

const minesMask, allSlots = 0xff, (1<<maxUnfinished - 1) << 2

func (k *key) get(slot int) int { return int(k[slot>>4&1] >> (slot & 15 * 4) & 15) }
func (k *key) add(slot, n int)  { k[slot>>4&1] += uint64(n) << (slot & 15 * 4) }

type node struct {
	key     key
	ways    float64 // to get here
	onwards float64 // the weight of all that can follow
}

// An edge puts some mines in a box.
type edge struct {
	from, to int32
	box      uint16
	mines    uint8
}

// A region's last layer is nodes[first:end], a node for each number of mines.
type region struct{ first, end int }

type bucket struct {
	layer uint64
	node  int32
}

// A counter holds the working memory of a count.
type counter struct {
	touches    []box // one for each frontier cell
	frontier   []int
	boxes      []box
	rules      []rule
	unfinished []int
	begun      []int // the rules of the current region
	freeSlots  uint32
	nodes      []node
	edges      []edge
	regions    []region
	numbers    []float64
	products   []series
	layer      uint64
	buckets    [2 * maxLayer]bucket
}

var counters = sync.Pool{New: func() any { return new(counter) }}

var binomial = func() (table [9][9]float64) {
	for n := range table {
		table[n][0] = 1
		for k := 1; k <= n; k++ {
			table[n][k] = table[n-1][k-1] + table[n-1][k]
		}
	}
	return table
}()

// count finds the layouts of each region, and marks p's cells with their boxes.
// Where a region passes a bound it ignores some of its clues and starts again, and
// is then not exact. That only adds layouts, so what is certain stays true.
func (c *counter) count(p *position) (exact bool) {
	clues := p.clues
	for exact = true; ; exact = false {
		c.group(p, clues)
		tooLong := p.minesLeft > minesMask && len(c.frontier) > maxFrontier
		if !tooLong && c.countRegions(p.minesLeft) {
			return exact
		}
		for _, at := range c.frontier {
			p.kinds[at] = interior
		}
		if tooLong {
			clues = clues[:len(clues)*3/4]
		} else {
			clues = c.thin(clues)
		}
	}
}

// thin drops a third of the clues that were unfinished when a bound was passed.
func (c *counter) thin(clues []clue) []clue {
	dropped := map[int]bool{c.begun[len(c.begun)-1]: true}
	for i := 0; i < len(c.unfinished); i += 3 {
		dropped[c.unfinished[i]] = true
	}
	var kept []clue
	for i, clue := range clues {
		if !dropped[i] {
			kept = append(kept, clue)
		}
	}
	return kept
}

// group sorts the frontier into boxes.
func (c *counter) group(p *position, clues []clue) {
	c.touches, c.frontier, c.boxes, c.rules = c.touches[:0], c.frontier[:0], c.boxes[:0], c.rules[:0]
	for i, clue := range clues {
		room := 0
		for _, offset := range &p.around {
			at := clue.at + offset
			if p.kinds[at] == interior {
				p.kinds[at] = firstBox + kind(len(c.frontier))
				c.frontier, c.touches = append(c.frontier, at), append(c.touches, box{})
			}
			if k := p.kinds[at]; k >= firstBox {
				touch := &c.touches[k-firstBox]
				touch.clues[touch.clueCount] = uint16(i)
				touch.clueCount++
				room++
			}
		}
		c.rules = append(c.rules, rule{need: clue.need, room: room})
	}
	for i, at := range c.frontier {
		b := c.boxFor(&c.touches[i])
		c.boxes[b].size++
		p.kinds[at] = firstBox + kind(b)
	}
}

func (c *counter) boxFor(touch *box) uint16 {
	first := &c.rules[touch.clues[0]]
	for _, b := range first.boxes[:first.boxCount] {
		if c.boxes[b].clues == touch.clues {
			return b
		}
	}
	b := uint16(len(c.boxes))
	c.boxes = append(c.boxes, *touch)
	for _, i := range touch.clues[:touch.clueCount] {
		r := &c.rules[i]
		r.boxes[r.boxCount] = b
		r.boxCount++
	}
	return b
}

// countRegions reports whether it kept within the bounds.
func (c *counter) countRegions(mines int) bool {
	c.nodes, c.edges, c.regions = c.nodes[:0], c.edges[:0], c.regions[:0]
	for start := range c.boxes {
		if c.boxes[start].placed {
			continue
		}
		c.unfinished, c.begun, c.freeSlots = c.unfinished[:0], c.begun[:0], allSlots
		root := len(c.nodes)
		c.nodes = append(c.nodes, node{ways: 1})
		first := root
		for b := start; b >= 0; b = c.nextBox() {
			end := len(c.nodes)
			if end-root > maxNodes || !c.place(b, first, mines) {
				return false
			}
			first = end
		}
		c.regions = append(c.regions, region{first, len(c.nodes)})
	}
	return true
}

// nextBox picks a box of the clue that is nearest to finished, which keeps layers
// small. It returns -1 at the end of a region.
func (c *counter) nextBox() int {
	var nearest *rule
	live := c.unfinished[:0]
	for _, i := range c.unfinished {
		if r := &c.rules[i]; r.room > 0 {
			live = append(live, i)
			if nearest == nil || r.room < nearest.room {
				nearest = r
			}
		}
	}
	if c.unfinished = live; nearest != nil {
		for _, b := range nearest.boxes[:nearest.boxCount] {
			if !c.boxes[b].placed {
				return int(b)
			}
		}
	}
	return -1
}

// place extends the layer that starts at nodes[first] by each way to fill a box.
func (c *counter) place(index, first, mines int) bool {
	b := &c.boxes[index]
	b.placed = true
	clues := b.clues[:b.clueCount]
	perMine, finished, freed := key{1}, key{}, uint32(0)
	for _, i := range clues {
		r := &c.rules[i]
		if r.slot == 0 {
			c.unfinished, c.begun = append(c.unfinished, int(i)), append(c.begun, int(i))
			if c.freeSlots == 0 {
				return false
			}
			r.slot = bits.TrailingZeros32(c.freeSlots)
			c.freeSlots &^= 1 << r.slot
		}
		perMine.add(r.slot, 1)
		if r.room -= b.size; r.room == 0 {
			finished.add(r.slot, r.need)
			freed |= 1 << r.slot
		}
	}
	c.freeSlots |= freed
	c.layer++
	end := len(c.nodes)
	for from := first; from < end; from++ {
		k, ways := c.nodes[from].key, c.nodes[from].ways
		least, most := 0, min(b.size, mines-int(k[0]&minesMask))
		for _, i := range clues {
			r := &c.rules[i]
			lacking := r.need - k.get(r.slot)
			least, most = max(least, lacking-r.room), min(most, lacking)
		}
		if int(k[0]&minesMask)+most > minesMask {
			return false
		}
		for n := least; n <= most; n++ {
			to := c.nodeFor(key{k[0] + uint64(n)*perMine[0] - finished[0], k[1] + uint64(n)*perMine[1] - finished[1]})
			c.nodes[to].ways += float64(ways * binomial[b.size][n])
			c.edges = append(c.edges, edge{int32(from), to, uint16(index), uint8(n)})
		}
		if len(c.nodes)-end > maxLayer {
			return false
		}
	}
	return true
}

// nodeFor finds or adds a node of the current layer.
func (c *counter) nodeFor(k key) int32 {
	for i := (k[0]*0x9e3779b97f4a7c15 + k[1]*0xc2b2ae3d27d4eb4f) >> 50; ; i++ {
		b := &c.buckets[i%uint64(len(c.buckets))]
		if b.layer != c.layer {
			*b = bucket{c.layer, int32(len(c.nodes))}
			c.nodes = append(c.nodes, node{key: k})
			return b.node
		}
		if c.nodes[b.node].key == k {
			return b.node
		}
	}
}
