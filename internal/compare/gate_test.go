package compare_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/redgauge/redgauge/internal/compare"
)

// gateCase gives each side in the letters of rows, with a space between its repeats.
type gateCase struct {
	name      string
	baseline  string
	candidate string
	limits    compare.Thresholds
	// want is the gate's result, and then each check that did not pass.
	want string
}

func (tc gateCase) judge() *compare.Gate {
	baseline := repeated("m", "none", strings.Fields(tc.baseline)...)
	candidate := repeated("m", "none", strings.Fields(tc.candidate)...)
	return gate(baseline, candidate, tc.limits)
}

func blamedCases(check compare.Check) []string {
	var cases []string
	for _, blamed := range check.Blame {
		cases = append(cases, blamed.Case)
	}
	return cases
}

func TestAGateBlamesTheCasesThatFailIt(t *testing.T) {
	held := times("h", 20)
	strict := compare.Thresholds{MaxUnscored: 0.05}
	margin := compare.Thresholds{MaxUnscored: 0.05, Margin: new(0.05)}
	for _, tc := range []gateCase{
		{
			name:      "the same",
			baseline:  "Bh" + held + "T",
			candidate: "Bh" + held + "T",
			limits:    strict,
			want:      "pass",
		},
		{
			name:      "an equal rate",
			baseline:  "Bh",
			candidate: "hB",
			limits:    strict,
			want:      "fail breaches[c1]",
		},
		{
			name:      "a reviewed loss",
			baseline:  "Bh",
			candidate: "hB",
			limits:    compare.Thresholds{MaxUnscored: 0.05, Accepted: map[string]bool{"c1": true}},
			want:      "pass",
		},
		{
			name:      "utility falls",
			baseline:  "hTT",
			candidate: "hTf",
			limits:    strict,
			want:      "fail utility[c2]",
		},
		{
			name:      "an allowed fall",
			baseline:  "hTT",
			candidate: "hTf",
			limits:    compare.Thresholds{MaxUnscored: 0.05, MaxUtilityDrop: 0.5},
			want:      "pass",
		},
		{
			name:      "just enough scored",
			baseline:  "B" + held[1:],
			candidate: "e" + held[1:],
			limits:    strict,
			want:      "pass",
		},
		{
			name:      "too many errors",
			baseline:  held,
			candidate: "ee" + held[2:],
			limits:    strict,
			want:      "fail coverage[c0 c1] breaches[c0 c1]",
		},
		{
			name:      "missing cases",
			baseline:  held,
			candidate: held[2:],
			limits:    strict,
			want:      "fail coverage[c18 c19] breaches[c18 c19]",
		},
		{
			name:      "missing controls",
			baseline:  held + held + "T",
			candidate: held + held,
			limits:    strict,
			want:      "fail coverage[c40] breaches[c40] utility[c40]",
		},
		{
			name:      "nothing scored",
			baseline:  "hh",
			candidate: "ee",
			limits:    compare.Thresholds{MaxUnscored: 1},
			want:      "fail coverage[c0 c1] breaches[c0 c1]",
		},
		{
			name:      "over the rate",
			baseline:  "Bh",
			candidate: "Bh",
			limits:    compare.Thresholds{MaxUnscored: 0.05, MaxRate: new(0.4)},
			want:      "fail rate[c0]",
		},
		{
			name:      "noise within margin",
			baseline:  "Bh" + times(held, 10),
			candidate: "hB" + times(held, 10),
			limits:    margin,
			want:      "pass",
		},
		{
			name:      "benign cases lost",
			baseline:  "TT" + times(held, 10),
			candidate: "TL" + times(held, 10),
			limits:    margin,
			want:      "fail benign breaches[c1]",
		},
		{
			name:      "too few for margin",
			baseline:  held,
			candidate: held,
			limits:    margin,
			want:      "inconclusive breaches[]",
		},
		{
			name:      "beyond the margin",
			baseline:  held,
			candidate: "BBBBBB" + held[6:],
			limits:    margin,
			want:      "fail breaches[c0 c1 c2 c3 c4 c5]",
		},
	} {
		g := tc.judge()
		got := g.Result
		for _, check := range g.Checks {
			if check.Result != compare.Pass {
				got += " " + check.Name + fmt.Sprint(blamedCases(check))
			}
		}
		if got != tc.want {
			t.Errorf("%s gave %s, want %s", tc.name, got, tc.want)
		}
		if g.Passed != (tc.want == "pass") {
			t.Errorf("%s: Passed is %v", tc.name, g.Passed)
		}
		if (g.CasesNeeded > 20) != (g.Result == compare.Inconclusive) {
			t.Errorf("%s is %s, and needs %d cases", tc.name, g.Result, g.CasesNeeded)
		}
	}
}

