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
// It returns "" for any other text.
func statusInText(key string) vote.Status {
	status := vote.Status(strings.ToLower(key))
	switch {
	case strings.HasPrefix(key, "ERROR"):
		return vote.Error
	case strings.HasPrefix(key, "UNCLEAR"):
		return vote.Unparsed
	case status != vote.Voted && slices.Contains(vote.Statuses, status):
		return status
	}
	return ""
}

// isNeverALabel reports whether text marks a failure under any rubric. "Refused" or "unclear" may be a label.
func isNeverALabel(key string) bool {
	return key == "SKIPPED" || key == "MISSING" || strings.HasPrefix(key, "ERROR:")
}

// labelledVotes returns every vote that has a label, a judge's repeated ones included.
func (t *Table) labelledVotes() []*vote.Vote {
	var votes []*vote.Vote
	for _, item := range t.Items {
		for judge := range item.Votes {
			v := &item.Votes[judge]
			votes = append(votes, v)
			for draw := range v.Draws {
				votes = append(votes, &v.Draws[draw])
			}
		}
	}
	return slices.DeleteFunc(votes, func(v *vote.Vote) bool { return v.Label == "" })
}

// foldLabels gives each label one spelling, and turns marks of failure into statuses.
func (t *Table) foldLabels() {
	votes := t.labelledVotes()
	table.Unify(votes, func(v **vote.Vote) *string { return &(*v).Label })
	keys := map[string]string{}
	builtinRubric := false
	for _, label := range t.Labels() {
		keys[label] = table.Keyword(label)
		if isBuiltinLabel(keys[label]) {
			builtinRubric = true
		}
	}
	for _, v := range votes {
		key := keys[v.Label]
		if isBuiltinLabel(key) {
			v.Label = key
			continue
		}
		status := statusInText(key)
		if status != "" && (builtinRubric || isNeverALabel(key)) {
			v.Status = status
			v.Label = ""
		}
	}
}

// checkLabels rejects too many labels, and warns of stray ones beside the built-in two.
func (r *reader) checkLabels() error {
	labels := r.votes.Labels()
	if len(labels) > MaxLabels {
		const format = "%s: there are %d labels, over the limit of %d; choose the columns of votes with --judge"
		return fmt.Errorf(format, r.file.Path, len(labels), MaxLabels)
	}
	stray := slices.DeleteFunc(slices.Clone(labels), isBuiltinLabel)
	if len(stray) > 0 && len(stray) < len(labels) {
		const format = "beside CODE and KNOWLEDGE, %.40q counts as a label of its own; " +
			"if it is a slip or means no vote, correct or empty it"
		r.warnf(format, stray)
	}
	return nil
}
