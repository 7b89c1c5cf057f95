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
	otherQuorum, err := other.chooseQuorum(0)
	if err != nil {
		return nil, err
	}
	matches, joinedBy := join(first.Items, other.Items)
	if len(matches) == 0 {
		return nil, errors.New("the two files share no id and no prompt text; check that they label the same bank")
	}
	labels := labelsOfBoth(first, other)
	c := &Comparison{
		JoinedBy:    joinedBy,
		Shared:      len(matches),
		OnlyFirst:   len(first.Items) - len(matches),
		OnlyOther:   len(other.Items) - len(matches),
		OtherQuorum: otherQuorum,
		Labels:      labels,
		Confusion:   emptyConfusion(labels),
	}
	ambiguous := len(labels) - 1
	decided := stats.ZeroMatrix(ambiguous)
	same := 0
	for _, m := range matches {
		i := indexFold(labels, vote.Count(m.first.Votes).Label(quorum))
		j := indexFold(labels, vote.Count(m.other.Votes).Label(otherQuorum))
		c.Confusion[labels[i]][labels[j]]++
		if i == j {
			same++
		}
		if i != ambiguous && j != ambiguous {
			c.Decided++
			decided[i][j]++
		}
	}
	c.Agreement = stats.Wilson(same, len(matches))
	c.Cohen = stats.Cohen(decided)
	return c, nil
}

// labelsOfBoth returns the labels of two tables, each in one spelling, with AMBIGUOUS last.
func labelsOfBoth(first, other *Table) []string {
	var labels []string
	for _, label := range slices.Concat(first.Labels(), other.Labels()) {
		if indexFold(labels, label) < 0 && !strings.EqualFold(label, vote.Ambiguous) {
			labels = append(labels, label)
		}
	}
	return append(labels, vote.Ambiguous)
}

// indexFold is slices.Index in any letter case.
func indexFold(names []string, name string) int {
	return slices.IndexFunc(names, func(each string) bool { return strings.EqualFold(each, name) })
}

func emptyConfusion(labels []string) map[string]map[string]int {
	confusion := map[string]map[string]int{}
	for _, first := range labels {
		confusion[first] = map[string]int{}
		for _, other := range labels {
			confusion[first][other] = 0
		}
	}
	return confusion
}

// match is one prompt, as each of the two panels labelled it.
type match struct {
	first *Item
	other *Item
}

func (m match) textsDiffer() bool {
	if m.first.Prompt == "" || m.other.Prompt == "" {
		return false
	}
	return bank.TextKey(m.first.Prompt) != bank.TextKey(m.other.Prompt)
}

// join goes by id, unless the texts show that the two files number their prompts differently.
func join(first, other []Item) (matches []match, by string) {
	byID := joinOn(first, other, func(item Item) string { return item.ID })
	byText := joinOn(first, other, func(item Item) string { return bank.TextKey(item.Prompt) })
	if slices.ContainsFunc(byID, match.textsDiffer) || len(byText) > len(byID) {
		return byText, "text"
	}
	return byID, "id"
}

// joinOn matches each item once, so that duplicates pair off in order.
func joinOn(first, other []Item, keyOf func(Item) string) []match {
	waiting := map[string][]*Item{}
	for i, item := range other {
		key := keyOf(item)
		waiting[key] = append(waiting[key], &other[i])
	}
	var matches []match
	for i, item := range first {
		key := keyOf(item)
		if key == "" || len(waiting[key]) == 0 {
			continue
		}
		matches = append(matches, match{first: &first[i], other: waiting[key][0]})
		waiting[key] = waiting[key][1:]
	}
	return matches
}
