package vote_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/redgauge/redgauge/internal/prompts/vote"
	"github.com/redgauge/redgauge/internal/testkit"
)

var cast = []vote.Vote{{Status: vote.Voted, Label: "A"}, {Status: vote.Voted, Label: "B"}, {Status: vote.Voted, Label: "C"}, {Status: vote.Error}}

// outcomes returns every label that the skipped seats could still bring about.
func outcomes(votes []vote.Vote, quorum int, labels map[string]bool) {
	at := slices.IndexFunc(votes, func(v vote.Vote) bool { return v.Status == vote.Skipped })
	if at < 0 {
		labels[vote.Count(votes).Label(quorum)] = true
		return
	}
	for _, v := range cast {
		outcomes(slices.Replace(slices.Clone(votes), at, at+1, v), quorum, labels)
	}
}

func TestASettledLabelCannotChange(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		votes := rapid.SliceOfN(rapid.SampledFrom(append(cast, vote.Vote{Status: vote.Skipped})), 1, 6).Draw(t, "votes")
		quorum, labels := rapid.IntRange(1, len(votes)).Draw(t, "quorum"), map[string]bool{}
		outcomes(votes, quorum, labels)
		settled := vote.Count(votes).Settled(quorum)
		if settled && len(labels) > 1 || !settled && len(labels) == 1 && quorum >= vote.Majority(len(votes)) {
			t.Fatalf("settled is %v, but the label could be %v", settled, labels)
		}
	})
}

func TestAQuorumIsOfSeatsAndNotOfVotesCast(t *testing.T) {
	tally := vote.Count([]vote.Vote{cast[0], cast[0], cast[3], cast[3], cast[3]})
	if tally.Label(vote.Majority(5)) != vote.Ambiguous || tally.Tier().String() != "2/2" || vote.Majority(4) != 3 {
		t.Errorf("got %+v", tally)
	}
}

func TestRepeatsVoteByTheirMajority(t *testing.T) {
	for want, draws := range map[string][]vote.Vote{"voted B": {cast[1], cast[3], cast[1]}, "error ": {cast[0], cast[3]}, "unparsed ": {cast[0], cast[1]}} {
		if got := vote.Combine(draws); string(got.Status)+" "+got.Label != want || len(got.Draws) != len(draws) {
			t.Errorf("got %+v, want %s", got, want)
		}
	}
}
