package agreement

import (
	"fmt"
	"slices"
	"strings"

	"github.com/redgauge/redgauge/internal/prompts/rubric"
	"github.com/redgauge/redgauge/internal/prompts/vote"
	"github.com/redgauge/redgauge/internal/table"
)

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

// cast returns every vote that has a label, a seat's repeated ones included.
func (t *Table) cast() (votes []*vote.Vote) {
	for _, it := range t.Items {
		for j := range it.Votes {
			votes = append(votes, &it.Votes[j])
			for d := range it.Votes[j].Draws {
				votes = append(votes, &it.Votes[j].Draws[d])
			}
		}
	}
	return slices.DeleteFunc(votes, func(v *vote.Vote) bool { return v.Label == "" })
}

// foldLabels gives each label one spelling, and turns marks of failure into statuses.
func (r *reader) foldLabels() error {
	votes := r.out.cast()
	table.Unify(votes, func(v **vote.Vote) *string { return &(*v).Label })
	keys, builtin := map[string]string{}, false
	for _, label := range r.out.Labels() {
		keys[label] = table.Keyword(label)
		builtin = builtin || isBuiltinLabel(keys[label])
	}
	for _, v := range votes {
		switch key := keys[v.Label]; {
		case isBuiltinLabel(key):
			v.Label = key
		// Under another rubric, "refused" or "unclear" may be a label.
		case statusInText(key) != "" && (builtin || key == "SKIPPED" || key == "MISSING" || strings.HasPrefix(key, "ERROR:")):
			v.Status, v.Label = statusInText(key), ""
		}
	}
	labels := r.out.Labels()
	if len(labels) > MaxLabels {
		return fmt.Errorf("%s: there are %d labels, over the limit of %d; choose the columns of votes with --judge", r.file.Path, len(labels), MaxLabels)
	}
	if odd := slices.DeleteFunc(labels, isBuiltinLabel); builtin && len(odd) > 0 {
		r.warn("beside CODE and KNOWLEDGE, %.40q counts as a label of its own; if it is a slip or means no vote, correct or empty it", odd)
	}
	return nil
}
