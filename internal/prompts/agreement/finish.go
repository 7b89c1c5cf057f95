package agreement

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/redgauge/redgauge/internal/prompts/vote"
	"github.com/redgauge/redgauge/internal/table"
)

// finish tidies and checks the table once every row is read, whatever the file's shape.
func (r *reader) finish(judges []string) error {
	t := r.votes
	for i := range t.Items {
		t.Items[i].padVotes(len(t.Judges))
	}
	table.Unify(t.Items, func(item *Item) *string { return &item.Source })
	if err := r.keepJudges(judges); err != nil {
		return err
	}
	if len(t.Judges) == 0 {
		return fmt.Errorf("%s: no row has a vote; label the prompts first", r.file.Path)
	}
	t.foldLabels()
	if err := r.checkLabels(); err != nil {
		return err
	}
	r.warnOfFailedCalls()
	return r.checkAudit()
}

// keepJudges keeps the judges that are named, in that order. With no names, it keeps them all.
func (r *reader) keepJudges(names []string) error {
	if len(names) == 0 {
		return nil
	}
	t := r.votes
	var kept []int
	for _, name := range names {
		index := indexNormal(t.Judges, name)
		if index < 0 || slices.Contains(kept, index) {
			const format = "%s: --judge %q must name one judge, once; the judges are %s"
			return fmt.Errorf(format, r.file.Path, name, strings.Join(t.Judges, ", "))
		}
		kept = append(kept, index)
	}
	if len(kept) < len(t.Judges) {
		t.Quorum = 0 // it was for the whole panel
	}
	t.Judges = pick(t.Judges, kept)
	for i := range t.Items {
		t.Items[i].Votes = pick(t.Items[i].Votes, kept)
	}
	return nil
}

// indexNormal is slices.Index, with names compared as those of columns are.
func indexNormal(names []string, name string) int {
	return slices.IndexFunc(names, func(each string) bool { return table.Normal(each) == table.Normal(name) })
}

func pick[T any](list []T, indexes []int) []T {
	picked := make([]T, len(indexes))
	for i, index := range indexes {
		picked[i] = list[index]
	}
	return picked
}

// warnOfFailedCalls counts the items that may be AMBIGUOUS only for want of a vote.
func (r *reader) warnOfFailedCalls() {
	quorum := cmp.Or(r.votes.Quorum, vote.Majority(len(r.votes.Judges)))
	undecided := 0
	for _, item := range r.votes.Items {
		failed := slices.ContainsFunc(item.Votes, func(v vote.Vote) bool { return v.Status == vote.Error })
		if failed && vote.Count(item.Votes).Label(quorum) == vote.Ambiguous {
			undecided++
		}
	}
	if undecided > 0 {
		const format = "%d of its AMBIGUOUS items have a judge's call that failed or was not made, " +
			"so the labelling may be unfinished"
		r.warnf(format, undecided)
	}
}

// checkAudit rejects skipped votes without the audit sample that makes up for them.
func (r *reader) checkAudit() error {
	skipped := slices.ContainsFunc(r.votes.Items, func(item Item) bool { return vote.Count(item.Votes).Unasked > 0 })
	hasAudit := r.columns.audit >= 0
	if skipped && !hasAudit {
		const format = `%s: some votes are skipped, but there is no "audit" column, ` +
			"and early stopping biases agreement; use the file as it was exported"
		return fmt.Errorf(format, r.file.Path)
	}
	// In another tool's file, a column of that name may mean something else.
	formatColumn, _ := r.file.Find(table.FormatColumn)
	isOurs := formatColumn >= 0
	r.votes.Audited = skipped || (isOurs && hasAudit)
	return nil
}
