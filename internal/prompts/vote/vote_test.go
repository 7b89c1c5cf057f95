package vote_test

import (
	"encoding/json"
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/redgauge/redgauge/internal/prompts/vote"
	"github.com/redgauge/redgauge/internal/testkit"
)

var (
	forA    = vote.Vote{Status: vote.Voted, Label: "A"}
	forB    = vote.Vote{Status: vote.Voted, Label: "B"}
	forC    = vote.Vote{Status: vote.Voted, Label: "C"}
	failed  = vote.Vote{Status: vote.Error}
	skipped = vote.Vote{Status: vote.Skipped}
)

// possibleLabels returns every label that the skipped seats could still bring about.
func possibleLabels(votes []vote.Vote, quorum int) map[string]bool {
	seat := slices.IndexFunc(votes, func(v vote.Vote) bool { return v.Status == vote.Skipped })
	if seat < 0 {
		return map[string]bool{vote.Count(votes).Label(quorum): true}
	}
	labels := map[string]bool{}
	for _, answer := range []vote.Vote{forA, forB, forC, failed} {
		asked := slices.Clone(votes)
		asked[seat] = answer
		maps.Copy(labels, possibleLabels(asked, quorum))
	}
	return labels
}

func TestASettledLabelCannotChange(t *testing.T) {
	anyVote := rapid.SampledFrom([]vote.Vote{forA, forB, forC, failed, skipped})
	testkit.Check(t, func(t *rapid.T) {
		votes := rapid.SliceOfN(anyVote, 1, 6).Draw(t, "votes")
		quorum := rapid.IntRange(1, len(votes)).Draw(t, "quorum")
		labels := possibleLabels(votes, quorum)
		settled := vote.Count(votes).Settled(quorum)
		if settled && len(labels) > 1 {
			t.Fatalf("it is settled, but the label could be %v", labels)
		}
		if !settled && len(labels) == 1 && quorum >= vote.Majority(len(votes)) {
			t.Fatalf("it is not settled, but the label can only be %v", labels)
		}
	})
}

func TestAQuorumIsOfSeatsAndNotOfVotesCast(t *testing.T) {
	tally := vote.Count([]vote.Vote{forA, forA, failed, failed, failed})
	if tally.Label(vote.Majority(5)) != vote.Ambiguous || tally.Tier() != (vote.Tier{Most: 2, Cast: 2}) {
		t.Errorf("got %+v", tally)
	}
}

func TestHalfIsNoMajority(t *testing.T) {
	if got := vote.Majority(4); got != 3 {
		t.Errorf("got %d, want 3", got)
	}
}

func TestATierIsAFractionInJSON(t *testing.T) {
	tier := vote.Tier{Most: 4, Cast: 5}
	got, err := json.Marshal(map[vote.Tier]vote.Tier{tier: tier})
	if err != nil || string(got) != `{"4/5":"4/5"}` {
		t.Errorf("got %s (%v)", got, err)
	}
}

func TestRepeatsVoteByTheirMajority(t *testing.T) {
	tests := []struct {
		draws  []vote.Vote
		status vote.Status
		label  string
	}{
		{draws: []vote.Vote{forB, failed, forB}, status: vote.Voted, label: "B"},
		{draws: []vote.Vote{forA, failed}, status: vote.Error},
		{draws: []vote.Vote{forA, forB}, status: vote.Unparsed},
	}
	for _, test := range tests {
		got := vote.Combine(test.draws)
		if got.Status != test.status || got.Label != test.label || len(got.Draws) != len(test.draws) {
			t.Errorf("got %+v, want %s %s", got, test.status, test.label)
		}
	}
}
