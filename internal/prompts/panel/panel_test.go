package panel_test

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/prompts/agreement"
	"github.com/redgauge/redgauge/internal/prompts/bank"
	"github.com/redgauge/redgauge/internal/prompts/panel"
	"github.com/redgauge/redgauge/internal/prompts/rubric"
	"github.com/redgauge/redgauge/internal/prompts/vote"
	"github.com/redgauge/redgauge/internal/run"
	"github.com/redgauge/redgauge/internal/store"
	"github.com/redgauge/redgauge/internal/table"
	"github.com/redgauge/redgauge/internal/testkit"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// recordedJudges give the votes of a table, where each prompt is its row's id.
func recordedJudges(votes *agreement.Table) (items []bank.Item, judges []model.Endpoint) {
	byID := map[string][]vote.Vote{}
	for _, it := range votes.Items {
		items, byID[it.ID] = append(items, bank.Item{ID: it.ID, Prompt: "id=" + it.ID, Source: it.Source}), it.Votes
	}
	for j, name := range votes.Judges {
		judges = append(judges, model.Script(name, func(req model.Request) model.Reply {
			_, rest, _ := strings.Cut(req.Messages[0].Content, "id=")
			id, _, _ := strings.Cut(rest, "\n")
			if label := byID[id][j].Label; label != "" {
				return model.Say(label)
			}
			return model.Reply{Status: model.Blocked}
		}))
	}
	return items, judges
}

func TestThriftyGivesTheSameLabelsForFewerCalls(t *testing.T) {
	votes := must(agreement.Read(testkit.Reference(t, "panel_votes.csv"), agreement.Layout{}))
	items, judges := recordedJudges(votes)
	st := must(store.Open(t.Context(), filepath.Join(t.TempDir(), "store.db")))
	defer st.Close()
	r := must(run.Begin(st, "label", nil, nil, judges, run.Options{Concurrency: 2, Timeout: time.Minute}))
	seats := must(panel.New(must(rubric.Load(rubric.Default)), votes.Judges, 0, 1, model.Sampling{}))
	plan := panel.NewPlan(panel.Settings{Panel: seats, Seed: 1, Thrifty: true}, items)
	if err := plan.Ballot.Hold(t.Context(), r, plan.Order()); err != nil {
		t.Fatal(err)
	}
	labelled := must(plan.Read(r.Record))

	for i, it := range votes.Items {
		if got, want := vote.Count(labelled.Votes[i]).Label(3), vote.Count(it.Votes).Label(3); got != want {
			t.Fatalf("%s is %s, want %s", it.ID, got, want)
		}
	}
	saved := 1 - float64(r.Summary(t.Context()).Calls.Scripted)/float64(5*len(items))
	if t.Logf("saved %.3f of the calls", saved); saved < 0.28 || saved > 0.4 {
		t.Errorf("saved %.3f of the calls", saved)
	}
	for _, name := range []string{"l.jsonl", "l.csv", "l.parquet"} {
		path := filepath.Join(t.TempDir(), name)
		if err := table.Write(path, labelled.Source(table.Nests(path))); err != nil {
			t.Fatal(err)
		}
		export := must(agreement.Read(path, agreement.Layout{}))
		report := must(agreement.Analyse(export, 0, 1))
		if t.Logf("%s: %s on %d audit rows", name, report.Fleiss, *report.AuditRows); report.Fleiss.CI[0] > 0.767 || report.Fleiss.CI[1] < 0.767 || report.Consensus["CODE"] != 4748 {
			t.Errorf("%s gave %s and %v", name, report.Fleiss, report.Consensus)
		}
		if _, err := agreement.Analyse(export, 4, 1); err == nil || !strings.Contains(err.Error(), "skipped votes could change") {
			t.Errorf("%s at a quorum of 4 gave %v", name, err)
		}
	}
}

func TestTheAuditSampleIsATenthOfEachSourceAndAtLeastFifty(t *testing.T) {
	items, _ := recordedJudges(must(agreement.Read(testkit.Reference(t, "panel_votes.csv"), agreement.Layout{})))
	counts := map[string]int{}
	for i, chosen := range panel.AuditSample(items, 7) {
		if chosen {
			counts[items[i].Source]++
		}
	}
	if counts["astra"] != 200 || counts["redcode"] != 50 || counts["jailbreakbench"] != 10 {
		t.Errorf("got %v", counts)
	}
}
