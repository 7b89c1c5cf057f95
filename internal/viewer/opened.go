package viewer

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/redgauge/redgauge/internal/prose"
	"github.com/redgauge/redgauge/internal/report"
	"github.com/redgauge/redgauge/internal/run"
	"github.com/redgauge/redgauge/internal/store"
	"github.com/redgauge/redgauge/internal/study"
)

// listed is a run as the list and each heading show it.
type listed struct {
	run.Record
	Standing prose.Standing
}

func list(record run.Record) *listed { return &listed{record, prose.StandingOf(record)} }

// Reviewable reports whether the run has labels or grades.
func (l *listed) Reviewable() bool {
	return slices.Contains([]string{study.Label, study.Refusal, study.Grade}, l.Spec.Command)
}

// opened is a run in memory, which is what keeps a search quick. Its other fields are made when first needed.
type opened struct {
	*study.Study
	// now is the run as the store last had it. The study is read again for that after staleAt.
	now     run.Record
	staleAt time.Time
	// decisions are those that the study goes by.
	decisions map[string]store.Decision

	analysis *study.Analysis
	index    *index
	queues   map[string][]int
}

// mostOpened bounds the runs in memory.
const mostOpened = 3

// open returns the run that an address names. One that is at work may be a little behind, but its decisions never are.
func (v *viewer) open(r *http.Request) (*opened, error) {
	record, err := run.Find(v.store, r.PathValue("run"))
	if err != nil {
		return nil, notFound(err)
	}
	var o *opened
	if at := slices.IndexFunc(v.opened, func(o *opened) bool { return o.now.ID == record.ID }); at >= 0 {
		o = v.opened[at]
		v.opened = slices.Delete(v.opened, at, at+1)
	}
	if o == nil || !o.Record.WorkedAt.Equal(record.WorkedAt) && (record.Ended() || time.Now().After(o.staleAt)) {
		began := time.Now()
		s, err := study.Open(record)
		if err != nil {
			return nil, err
		}
		// A large run that is at work must not keep the viewer, and the store, busy.
		o = &opened{Study: s, staleAt: time.Now().Add(10 * time.Since(began)), queues: map[string][]int{}}
	}
	o.now, v.opened = record, append(v.opened[max(0, len(v.opened)+1-mostOpened):], o)
	return o, o.followDecisions(v.store)
}

// openCurrent is open, but reads a run again unless it had ended and has not been worked on since.
func (v *viewer) openCurrent(r *http.Request) (*opened, error) {
	record, err := run.Find(v.store, r.PathValue("run"))
	if err != nil {
		return nil, notFound(err)
	}
	v.opened = slices.DeleteFunc(v.opened, func(o *opened) bool {
		return o.now.ID == record.ID && (!record.Ended() || !o.Record.Ended())
	})
	return v.open(r)
}

// followDecisions takes in what has been decided since the last request, here or in any other viewer.
func (o *opened) followDecisions(st *store.Store) error {
	decisions, err := st.LastDecisions()
	if err != nil {
		return err
	}
	if maps.Equal(decisions, o.decisions) {
		return nil
	}
	o.Review(func(subject string) string { return decisions[subject].Choice })
	o.decisions, o.analysis = decisions, nil
	if o.index != nil {
		o.index.choices = nil
	}
	return nil
}

// openRow returns the run and the row that an address names.
func (v *viewer) openRow(r *http.Request) (o *opened, row int, err error) {
	if o, err = v.open(r); err == nil {
		row, err = o.rowNamed(r.PathValue("row"))
	}
	return o, row, err
}

func (o *opened) analyse() (a *study.Analysis, err error) {
	if o.analysis == nil {
		if a, err = o.Analyse(); err != nil {
			return nil, err
		}
		o.analysis = a
	}
	return o.analysis, nil
}

func (o *opened) frame(title, tab string, content any) frame {
	return frame{Title: title, Run: list(o.now), Tab: tab, Live: o.now.State == store.Running, Content: content}
}

func (o *opened) size() int {
	if o.Labelled != nil {
		return len(o.Labelled.Items)
	}
	return len(o.Outcomes.Rows)
}

// Rows count from 1 in addresses.
func (o *opened) link(row int) string { return fmt.Sprintf("/runs/%s/rows/%d", o.now.ID, row+1) }

func (o *opened) rowNamed(text string) (int, error) {
	row, err := strconv.Atoi(text)
	if err != nil || row < 1 || row > o.size() {
		return 0, notFound(fmt.Errorf("run %s has rows 1 to %d", o.now.ID, o.size()))
	}
	return row - 1, nil
}

func (o *opened) page(opts report.Options) (*report.Page, error) {
	a, err := o.analyse()
	if err != nil {
		return nil, err
	}
	part, err := report.NewPart(a, opts)
	return report.NewPage(part.Title, part), err
}

func (v *viewer) findings(w http.ResponseWriter, r *http.Request) error {
	o, err := v.open(r)
	if err != nil {
		return err
	}
	page, err := o.page(report.Options{Replies: v.showReplies, Link: o.link})
	if err != nil {
		return err
	}
	return v.render(w, "findings", o.frame(page.Title, "findings", page.Parts[0]))
}
