package solver

import (
	"math"
	"slices"
)

// A frontier has at most 8^255 or 2^maxFrontier layouts, which a float64 holds. The
// ways to spread the other mines over the interior can pass its range, so they
// are scaled.

// A huge is the number fraction * 2^exponent.
type huge struct {
	fraction float64
	exponent int
}

func (h huge) over(other huge) float64 {
	return math.Ldexp(h.fraction/other.fraction, h.exponent-other.exponent)
}

func (h huge) times(factor float64) huge {
	fraction, exponent := math.Frexp(h.fraction * factor)
	return huge{fraction, h.exponent + exponent}
}

// choose returns the number of ways to pick k of n.
func choose(n, k int) huge {
	const batch = 32 // factors below 2^15, whose product cannot overflow
	ways := huge{fraction: 1}
	for done := 0; done < k; done += batch {
		above, below := 1.0, 1.0
		for i := done; i < min(k, done+batch); i++ {
			above, below = above*float64(n-i), below*float64(i+1)
		}
		ways = ways.times(above / below)
	}
	return ways
}

// A series has a weight for each number of mines from least on.
type series struct {
	least   int
	weights []float64
}

func (c *counter) newSeries(least, length int) series {
	start := len(c.numbers)
	c.numbers = slices.Grow(c.numbers, length)[:start+length]
	clear(c.numbers[start:])
	return series{least, c.numbers[start:]}
}

func (n *node) mines() int { return int(n.key[0] & minesMask) }

// extend combines the layouts so far with those of one more region.
func (c *counter) extend(before series, r region, mines int) series {
	least, most := mines+1, 0
	for i := r.first; i < r.end; i++ {
		least, most = min(least, c.nodes[i].mines()), max(most, c.nodes[i].mines())
	}
	length := min(len(before.weights)+most-least, mines+1-before.least-least)
	after := c.newSeries(before.least+least, max(length, 0))
	for _, n := range c.nodes[r.first:r.end] {
		for i, ways := range before.weights {
			if j := i + n.mines() - least; j < length {
				after.weights[j] += float64(ways * n.ways)
			}
		}
	}
	return after
}

// spread returns, for each number of mines on the frontier, the ways to put the
// rest in the interior, as multiples of unit.
func (c *counter) spread(frontier series, cells, mines int) (rest series, unit huge) {
	// negligible stands in for anything smaller, so that unlikely never becomes impossible.
	const negligible = 0x1p-900
	rest = c.newSeries(frontier.least, len(frontier.weights))
	each := func(visit func(i int, ways huge)) {
		var ways huge
		for i := len(rest.weights) - 1; i >= 0 && mines-rest.least-i <= cells; i-- {
			if left := mines - rest.least - i; ways.fraction == 0 {
				ways = choose(cells, left)
			} else {
				ways = ways.times(float64(cells-left+1) / float64(left))
			}
			if frontier.weights[i] > 0 {
				visit(i, ways)
			}
		}
	}
	each(func(_ int, ways huge) {
		if unit.fraction == 0 || ways.exponent > unit.exponent {
			unit = ways
		}
	})
	each(func(i int, ways huge) { rest.weights[i] = max(ways.over(unit), negligible) })
	return rest, unit
}

// total joins the regions and the interior under the total of mines. It returns
// the number of layouts, and the series that chances needs.
func (c *counter) total(p *position) (layouts huge, rest series) {
	c.numbers = c.numbers[:0]
	product := c.newSeries(0, 1)
	product.weights[0] = 1
	c.products = append(c.products[:0], product)
	for _, r := range c.regions {
		product = c.extend(product, r, p.minesLeft)
		c.products = append(c.products, product)
	}
	rest, unit := c.spread(product, p.undecided-len(c.frontier), p.minesLeft)
	sum := 0.0
	for i, ways := range product.weights {
		sum += float64(ways * rest.weights[i])
	}
	return unit.times(sum), rest
}

// chances returns the probability of a mine for each kind of cell.
func (c *counter) chances(p *position, rest series) []float64 {
	chances := make([]float64, int(firstBox)+len(c.boxes))
	chances[mine] = 1
	var mined, free float64
	for i, ways := range c.products[len(c.regions)].weights {
		weight, left := float64(ways*rest.weights[i]), p.minesLeft-rest.least-i
		mined += float64(weight * float64(left))
		free += float64(weight * float64(p.undecided-len(c.frontier)-left))
	}
	chances[interior] = share(mined, free)

	for i, r := range slices.Backward(c.regions) {
		rest = c.retract(c.products[i], r, rest)
	}
	for _, e := range slices.Backward(c.edges) {
		b, from := &c.boxes[e.box], &c.nodes[e.from]
		onwards := float64(c.nodes[e.to].onwards * binomial[b.size][e.mines])
		from.onwards += onwards
		weight := float64(onwards * from.ways)
		b.mine += float64(weight * float64(e.mines))
		b.safe += float64(weight * float64(b.size-int(e.mines)))
	}
	for i := range c.boxes {
		chances[int(firstBox)+i] = share(c.boxes[i].mine, c.boxes[i].safe)
	}
	return chances
}

// retract is extend backwards. From the weight of all that follows a region, it
// weighs the region's last nodes and returns the weight of all from the region on.
func (c *counter) retract(before series, r region, after series) series {
	rest := c.newSeries(before.least, len(before.weights))
	for at := r.first; at < r.end; at++ {
		n := &c.nodes[at]
		for i, ways := range before.weights {
			if j := before.least + i + n.mines() - after.least; j < len(after.weights) {
				n.onwards += float64(ways * after.weights[j])
				rest.weights[i] += float64(n.ways * after.weights[j])
			}
		}
	}
	return rest
}

// share returns mined's part of the sum, which is 0 or 1 only if that is certain.
// It is rounded to 40 bits, so that equal chances nearly always compare equal.
func share(mined, free float64) float64 {
	const grain = 0x1p-40
	switch {
	case mined == 0:
		return 0
	case free == 0:
		return 1
	}
	return min(max(math.Round(mined/(mined+free)/grain)*grain, grain), 1-grain)
}
