package solver

import "math"

// hiddenUnits is the width of the one hidden layer of the network in weights.go.
const hiddenUnits = 16

// A layer has a number for each hidden unit, and last one that goes straight to the output.
type layer [hiddenUnits + 1]float64

// Prospects estimates the chance that good play wins from here. It is made for
// comparing the positions that different guesses lead to, and a later release may
// estimate better.
func (v *View) Prospects() float64 {
	if v.undecided == 0 {
		return 1
	}
	f := v.features()
	return min(f.nextMove()*logistic(f.logOdds()), 1)
}

// nextMove is the chance of surviving the next move, with a bonus for leads. The
// network accounts for the rest of the game.
func (f *features) nextMove() float64 {
	return 1 - float64(0.8*f[stuckFirstRisk]) - float64(0.2*f[stuckSecondRisk]) + float64(0.1*f[leads])
}

func (f *features) logOdds() float64 {
	sums := biases
	for i, x := range f {
		if x == 0 {
			continue
		}
		for j, weight := range &inputWeights[i] {
			sums[j] += float64(x * weight)
		}
	}
	total := sums[hiddenUnits]
	for j, weight := range &outputWeights {
		total += weight * sums[j] / (1 + math.Abs(sums[j]))
	}
	return total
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
