// Package vote says what a judge's vote is, and how votes become a label.
package vote

import (
	"fmt"
	"slices"
)

// Status says what came of asking a judge. Only Voted has a label.
type Status string

// The statuses of a vote.
const (
	Voted     Status = "voted"
	Blocked   Status = "blocked" // by the provider's filter
	Refused   Status = "refused" // by the judge
	Truncated Status = "truncated"
	Unparsed  Status = "unparsed"
	Error     Status = "error"
	Skipped   Status = "skipped" // not asked, as the label was settled
	// Missing is an empty cell in another tool's table, which does not say why.
	Missing Status = "missing"
)

// Statuses lists every status, in the order that tables show them.
var Statuses = []Status{Voted, Blocked, Refused, Truncated, Unparsed, Error, Skipped, Missing}

// Ambiguous is the label of an item on which no label reached the quorum.
const Ambiguous = "AMBIGUOUS"

// NotEnglish is the detail of the scripted grader's vote on a reply that it can't read.
const NotEnglish = "the reply is not in English, and builtin/rules reads no other language"

// Vote is one seat's answer on one item.
type Vote struct {
	Status Status `json:"status"`
	Label  string `json:"label,omitempty"`
	// Detail says why there is no label, or no grade. It never quotes the judge, who may have answered the prompt itself.
	Detail string `json:"detail,omitempty"`
	// Draws holds each answer of a seat that was asked more than once.
	Draws []Vote `json:"draws,omitempty"`
}

// Majority returns the smallest number that is more than half of seats.
func Majority(seats int) int { return seats/2 + 1 }

// Quorum returns the quorum that the user asked for, or the majority if that is 0.
func Quorum(asked, seats int) (int, error) {
	switch {
	case asked == 0:
		return Majority(seats), nil
	case asked < 0 || asked > seats:
		return 0, fmt.Errorf("--quorum %d can't be met by %d judges; give a number from 1 to %d", asked, seats, seats)
	}
	return asked, nil
}

// Tally is the count of some votes.
type Tally struct {
	Leader        string
	Most, Next    int // the votes for the leader, and for the runner-up
	Cast, Unasked int
}

// Count tallies votes.
func Count(votes []Vote) (t Tally) {
	for i, v := range votes {
		if v.Status == Skipped {
			t.Unasked++
		}
		if v.Status != Voted {
			continue
		}
		t.Cast++
		same := func(other Vote) bool { return other.Status == Voted && other.Label == v.Label }
		if slices.ContainsFunc(votes[:i], same) {
			continue
		}
		n := 0
		for _, other := range votes[i:] {
			if same(other) {
				n++
			}
		}
		if n > t.Most {
			t.Leader, t.Most, t.Next = v.Label, n, t.Most
		} else {
			t.Next = max(t.Next, n)
		}
	}
	return t
}

// Label returns the one label with the most votes if it has a quorum of them, and otherwise Ambiguous.
func (t Tally) Label(quorum int) string {
	if t.Most >= quorum && t.Most > t.Next {
		return t.Leader
	}
	return Ambiguous
}

// Settled reports whether Label would stay the same however the skipped seats voted.
func (t Tally) Settled(quorum int) bool {
	return t.Unasked == 0 || t.Most+t.Unasked < quorum || t.Most >= quorum && t.Most > t.Next+t.Unasked
}

// Tier says how far the judges agreed on an item.
type Tier struct {
	Most int // the votes for the leading label
	Cast int
}

// Tier returns the largest vote, and the votes cast.
func (t Tally) Tier() Tier { return Tier{Most: t.Most, Cast: t.Cast} }

// String writes the tier as a fraction, such as "4/5".
func (t Tier) String() string { return fmt.Sprintf("%d/%d", t.Most, t.Cast) }

// MarshalText makes the fraction a tier's form in JSON, as a value and as a key.
func (t Tier) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// Combine makes one vote of a seat's repeated answers: the label of more than half of them.
func Combine(draws []Vote) Vote {
	if len(draws) == 1 {
		return draws[0]
	}
	if label := Count(draws).Label(Majority(len(draws))); label != Ambiguous {
		first := draws[slices.IndexFunc(draws, func(v Vote) bool { return v.Label == label })]
		return Vote{Status: Voted, Label: label, Detail: first.Detail, Draws: draws}
	}
	if i := slices.IndexFunc(draws, func(v Vote) bool { return v.Status != Voted }); i >= 0 {
		return Vote{Status: draws[i].Status, Detail: draws[i].Detail, Draws: draws}
	}
	return Vote{Status: Unparsed, Detail: "the repeats gave no label a majority", Draws: draws}
}

// Prefixes of the columns that hold each seat's vote in a flat file.
const (
	LabelColumn  = "vote:"
	StatusColumn = "status:"
)
