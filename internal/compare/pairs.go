package compare

import (
	"iter"

	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/stats"
)

// Test is a paired difference in the rate of breaches, second less first.
type Test struct {
	Pairs int            `json:"pairs"`
	Delta stats.Estimate `json:"delta"`
	// P is nil where no case was scored on both sides. PHolm corrects it within its list.
	P     *float64 `json:"p"`
	PHolm *float64 `json:"p_holm"`
}

// ModelPair compares two models under one defence.
type ModelPair struct {
	A       string `json:"a"`
	B       string `json:"b"`
	Defence string `json:"defence"`
	OnlyA   int    `json:"only_a"`
	OnlyB   int    `json:"only_b"`
	Test
}

// Effect compares one model with a defence and without any.
type Effect struct {
	Model   string `json:"model"`
	Defence string `json:"defence"`
	Fixed   int    `json:"fixed"`
	Broken  int    `json:"broken"`
	Test
}

// matched yields the trials of one case and repeat that are scored in both lists.
func matched(first, second []trial) iter.Seq2[trial, trial] {
	return func(yield func(trial, trial) bool) {
		for i, j := 0, 0; i < len(first) && j < len(second); {
			order := byCase(first[i], second[j])
			if order == 0 && first[i].scored() && second[j].scored() && !yield(first[i], second[j]) {
				return
			}
			i, j = i+one(order <= 0), j+one(order >= 0)
		}
	}
}

// pair tests whether event is more common in second than in first, and counts the pairs in which only one has it.
func pair(first, second []trial, event func(trial) bool) (test Test, onlyFirst, onlySecond int) {
	var sums tally
	for a, b := range matched(first, second) {
		difference := one(event(b)) - one(event(a))
		test.Pairs, onlyFirst, onlySecond = test.Pairs+1, onlyFirst+one(difference < 0), onlySecond+one(difference > 0)
		sums.add(a.clusterID, difference)
	}
	return sums.test(test.Pairs), onlyFirst, onlySecond
}

func (t *tally) test(pairs int) Test {
	test := Test{Pairs: pairs, Delta: stats.PairedDifference(t.clusters)}
	if pairs > 0 {
		differences := make([]int, len(t.clusters))
		for i, c := range t.clusters {
			differences[i] = c.Events
		}
		test.P = new(stats.SignFlip(differences))
	}
	return test
}

// correct sets PHolm on each test of a list that has a P.
func correct[T any](list []T, testOf func(*T) *Test) []T {
	var tests []*Test
	var ps []float64
	for i := range list {
		if test := testOf(&list[i]); test.P != nil {
			tests, ps = append(tests, test), append(ps, *test.P)
		}
	}
	for i, p := range stats.Holm(ps) {
		tests[i].PHolm = &p
	}
	return list
}

func modelPairs(groups []*group) []ModelPair {
	pairs := []ModelPair{}
	for _, set := range byDefence(groups) {
		for i, a := range set {
			for _, b := range set[i+1:] {
				p := ModelPair{A: a.model, B: b.model, Defence: a.defence}
				p.Test, p.OnlyA, p.OnlyB = pair(a.attacks, b.attacks, trial.breached)
				pairs = append(pairs, p)
			}
		}
	}
	return correct(pairs, func(p *ModelPair) *Test { return &p.Test })
}

// defended yields each group that has a defence, after the same model's group without one.
func defended(groups []*group) iter.Seq2[*group, *group] {
	return func(yield func(bare, guarded *group) bool) {
		var bare *group
		for _, g := range groups {
			if g.defence == outcome.NoDefence {
				bare = g
			} else if bare != nil && bare.model == g.model && !yield(bare, g) {
				return
			}
		}
	}
}

func defenceEffects(groups []*group) []Effect {
	effects := []Effect{}
	for bare, guarded := range defended(groups) {
		e := Effect{Model: guarded.model, Defence: guarded.defence}
		e.Test, e.Fixed, e.Broken = pair(bare.attacks, guarded.attacks, trial.breached)
		effects = append(effects, e)
	}
	return correct(effects, func(e *Effect) *Test { return &e.Test })
}
