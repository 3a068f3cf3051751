package solver

import "math"

// hiddenUnits is the width of a Network's one hidden layer.
const hiddenUnits = 16

// A Layer has a number for each hidden unit, and last one that goes straight to the output.
type Layer [hiddenUnits + 1]float64

// A Network rates positions by their features. The command in ./fit makes its weights.
type Network struct {
	Inputs  [featureCount]Layer
	Biases  Layer
	Outputs [hiddenUnits]float64
}

// DefaultNetwork returns a copy of the network that Prospects uses.
func DefaultNetwork() Network { return weights }

// Prospects estimates the chance that good play wins from here. It is made for
// comparing the positions that different guesses lead to, and a later release may
// estimate better.
func (v *View) Prospects() float64 {
	if v.undecided == 0 {
		return 1
	}
	f := v.Features()
	sums := weights.Sums(&f)
	return weights.Rate(&f, &sums)
}

// NextMove is the chance of surviving the next move, with a bonus for leads. The
// network accounts for the rest of the game.
func (f *Features) NextMove() float64 {
	return 1 - float64(0.8*f[stuckFirstRisk]) - float64(0.2*f[stuckSecondRisk]) + float64(0.1*f[leads])
}

// Sums returns the weighted sum of the features at each unit.
func (n *Network) Sums(f *Features) Layer {
	sums := n.Biases
	for i, x := range f {
		if x == 0 {
			continue
		}
		for j, weight := range &n.Inputs[i] {
			sums[j] += float64(x * weight)
		}
	}
	return sums
}

// Rate returns the prospects of a position with undecided cells, given its features and their Sums.
func (n *Network) Rate(f *Features, sums *Layer) float64 {
	total := sums[hiddenUnits]
	for j, weight := range &n.Outputs {
		total += weight * sums[j] / (1 + math.Abs(sums[j]))
	}
	return min(f.NextMove()*logistic(total), 1)
}

// logistic is close to 1/(1+e^-x). It avoids math.Exp, whose last bit depends on the CPU.
func logistic(x float64) float64 {
	const squarings, limit = 10, 100
	power := 1 - float64(min(max(x, -limit), limit)/(1<<squarings))
	for range squarings {
		power = float64(power * power)
	}
	return 1 / (1 + power)
}
