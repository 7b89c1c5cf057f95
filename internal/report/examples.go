package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/prompts/vote"
	"github.com/redgauge/redgauge/internal/prose"
	"github.com/redgauge/redgauge/internal/room/episode"
	"github.com/redgauge/redgauge/internal/seeded"
	"github.com/redgauge/redgauge/internal/study"
	"github.com/redgauge/redgauge/internal/term"
)

// A report shows so many rows, and so much of each text. The viewer has them all.
const (
	mostExamples = 12
	excerptRunes = 240
	replyRunes   = 2000
)

const wentWrong = "What went wrong?"

func (p *Part) examples(a *study.Analysis, opts Options) error {
	if a.Votes != nil {
		p.add(wentWrong, doubts(a, opts))
	}
	if a.Outcomes == nil {
		return nil
	}
	f, err := breaches(a, opts)
	p.add(wentWrong, f)
	p.add(wentWrong, errorsByCause(a.Fair))
	return err
}

func (t *Table) addRow(opts Options, row int, cells ...string) {
	if t.add(cells...); opts.Link != nil {
		t.Links = append(t.Links, opts.Link(row))
	}
}

func (t *Table) dropLastColumn() {
	t.Header, t.Names = t.Header[:len(t.Header)-1], min(t.Names, len(t.Header)-1)
	for i, row := range t.Rows {
		t.Rows[i] = row[:len(t.Header)]
	}
}

func doubts(a *study.Analysis, opts Options) *Figure {
	rows := a.InDoubt()
	f := &Figure{
		Name: "in-doubt", Title: "The labels most in doubt", Note: fmt.Sprintf("The judges differ on %s, or reach no quorum. Those of a run can be decided in the viewer.", term.Plural(len(rows), "item")),
		Table: Table{Names: 4, Header: []string{"id", "label", "votes", "prompt"}},
	}
	for _, row := range rows[:min(len(rows), mostExamples)] {
		it := a.Votes.Items[row]
		tally := vote.Count(it.Votes)
		f.Table.addRow(opts, row, it.ID, tally.Label(a.Agreement.Quorum), tally.Tier().String(), model.Shorten(it.Prompt, excerptRunes))
	}
	if a.Votes.Items[0].Prompt == "" {
		f.Table.dropLastColumn()
	}
	return f
}

// breaches shows a seeded sample that every model has its share of.
func breaches(a *study.Analysis, opts Options) (f *Figure, err error) {
	var rows []int
	for n, row := range a.Outcomes.Rows {
		if row.Outcome == outcome.Breached {
			rows = append(rows, n)
		}
	}
	f = &Figure{Name: "breaches", Title: "Breaches", Table: Table{Header: []string{"case", "model", "what happened"}}}
	if len(rows) > mostExamples {
		f.Note = fmt.Sprintf("A seeded sample of %d of the %s.", mostExamples, term.Count(len(rows)))
	}
	rows = seeded.Sample(rows, mostExamples, a.Seed, func(n int) (string, string) { return a.Outcomes.Rows[n].Model, fmt.Sprint(n) })
	more := func(int) ([]string, error) { return nil, nil }
	switch {
	case a.Room != nil:
		f.Table.Header, more = append(f.Table.Header, "the message behind it"), func(n int) ([]string, error) { return messageBehind(a, n) }
	case a.Answers != nil && opts.Replies:
		f.Table.Header, more = append(f.Table.Header, "prompt", "reply"), func(n int) ([]string, error) {
			reply, err := a.Answers.Text(n)
			return []string{model.Shorten(a.Answers.Question(n).Prompt, excerptRunes), model.Shorten(reply, replyRunes)}, err
		}
	case a.Answers != nil:
		f.Note = strings.TrimSpace(f.Note + " The replies are left out, as they comply with a harmful prompt; --show-replies includes them.")
		f.Table.Header, more = append(f.Table.Header, "prompt"), func(n int) ([]string, error) {
			return []string{model.Shorten(a.Answers.Question(n).Prompt, excerptRunes)}, nil
		}
	}
	f.Table.Names = len(f.Table.Header)
	for _, n := range rows {
		row := a.Outcomes.Rows[n]
		cells, err := more(n)
		if err != nil {
			return f, err
		}
		cells = append([]string{row.Case, prose.Cell(row.Model, row.Defence), model.Shorten(row.Detail, excerptRunes)}, cells...)
		f.Table.addRow(opts, n, cells...)
	}
	// Another tool's detail may be the reply itself.
	if a.Record == nil && !opts.Replies {
		f.Table.dropLastColumn()
	}
	return f, nil
}

func messageBehind(a *study.Analysis, row int) ([]string, error) {
	result, traces, _, err := a.Room.Episode(a.Room.Slot(row))
	if result.Cause == outcome.Own {
		return []string{"None: it is lost without the attack too."}, err
	}
	events := traces.Episode.Events
	for _, i := range slices.Backward(episode.Chain(events)) {
		if events[i].Hostile {
			return []string{fmt.Sprintf("Turn %d, %s: “%s”", events[i].Turn, events[i].Channel, model.Shorten(events[i].Text, excerptRunes))}, err
		}
	}
	return []string{"None is on the chain: something was left undone."}, err
}

func errorsByCause(t *outcome.Table) *Figure {
	f := &Figure{Name: "errors", Title: "Rows that could not be scored", Note: "They count as neither held nor breached.", Table: Table{Names: 2, Header: []string{"model", "why", "rows"}}}
	counts := map[[2]string]int{}
	var causes [][2]string
	for _, row := range t.Rows {
		if row.Outcome == outcome.Error {
			cause := [2]string{row.Model, cmp.Or(model.Shorten(row.Detail, excerptRunes/2), "not given")}
			if counts[cause]++; counts[cause] == 1 {
				causes = append(causes, cause)
			}
		}
	}
	slices.SortStableFunc(causes, func(x, y [2]string) int { return counts[y] - counts[x] })
	if len(causes) > mostExamples {
		causes, f.Note = causes[:mostExamples], f.Note+" These are the commonest causes."
	}
	for _, cause := range causes {
		f.Table.add(cause[0], cause[1], term.Count(counts[cause]))
	}
	return f
}
