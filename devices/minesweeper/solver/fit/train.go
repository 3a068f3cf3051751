package main

import (
	"math"
	"math/rand/v2"

	"minebus/devices/minesweeper/solver"
)

const (
	startRate   = 0.003  // the first round's learning rate, from random weights
	resumeRate  = 0.0003 // and from fitted ones
	batchSize   = 64
	passes      = 8   // how often a sample is drawn, on average
	levelWeight = 0.1 // of the error that rivals share, which does not affect the choice between them
)

func randomNetwork(random *rand.Rand) (n solver.Network) {
	const spread = 0.05
	for i := range n.Inputs {
		for j := range n.Outputs {
			n.Inputs[i][j] = spread * random.NormFloat64()
		}
	}
	for j := range n.Outputs {
		n.Outputs[j] = spread * random.NormFloat64()
	}
	return n
}

// rate returns the prospects of an outcome, and the sums at the network's units.
func (o *outcome) rate(n *solver.Network) (float64, solver.Layer) {
	if o.solved {
		return 1, solver.Layer{}
	}
	sums := n.Sums(&o.features)
	return n.Rate(&o.features, &sums), sums
}

// addGradient adds the derivative of the outcome's prospects by each weight, times scale.
func (o *outcome) addGradient(n, gradient *solver.Network, scale float64) {
	rating, sums := o.rate(n)
	if rating == 1 { // solved or capped
		return
	}
	byLogOdds := scale * rating * (1 - rating/o.features.NextMove())
	var bySum solver.Layer
	bySum[len(n.Outputs)] = byLogOdds
	for j, weight := range &n.Outputs {
		divisor := 1 + math.Abs(sums[j])
		gradient.Outputs[j] += byLogOdds * sums[j] / divisor
		bySum[j] = byLogOdds * weight / (divisor * divisor)
	}
	for j, slope := range &bySum {
		gradient.Biases[j] += slope
		for i, x := range &o.features {
			gradient.Inputs[i][j] += slope * x
		}
	}
}

// loss returns the squared error of the rivals' scores, in which their mean error counts only
// by levelWeight. It also returns the derivative of that by each score.
func (s sample) loss(n *solver.Network) (loss float64, slopes []float64) {
	errs, level := make([]float64, len(s)), 0.0
	for i, rival := range s {
		errs[i] = -rival.result
		for j := range rival.outcomes {
			rating, _ := rival.outcomes[j].rate(n)
			errs[i] += rival.outcomes[j].chance * rating
		}
		level += errs[i] / float64(len(s))
	}
	for _, err := range errs {
		loss += (err-level)*(err-level) + levelWeight*level*level
		slopes = append(slopes, 2*(err-level+levelWeight*level))
	}
	return loss, slopes
}

func (s sample) addGradient(n, gradient *solver.Network) {
	_, slopes := s.loss(n)
	for i, rival := range s {
		for j := range rival.outcomes {
			rival.outcomes[j].addGradient(n, gradient, slopes[i]*rival.outcomes[j].chance)
		}
	}
}

func meanLoss(n *solver.Network, samples []sample) (mean float64) {
	for _, s := range samples {
		loss, _ := s.loss(n)
		mean += loss / float64(len(samples))
	}
	return mean
}

// parameters lists a network's weights, the inputs first and row by row.
func parameters(n *solver.Network) (all []*float64) {
	add := func(row []float64) {
		for i := range row {
			all = append(all, &row[i])
		}
	}
	for i := range n.Inputs {
		add(n.Inputs[i][:])
	}
	add(n.Biases[:])
	add(n.Outputs[:])
	return all
}

// featureScales returns the root mean square of each feature, with a floor for rare ones.
func featureScales(samples []sample) (scales solver.Features) {
	const floor = 0.1
	count := 0.0
	for _, s := range samples {
		for _, o := range s[0].outcomes {
			count++
			for i, x := range &o.features {
				scales[i] += x * x
			}
		}
	}
	for i, squares := range scales {
		scales[i] = max(math.Sqrt(squares/count), floor)
	}
	return scales
}

// train takes steps of Adam (Kingma and Ba, 2015) on random batches, at a rate that falls to 0.
// The weights of a feature with large values take steps that are smaller in proportion.
func train(n *solver.Network, samples []sample, steps int, rate float64, random *rand.Rand) {
	const meanDecay, squareDecay, epsilon = 0.9, 0.999, 1e-8
	var gradient solver.Network
	weights, slopes, scales := parameters(n), parameters(&gradient), featureScales(samples)
	means, squares := make([]float64, len(weights)), make([]float64, len(weights))
	for step := range steps {
		gradient = solver.Network{}
		for range batchSize {
			samples[random.IntN(len(samples))].addGradient(n, &gradient)
		}
		unbias := math.Sqrt(1-math.Pow(squareDecay, float64(step+1))) / (1 - math.Pow(meanDecay, float64(step+1)))
		stepSize := rate * unbias * float64(steps-step) / float64(steps)
		for i, weight := range weights {
			slope := *slopes[i]
			means[i] += (1 - meanDecay) * (slope - means[i])
			squares[i] += (1 - squareDecay) * (slope*slope - squares[i])
			change := stepSize * means[i] / (math.Sqrt(squares[i]) + epsilon)
			if feature := i / len(n.Biases); feature < len(scales) {
				change /= scales[feature]
			}
			*weight -= change
		}
	}
}
