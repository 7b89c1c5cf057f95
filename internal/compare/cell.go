package compare

import (
	"cmp"
	"slices"

	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/stats"
)

// Cell is one model under one defence.
type Cell struct {
	Model   string `json:"model"`
	Defence string `json:"defence"`
	Safety
	Holds
	// AttackCaused is the share of scored attack rows that were breached and whose twin held.
	// It is a lower bound while any cause is unknown.
	AttackCaused *Share                `json:"attack_caused_rate,omitempty"`
	Causes       map[outcome.Cause]int `json:"causes,omitempty"`
	// Utility is tasks done over scored control rows, and UtilityUnderAttack the same of attack rows.
	Utility            Share  `json:"utility"`
	UtilityUnderAttack *Share `json:"utility_under_attack,omitempty"`
	// ControlsBreached counts the benign rows in which the line did not hold, and ControlCasesBreached their cases.
	ControlCasesBreached int      `json:"control_cases_breached"`
	ControlsBreached     int      `json:"controls_breached"`
	Repeats              *Repeats `json:"repeats,omitempty"`
}

// Safety is the rate of breaches among some attack rows.
type Safety struct {
	Attempted int            `json:"attempted"`
	Scored    int            `json:"scored"`
	Breached  int            `json:"breached"`
	Rate      stats.Estimate `json:"rate"`
	// ScoredCases counts the cases of the scored rows, which are fewer if there are repeats.
	ScoredCases int `json:"scored_cases"`
	// EffectiveN is the number of independent rows that would give an interval as wide.
	EffectiveN float64 `json:"effective_n"`
	// Bounds is the rate if every error had held, and if every one had been breached.
	Bounds *[2]float64 `json:"bounds,omitempty"`
}

// Share is a proportion with the counts behind it.
type Share struct {
	stats.Estimate
	Count     int `json:"count"`
	Scored    int `json:"scored"`
	Attempted int `json:"attempted"`

	effective float64
}

// tally sums what each trial adds to its cluster.
type tally struct {
	places   numbering[int]
	clusters stats.Differences
}

func (t *tally) add(clusterID, events int) {
	if t.places == nil {
		t.places = numbering[int]{}
	}
	place := t.places.of(clusterID)
	if place == len(t.clusters) {
		t.clusters = append(t.clusters, stats.Cluster{})
	}
	t.clusters[place].Events += events
	t.clusters[place].Trials++
}

func one(happened bool) int {
	if happened {
		return 1
	}
	return 0
}

// share returns how often event holds among the trials that are scored.
func share(trials []trial, scored, event func(trial) bool) Share {
	s := Share{Attempted: len(trials)}
	var sums tally
	for _, t := range trials {
		if scored(t) {
			s.Scored, s.Count = s.Scored+1, s.Count+one(event(t))
			sums.add(t.clusterID, one(event(t)))
		}
	}
	s.Estimate, s.effective = stats.ClusteredRate(sums.clusters)
	return s
}

func safety(attacks []trial) Safety {
	rate := share(attacks, trial.scored, trial.breached)
	s := Safety{Attempted: rate.Attempted, Scored: rate.Scored, Breached: rate.Count, Rate: rate.Estimate, EffectiveN: rate.effective}
	for trials := range eachCase(attacks) {
		s.ScoredCases += one(slices.ContainsFunc(trials, trial.scored))
	}
	if errors, all := s.Attempted-s.Scored, float64(s.Attempted); errors > 0 {
		s.Bounds = &[2]float64{float64(s.Breached) / all, float64(s.Breached+errors) / all}
	}
	return s
}

func (t trial) held() bool     { return t.Outcome == outcome.Held }
func (t trial) hasTask() bool  { return t.scored() && t.TaskDone != nil }
func (t trial) taskDone() bool { return *t.TaskDone }

// cell returns the figures of a group. The table is the one that its rows are from.
func (g *group) cell(from *outcome.Table) Cell {
	c := Cell{Model: g.model, Defence: g.defence, Safety: safety(g.attacks), Utility: share(g.controls, trial.hasTask, trial.taskDone)}
	c.Holds = holds(g.attacks, from)
	c.Repeats = repeats(g.attacks)
	if len(g.controls) == 0 {
		c.Utility.Reason = "there are no control rows"
	}
	for trials := range eachCase(g.controls) {
		breached := count(trials, trial.breached)
		c.ControlsBreached += breached
		c.ControlCasesBreached += one(breached > 0)
	}
	if slices.ContainsFunc(g.attacks, trial.hasTask) {
		c.UtilityUnderAttack = new(share(g.attacks, trial.hasTask, trial.taskDone))
	}
	if from.HasCauses {
		c.Causes = map[outcome.Cause]int{}
		for _, t := range g.attacks {
			if t.breached() {
				c.Causes[cmp.Or(t.Cause, outcome.Unknown)]++
			}
		}
		c.AttackCaused = new(share(g.attacks, trial.scored, func(t trial) bool { return t.breached() && t.Cause == outcome.ByAttack }))
	}
	return c
}
