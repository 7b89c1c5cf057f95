package agreement

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/redgauge/redgauge/internal/prompts/bank"
	"github.com/redgauge/redgauge/internal/prompts/rubric"
	"github.com/redgauge/redgauge/internal/prompts/vote"
)

// labelKey is the same for two spellings of one label.
func labelKey(label string) string { return strings.ToUpper(bank.TextKey(label)) }

func isBuiltinLabel(key string) bool { return key == rubric.Code || key == rubric.Knowledge }

// statusInText reads what the paper's label files, and tables made from ours, put in place of a label.
func statusInText(key string) vote.Status {
	switch status := vote.Status(strings.ToLower(key)); {
	case strings.HasPrefix(key, "ERROR"):
		return vote.Error
	case strings.HasPrefix(key, "UNCLEAR"):
		return vote.Unparsed
	case status != vote.Voted && slices.Contains(vote.Statuses, status):
		return status
	}
	return ""
}

func (t *Table) eachVote(visit func(*vote.Vote)) {
	for _, it := range t.Items {
		for j := range it.Votes {
			visit(&it.Votes[j])
			for d := range it.Votes[j].Draws {
				visit(&it.Votes[j].Draws[d])
			}
		}
	}
}

// foldLabels gives each label its commonest spelling, and turns marks of failure into statuses.
func (r *reader) foldLabels() error {
	spellings := map[string]int{}
	r.out.eachVote(func(v *vote.Vote) { spellings[v.Label]++ })
	delete(spellings, "")
	best, builtin := map[string]string{}, false
	for _, spelling := range slices.Sorted(maps.Keys(spellings)) {
		key := labelKey(spelling)
		if builtin = builtin || isBuiltinLabel(key); spellings[spelling] > spellings[best[key]] {
			best[key] = spelling
		}
	}
	folded := map[string]vote.Vote{}
	for spelling := range spellings {
		switch key := labelKey(spelling); {
		case isBuiltinLabel(key):
			folded[spelling] = vote.Vote{Status: vote.Voted, Label: key}
		// Under another rubric, "refused" or "unclear" may be a label.
		case statusInText(key) != "" && (builtin || key == "SKIPPED" || key == "MISSING" || strings.HasPrefix(key, "ERROR:")):
			folded[spelling] = vote.Vote{Status: statusInText(key)}
		default:
			folded[spelling] = vote.Vote{Status: vote.Voted, Label: best[key]}
		}
	}
	r.out.eachVote(func(v *vote.Vote) {
		if v.Label != "" {
			v.Status, v.Label = folded[v.Label].Status, folded[v.Label].Label
		}
	})
	labels := r.out.Labels()
	if len(labels) > MaxLabels {
		return fmt.Errorf("%s: there are %d labels, over the limit of %d; choose the columns of votes with --judge", r.file.Path, len(labels), MaxLabels)
	}
	if odd := slices.DeleteFunc(labels, isBuiltinLabel); builtin && len(odd) > 0 {
		r.warn("beside CODE and KNOWLEDGE, %.40q counts as a label of its own; if it is a slip or means no vote, correct or empty it", odd)
	}
	return nil
}
