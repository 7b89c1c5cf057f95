package stats

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/mathext"
)

// McNemar returns the exact two-sided p-value (McNemar 1947) of the pairs that differ each way.
func McNemar(onlyA, onlyB int) float64 {
	if onlyA == onlyB {
		return 1
	}
	fewer, more := float64(min(onlyA, onlyB)), float64(max(onlyA, onlyB))
	// The lower tail of a fair binomial, in a form that keeps tiny values.
	return min(1, 2*mathext.RegIncBeta(more, fewer+1, 0.5))
}

// exactFlipWork is the most steps that SignFlip spends on an exact answer.
const exactFlipWork = 20_000_000

// SignFlip returns the two-sided p-value that the sum of differences, one for
// each independent cluster, would be as far from zero if each sign were a coin
// toss. With differences of one size it is McNemar's test. It is exact, except
// that thousands of unequal differences get the normal approximation.
func SignFlip(differences []int) float64 {
	var sizes []int
	var up, sum, total int
	var squares float64
	for _, d := range differences {
		if d == 0 {
			continue
		}
		if d > 0 {
			up++
		}
		size := max(d, -d)
		sizes, sum, total, squares = append(sizes, size), sum+d, total+size, squares+float64(size)*float64(size)
	}
	sum = max(sum, -sum)
	switch {
	case sum == 0:
		return 1
	case slices.Min(sizes) == slices.Max(sizes):
		return McNemar(up, len(sizes)-up)
	case total*len(sizes) > exactFlipWork:
		return math.Erfc(float64(sum-1) / math.Sqrt(2*squares))
	}
	// chance[n] is the chance that the sizes with a minus sign add up to n.
	chance := make([]float64, (total-sum)/2+1)
	chance[0] = 1
	for _, size := range sizes {
		for n := len(chance) - 1; n >= 0; n-- {
			if chance[n] /= 2; n >= size {
				chance[n] += chance[n-size] / 2
			}
		}
	}
	var tail float64
	for _, p := range chance {
		tail += p
	}
	return min(1, 2*tail)
}

// Holm returns p-values adjusted for their number (Holm 1979), in the order given.
func Holm(ps []float64) []float64 {
	order := make([]int, len(ps))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(ps[a], ps[b]) })
	adjusted := make([]float64, len(ps))
	highest := 0.0
	for rank, i := range order {
		highest = max(highest, min(1, float64(len(ps)-rank)*ps[i]))
		adjusted[i] = highest
	}
	return adjusted
}