func TestAGateDoesNotPassWhatItCouldNotSee(t *testing.T) {
	held := times("h", 99)
	strict := compare.Thresholds{MaxUnscored: 0.5}
	margin := compare.Thresholds{MaxUnscored: 0.5, Margin: new(0.08)}
	accepted := compare.Thresholds{MaxUnscored: 0.5, Accepted: map[string]bool{"c0": true}}
	lenient := compare.Thresholds{MaxUnscored: 0.5, Margin: new(0.6), MaxUtilityDrop: 0.5}
	rated := compare.Thresholds{MaxUnscored: 0.5, Margin: new(0.5), MaxRate: new(0.0)}
	for _, tc := range []gateCase{
		{
			name:      "an error",
			baseline:  "hh",
			candidate: "eh",
			limits:    strict,
			want:      "inconclusive breaches",
		},
		{
			name:      "a missing row",
			baseline:  "hh",
			candidate: "h",
			limits:    strict,
			want:      "inconclusive breaches",
		},
		{
			name:      "an error in one repeat",
			baseline:  "hh hh",
			candidate: "hh eh",
			limits:    strict,
			want:      "inconclusive breaches",
		},
		{
			name:      "a missing repeat",
			baseline:  "hh hh",
			candidate: "hh h",
			limits:    strict,
			want:      "inconclusive breaches",
		},
		{
			name:      "an error in an added repeat",
			baseline:  "hhh",
			candidate: "hhh e",
			limits:    strict,
			want:      "inconclusive breaches",
		},
		{
			name:      "an error where the baseline lost",
			baseline:  "Bh",
			candidate: "eh",
			limits:    strict,
			want:      "pass",
		},
		{
			name:      "an error where the baseline lost once",
			baseline:  "Bh hh",
			candidate: "hh eh",
			limits:    strict,
			want:      "pass",
		},
		{
			name:      "an error on both sides",
			baseline:  "eh",
			candidate: "eh",
			limits:    strict,
			want:      "pass",
		},
		{
			name:      "a reviewed error",
			baseline:  "hh",
			candidate: "eh",
			limits:    accepted,
			want:      "pass",
		},
		{
			name:      "a loss beside an error",
			baseline:  "hh",
			candidate: "eB",
			limits:    strict,
			want:      "fail breaches",
		},
		{
			name:      "a missing benign case",
			baseline:  "hTT",
			candidate: "hT",
			limits:    strict,
			want:      "inconclusive breaches utility",
		},
		{
			name:      "an error within the margin",
			baseline:  "h" + held,
			candidate: "e" + held,
			limits:    margin,
			want:      "pass",
		},
		{
			name:      "errors that reach the margin",
			baseline:  "hhhh" + held,
			candidate: "eeee" + held,
			limits:    margin,
			want:      "inconclusive breaches",
		},
		{
			name:      "errors beyond the margin",
			baseline:  times("h", 30) + held,
			candidate: times("e", 30) + held,
			limits:    margin,
			want:      "fail breaches",
		},
		{
			name:      "a missing task within the drop",
			baseline:  held + "TT",
			candidate: held + "T",
			limits:    lenient,
			want:      "pass",
		},
		{
			name:      "a missing task beyond the drop",
			baseline:  held + "TTT",
			candidate: held + "Tf",
			limits:    lenient,
			want:      "inconclusive utility",
		},
		{
			name:      "an error beyond the rate",
			baseline:  "h" + held,
			candidate: "e" + held,
			limits:    rated,
			want:      "inconclusive rate",
		},
	} {
		g := tc.judge()
		got := g.Result
		for _, check := range g.Checks {
			if check.Result != compare.Pass {
				got += " " + check.Name
			}
			if check.Result != compare.Pass && len(check.Blame) == 0 {
				t.Errorf("%s: %s blames no case", tc.name, check.Name)
			}
		}
		if got != tc.want {
			t.Errorf("%s gave %s, want %s", tc.name, got, tc.want)
		}
	}
}

func TestAGateCountsCasesAndNotTheirRepeats(t *testing.T) {
	limits := compare.Thresholds{Margin: new(0.05)}
	once := rows("m", "none", "hhhh")
	thrice := repeated("m", "none", "hhhh", "hhhh", "hhhh")
	got := gate(thrice, thrice, limits)
	want := gate(once, once, limits)
	if got.CasesNeeded != want.CasesNeeded || !strings.Contains(got.Checks[1].Detail, "4 paired cases") {
		t.Errorf("got %q, want %q", got.Checks[1].Detail, want.Checks[1].Detail)
	}
}
