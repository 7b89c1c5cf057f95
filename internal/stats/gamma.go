package stats

import (
	"math"

	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat/distuv"
)

// gammaTerm is the sum of count independent standard exponentials, times scale.
type gammaTerm struct {
	scale float64
	count float64
}

// gammaSum is a sum of independent terms.
type gammaSum []gammaTerm

// atMostZero returns the chance that the sum is not above zero.
// It is exact where the terms have one scale on each side of zero.
func (s gammaSum) atMostZero() float64 {
	up, down, oneScaleEach := s.sides()
	switch {
	case up.count == 0:
		return 1
	case down.count == 0:
		return 0
	case oneScaleEach:
		return mathext.RegIncBeta(up.count, down.count, down.scale/(up.scale+down.scale))
	}
	return s.approximate(s.saddlepoint(-1/down.scale, 1/up.scale))
}

// sides pools the terms above zero, and those below. Each side has the count of all its terms, and the size of its
// largest scale.
func (s gammaSum) sides() (up, down gammaTerm, oneScaleEach bool) {
	oneScaleEach = true
	for _, term := range s {
		if term.scale == 0 {
			continue
		}
		side := &up
		if term.scale < 0 {
			side = &down
		}
		size := math.Abs(term.scale)
		if side.count > 0 && side.scale != size {
			oneScaleEach = false
		}
		side.scale = max(side.scale, size)
		side.count += term.count
	}
	return up, down, oneScaleEach
}

// derivatives returns the first three derivatives of the sum's cumulant generating function at t.
func (s gammaSum) derivatives(t float64) (first, second, third float64) {
	for _, term := range s {
		tilted := term.scale / (1 - term.scale*t)
		first += term.count * tilted
		second += term.count * tilted * tilted
		third += 2 * term.count * tilted * tilted * tilted
	}
	return first, second, third
}

// saddlepoint returns where the first derivative is zero, by Newton's steps that stay between its two poles.
func (s gammaSum) saddlepoint(low, high float64) float64 {
	const (
		maxSteps  = 200
		tolerance = 1e-10
	)
	t := 0.0
	for range maxSteps {
		first, second, _ := s.derivatives(t)
		if math.Abs(first) < tolerance*math.Sqrt(second) {
			break
		}
		if first > 0 {
			high = t
		} else {
			low = t
		}
		t -= first / second
		if t <= low || t >= high {
			t = (low + high) / 2
		}
	}
	return t
}

// approximate is atMostZero by the saddlepoint t. Unlike the normal approximation, it keeps its precision in the tails.
func (s gammaSum) approximate(t float64) float64 {
	_, second, third := s.derivatives(t)
	u := t * math.Sqrt(second)
	// At the mean the formula below is 0/0, and this is its limit.
	if math.Abs(u) < 1e-3 {
		return distuv.UnitNormal.CDF(u + third/(6*math.Pow(second, 1.5)))
	}
	var deviance float64
	for _, term := range s {
		deviance += 2 * term.count * math.Log1p(-term.scale*t)
	}
	w := math.Copysign(math.Sqrt(deviance), t)
	return distuv.UnitNormal.CDF(w + math.Log(u/w)/w)
}
