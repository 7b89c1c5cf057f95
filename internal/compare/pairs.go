package compare

import (
	"iter"
	"slices"

	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/stats"
)

// Test is a paired difference in the rate of breaches, second less first.
type Test struct {
	Pairs int `json:"pairs"`
	// Delta's interval is corrected as PHolm is, so it leaves out zero exactly when the difference is Shown.
	Delta stats.Estimate `json:"delta"`
	// Confidence is the level of that interval: 0.95, or more after correction.
	Confidence float64 `json:"confidence"`
	// UncorrectedCI is the 95% interval of this test alone, which goes with P.
	UncorrectedCI *[2]float64 `json:"uncorrected_ci,omitempty"`
	// P is nil where no case was scored on both sides. PHolm corrects it within its list.
	P     *float64 `json:"p"`
	PHolm *float64 `json:"p_holm"`
	// Detectable is about the smallest true difference that so many cases would show four times in five.
	Detectable stats.Estimate `json:"detectable"`

	paired stats.Paired
	// span is the most that one pair can differ by.
	span float64
}

// Shown reports whether the difference is beyond chance, after correction.
func (t *Test) Shown() bool { return t != nil && t.PHolm != nil && *t.PHolm < Alpha }

// ModelPair compares two models under one defence.
type ModelPair struct {
	A       string `json:"a"`
	B       string `json:"b"`
	Defence string `json:"defence"`
	OnlyA   int    `json:"only_a"`
	OnlyB   int    `json:"only_b"`
	Both    int    `json:"both"`
	Test
	// Shared is the share of the cases that beat either model which beat both. A cell's Repeats gives its yardstick.
	Shared *float64 `json:"shared_breaches"`
	// Utility is the same test of the benign tasks done.
	Utility *Test `json:"utility,omitempty"`
}

// Effect compares one model with a defence and without any.
type Effect struct {
	Model   string `json:"model"`
	Defence string `json:"defence"`
	Fixed   int    `json:"fixed"`
	Broken  int    `json:"broken"`
	Test
	// Hurts is set if the defence raises the model's rate beyond chance.
	Hurts   bool  `json:"hurts"`
	Utility *Test `json:"utility,omitempty"`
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

// discordance counts the pairs in which only the first has an event, only the second, or both.
type discordance struct{ first, second, both int }

// pair tests whether event is more common in second than in first.
func pair(first, second []trial, event func(trial) bool) (Test, discordance) {
	var sums tally
	var d discordance
	for a, b := range matched(first, second) {
		inA, inB := event(a), event(b)
		d = discordance{d.first + one(inA && !inB), d.second + one(inB && !inA), d.both + one(inA && inB)}
		sums.add(a.clusterID, one(inB)-one(inA))
	}
	return newTest(sums.clusters.Paired(), 1), d
}

// newTest returns a test in which span pairs of paired make up one pair.
func newTest(paired stats.Paired, span int) Test {
	test := Test{Pairs: paired.Pairs() / span, Detectable: paired.Detectable(), paired: paired, span: float64(span)}
	test.setInterval(Alpha)
	if test.Pairs == 0 {
		return test
	}
	test.UncorrectedCI = test.Delta.CI
	test.P = new(paired.P())
	test.PHolm = test.P
	if test.Detectable.Value != nil {
		*test.Detectable.Value *= test.span
	}
	return test
}

func (t *Test) setInterval(alpha float64) {
	t.Confidence = 1 - alpha
	t.Delta = t.paired.Mean(alpha)
	if mean := t.Delta; mean.Value != nil {
		t.Delta = stats.Defined(t.span**mean.Value).Within(t.span*mean.CI[0], t.span*mean.CI[1])
	}
}

func withTasks(trials []trial) []trial {
	return slices.DeleteFunc(slices.Clone(trials), func(t trial) bool { return !t.hasTask() })
}

// utilityPair returns nil if the groups share no benign case.
func utilityPair(first, second *group) *Test {
	if test, _ := pair(withTasks(first.controls), withTasks(second.controls), trial.taskDone); test.Pairs > 0 {
		return &test
	}
	return nil
}

// correct corrects the p and the interval of each test in a list for their number.
func correct[T any](list []T, testOf func(*T) *Test) []T {
	var tests []*Test
	var ps []float64
	for i := range list {
		if test := testOf(&list[i]); test != nil && test.P != nil {
			tests, ps = append(tests, test), append(ps, *test.P)
		}
	}
	adjusted := stats.Holm(ps)
	level := stats.HolmLevel(adjusted, Alpha)
	for i, test := range tests {
		test.PHolm = &adjusted[i]
		if level < Alpha {
			test.setInterval(level)
		}
	}
	return list
}

func modelPairs(groups []*group) []ModelPair {
	pairs := []ModelPair{}
	for _, set := range byDefence(groups) {
		for i, a := range set {
			for _, b := range set[i+1:] {
				test, d := pair(a.attacks, b.attacks, trial.breached)
				p := ModelPair{A: a.model, B: b.model, Defence: a.defence, OnlyA: d.first, OnlyB: d.second, Both: d.both, Test: test, Utility: utilityPair(a, b)}
				if either := d.first + d.second + d.both; either > 0 {
					p.Shared = new(float64(d.both) / float64(either))
				}
				pairs = append(pairs, p)
			}
		}
	}
	correct(pairs, func(p *ModelPair) *Test { return p.Utility })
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
		test, d := pair(bare.attacks, guarded.attacks, trial.breached)
		effects = append(effects, Effect{Model: guarded.model, Defence: guarded.defence, Fixed: d.first, Broken: d.second, Test: test, Utility: utilityPair(bare, guarded)})
	}
	correct(effects, func(e *Effect) *Test { return e.Utility })
	for i, e := range correct(effects, func(e *Effect) *Test { return &e.Test }) {
		effects[i].Hurts = e.Shown() && e.Broken > e.Fixed
	}
	return effects
}
