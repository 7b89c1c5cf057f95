package compare

import "github.com/redgauge/redgauge/internal/outcome"

// Interaction tests whether a defence does more for one model than for another.
// Its Delta is the effect on B less the effect on A, on the cases scored in all four cells.
type Interaction struct {
	Defence string `json:"defence"`
	A       string `json:"a"`
	B       string `json:"b"`
	Test
}

// change is what a defence did to each case of one model: -1 if it fixed it, and 1 if it broke it.
type change struct {
	trials []trial
	of     map[*outcome.Row]int
	*group
}

func interactions(groups []*group) []Interaction {
	var changes []change
	for bare, guarded := range defended(groups) {
		c := change{group: guarded, of: map[*outcome.Row]int{}}
		for before, after := range matched(bare.attacks, guarded.attacks) {
			if c.trials = append(c.trials, after); before.breached() != after.breached() {
				c.of[after.Row] = one(after.breached()) - one(before.breached())
			}
		}
		changes = append(changes, c)
	}
	all := []Interaction{}
	for i, a := range changes {
		for _, b := range changes[i+1:] {
			if a.defence == b.defence {
				all = append(all, Interaction{Defence: a.defence, A: a.model, B: b.model, Test: differenceOfChanges(a, b)})
			}
		}
	}
	return correct(all, func(i *Interaction) *Test { return &i.Test })
}

// differenceOfChanges counts each case as two pairs, one for each model, so that a pair differs by one at most; the results are then doubled.
func differenceOfChanges(a, b change) Test {
	var sums tally
	for first, second := range matched(a.trials, b.trials) {
		sums.add(first.clusterID, -a.of[first.Row])
		sums.add(first.clusterID, b.of[second.Row])
	}
	return newTest(sums.clusters.Paired(), 2)
}
