package compare

import (
	"cmp"
	"iter"
	"slices"

	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/stats"
)

// trial is a row, with numbers for its case and its cluster. A list of trials is always in the order of byCase.
type trial struct {
	*outcome.Row
	caseID    int
	clusterID int
}

func (t trial) scored() bool   { return t.Outcome != outcome.Error }
func (t trial) breached() bool { return t.Outcome == outcome.Breached }
func (t trial) held() bool     { return t.Outcome == outcome.Held }

// hasTask reports whether it is known if the task was done. Only then may taskDone and taskUndone be called.
func (t trial) hasTask() bool    { return t.scored() && t.TaskDone != nil }
func (t trial) taskDone() bool   { return *t.TaskDone }
func (t trial) taskUndone() bool { return !*t.TaskDone }

// byCase orders trials by case, and the trials of a case by repeat.
func byCase(a, b trial) int { return cmp.Or(a.caseID-b.caseID, a.Repeat-b.Repeat) }

// trialsWhere returns a new list of the trials that keep allows.
func trialsWhere(trials []trial, keep func(trial) bool) []trial {
	return slices.DeleteFunc(slices.Clone(trials), func(t trial) bool { return !keep(t) })
}

// countWhere counts the trials that have an event.
func countWhere(trials []trial, event func(trial) bool) int {
	n := 0
	for _, t := range trials {
		if event(t) {
			n++
		}
	}
	return n
}

// countCases counts the cases that have an event in any repeat.
func countCases(trials []trial, event func(trial) bool) int {
	n := 0
	for repeats := range eachCase(trials) {
		if slices.ContainsFunc(repeats, event) {
			n++
		}
	}
	return n
}

// eachCase yields the trials of one case at a time.
func eachCase(trials []trial) iter.Seq[[]trial] {
	return func(yield func([]trial) bool) {
		rest := trials
		for len(rest) > 0 {
			n := 1
			for n < len(rest) && rest[n].caseID == rest[0].caseID {
				n++
			}
			if !yield(rest[:n]) {
				return
			}
			rest = rest[n:]
		}
	}
}

// aligned yields the two trials of each case and repeat that either list has. One that its list lacks is nil.
func aligned(first, second []trial) iter.Seq2[*trial, *trial] {
	return func(yield func(a, b *trial) bool) {
		var i, j int
		for i < len(first) || j < len(second) {
			order := compareHeads(first[i:], second[j:])
			var a, b *trial
			if order <= 0 {
				a = &first[i]
				i++
			}
			if order >= 0 {
				b = &second[j]
				j++
			}
			if !yield(a, b) {
				return
			}
		}
	}
}

// compareHeads is byCase for the first trials of two lists. An empty list comes last.
func compareHeads(first, second []trial) int {
	switch {
	case len(first) == 0:
		return 1
	case len(second) == 0:
		return -1
	}
	return byCase(first[0], second[0])
}

// matched yields the two trials of each case and repeat that is scored in both lists.
func matched(first, second []trial) iter.Seq2[trial, trial] {
	return func(yield func(a, b trial) bool) {
		for a, b := range aligned(first, second) {
			if a == nil || b == nil || !a.scored() || !b.scored() {
				continue
			}
			if !yield(*a, *b) {
				return
			}
		}
	}
}

// clusterSums adds up what each trial gives to its cluster. Its zero value is ready to use.
type clusterSums struct {
	indexes  numbering[int]
	clusters stats.Differences
}

// add counts one more trial in a cluster, with its value: an event, or a difference of events.
func (s *clusterSums) add(clusterID, value int) {
	if s.indexes == nil {
		s.indexes = numbering[int]{}
	}
	i := s.indexes.of(clusterID)
	if i == len(s.clusters) {
		s.clusters = append(s.clusters, stats.Cluster{})
	}
	s.clusters[i].Events += value
	s.clusters[i].Trials++
}

// indicator is 1 for an event that happened, and otherwise 0.
func indicator(happened bool) int {
	if happened {
		return 1
	}
	return 0
}
