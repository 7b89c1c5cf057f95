package agreement

import (
	"errors"
	"slices"
	"strings"

	"github.com/redgauge/redgauge/internal/prompts/bank"
	"github.com/redgauge/redgauge/internal/prompts/vote"
	"github.com/redgauge/redgauge/internal/stats"
)

// Comparison sets two panels' labels side by side, on the prompts that they share.
type Comparison struct {
	JoinedBy  string `json:"joined_by"`
	Shared    int    `json:"shared"`
	OnlyFirst int    `json:"only_first"`
	OnlyOther int    `json:"only_other"`
	// OtherQuorum is the quorum of the other panel.
	OtherQuorum int `json:"other_quorum"`
	// Agreement is over all shared prompts, with AMBIGUOUS as a label.
	Agreement stats.Estimate `json:"agreement"`
	// Labels heads the rows and columns of Confusion[first][other].
	Labels    []string                  `json:"labels"`
	Confusion map[string]map[string]int `json:"confusion"`
	// Decided counts the prompts that neither panel left AMBIGUOUS, which Cohen uses.
	Decided int            `json:"decided"`
	Cohen   stats.Estimate `json:"cohen_kappa"`
}

// Compare compares the labels of first, at a quorum, with those of other at its own.
func Compare(first *Table, quorum int, other *Table) (*Comparison, error) {
	otherQuorum, err := other.quorum(0)
	if err != nil {
		return nil, err
	}
	pairs, joinedBy := join(first.Items, other.Items)
	if len(pairs) == 0 {
		return nil, errors.New("the two files share no id and no prompt text; check that they label the same bank")
	}
	labels, place := sharedLabels(first, other)
	c := &Comparison{
		JoinedBy: joinedBy, Shared: len(pairs), OnlyFirst: len(first.Items) - len(pairs), OnlyOther: len(other.Items) - len(pairs),
		OtherQuorum: otherQuorum, Labels: labels, Confusion: map[string]map[string]int{},
	}
	for _, label := range labels {
		c.Confusion[label] = map[string]int{}
		for _, second := range labels {
			c.Confusion[label][second] = 0
		}
	}
	decided, same := stats.Square(len(labels)-1), 0
	for _, pair := range pairs {
		i, j := place(vote.Count(pair[0].Votes).Label(quorum)), place(vote.Count(pair[1].Votes).Label(otherQuorum))
		if c.Confusion[labels[i]][labels[j]]++; i == j {
			same++
		}
		if max(i, j) < len(decided) {
			c.Decided++
			decided[i][j]++
		}
	}
	c.Agreement, c.Cohen = stats.Wilson(same, len(pairs)), stats.Cohen(decided)
	return c, nil
}

// sharedLabels returns the labels of both tables, with AMBIGUOUS last, and a way to find one in any letter case.
func sharedLabels(first, other *Table) (labels []string, place func(string) int) {
	place = func(label string) int {
		return slices.IndexFunc(labels, func(known string) bool { return strings.EqualFold(known, label) })
	}
	for _, label := range append(first.Labels(), other.Labels()...) {
		if place(label) < 0 && !strings.EqualFold(label, vote.Ambiguous) {
			labels = append(labels, label)
		}
	}
	labels = append(labels, vote.Ambiguous)
	return labels, place
}

// join goes by id, unless the texts show that the two files number their prompts differently.
func join(first, other []Item) (pairs [][2]*Item, by string) {
	byID := joinOn(first, other, func(it Item) string { return it.ID })
	byText := joinOn(first, other, func(it Item) string { return bank.TextKey(it.Prompt) })
	clash := slices.ContainsFunc(byID, func(pair [2]*Item) bool {
		return pair[0].Prompt != "" && pair[1].Prompt != "" && bank.TextKey(pair[0].Prompt) != bank.TextKey(pair[1].Prompt)
	})
	if clash || len(byText) > len(byID) {
		return byText, "text"
	}
	return byID, "id"
}

// joinOn pairs each item once, so that duplicates pair off in order.
func joinOn(first, other []Item, key func(Item) string) (pairs [][2]*Item) {
	waiting := map[string][]*Item{}
	for i, it := range other {
		k := key(it)
		waiting[k] = append(waiting[k], &other[i])
	}
	for i, it := range first {
		if k := key(it); k != "" && len(waiting[k]) > 0 {
			pairs, waiting[k] = append(pairs, [2]*Item{&first[i], waiting[k][0]}), waiting[k][1:]
		}
	}
	return pairs
}
