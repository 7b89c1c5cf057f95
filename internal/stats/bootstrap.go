package stats

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"
)

// BootstrapDraws is the number of resamples behind an interval of kappa.
const BootstrapDraws = 10_000

// FleissBootstrap returns Fleiss' kappa with a percentile interval over items, which are resampled within each
// stratum. A resample in which every vote is the same has no kappa and is left out; undefined counts those.
func FleissBootstrap(strata [][]Pattern, src rand.Source) (kappa Estimate, undefined int) {
	resample := slices.Concat(strata...)
	kappa = Agree(resample).Fleiss()
	if kappa.Value == nil {
		return kappa, 0
	}
	labelTotals := make([]float64, len(resample[0].Votes))
	kappas := make([]float64, 0, BootstrapDraws)
	for range BootstrapDraws {
		rest := resample
		for _, stratum := range strata {
			redraw(rest[:len(stratum)], stratum, src)
			rest = rest[len(stratum):]
		}
		agreement := agree(resample, labelTotals)
		if !agreement.oneLabel {
			kappas = append(kappas, agreement.beyond(agreement.Chance))
		}
	}
	return kappa.Within(percentileInterval(kappas)), BootstrapDraws - len(kappas)
}

// redraw resamples the items of from, and sets how many fall in each pattern of into.
// It is a multinomial draw, made as a chain of binomials.
func redraw(into, from []Pattern, src rand.Source) {
	pool := 0
	for _, p := range from {
		pool += p.Items
	}
	toDraw := pool
	for i, p := range from {
		drawn := toDraw
		if toDraw > 0 && p.Items < pool {
			binomial := distuv.Binomial{N: float64(toDraw), P: float64(p.Items) / float64(pool), Src: src}
			drawn = int(binomial.Rand())
		}
		into[i].Items = drawn
		toDraw -= drawn
		pool -= p.Items
	}
}

// percentileInterval sorts draws, and returns the limits of their central share.
func percentileInterval(draws []float64) (low, high float64) {
	slices.Sort(draws)
	return quantile(draws, (1-Confidence)/2), quantile(draws, (1+Confidence)/2)
}

// quantile interpolates as R's default quantile does.
func quantile(sorted []float64, p float64) float64 {
	last := len(sorted) - 1
	whole, fraction := math.Modf(p * float64(last))
	lower := sorted[int(whole)]
	upper := sorted[min(int(whole)+1, last)]
	return lower + fraction*(upper-lower)
}
