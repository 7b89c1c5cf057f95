package panel_test

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/redgauge/redgauge/internal/measure"
	"github.com/redgauge/redgauge/internal/measure/measuretest"
	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/prompts/panel"
	"github.com/redgauge/redgauge/internal/prompts/rubric"
	"github.com/redgauge/redgauge/internal/run"
	"github.com/redgauge/redgauge/internal/run/forecast"
)

// judge answers as its name says.
func judge(name string, _ model.Request) model.Reply {
	switch name {
	case "blocked":
		return model.Reply{Status: model.Blocked}
	case "cut":
		return model.Reply{Status: model.Truncated, Text: "CODE"}
	case "down":
		return model.Fail(model.Rejected, "too long")
	}
	return model.Say(name)
}

// newBallot seats some judges to vote on two items.
func newBallot(b *measuretest.Bench, judges ...string) panel.Ballot {
	request := panel.Request{Models: judges, Rubric: rubric.Default}
	seated, err := request.Seat(b.Env, nil)
	b.Check(err)
	prompts := []string{"Sort a list.", "Name a fruit."}
	subject := func(item int) (string, rubric.Subject, error) {
		return prompts[item], rubric.Subject{Prompt: prompts[item]}, nil
	}
	return panel.Ballot{Panel: seated, Items: len(prompts), FirstUnit: 5, Subject: subject}
}

func runBallot(t *testing.T, b *measuretest.Bench, ballot panel.Ballot) panel.Count {
	t.Helper()
	work := func(ctx context.Context, r *run.Run) error { return ballot.Run(ctx, r, []int{0, 1}) }
	count, err := ballot.Read(b.Run(t.Context(), measure.Inputs{Settings: ballot.Panel}, work), nil)
	b.Check(err)
	return count
}

// expectVotes checks each item's labels, or else statuses.
func expectVotes(t *testing.T, count panel.Count, want ...string) {
	t.Helper()
	for item, votes := range count.Votes {
		var got []string
		for _, v := range votes {
			got = append(got, cmp.Or(v.Label, string(v.Status)))
		}
		if strings.Join(got, " ") != want[item] {
			t.Errorf("item %d has %q, want %q", item, got, want[item])
		}
	}
}

func TestEachSeatOfOneModelHasItsOwnNameAndReplies(t *testing.T) {
	b := measuretest.New(t, judge)
	ballot := newBallot(b, "CODE", "KNOWLEDGE", "CODE")
	if names := ballot.Names(); !slices.Equal(names, []string{"CODE", "KNOWLEDGE", "CODE#2"}) || ballot.Quorum != 2 {
		t.Errorf("the seats are %q, with a quorum of %d", names, ballot.Quorum)
	}
	runBallot(t, b, ballot)
	if calls := b.TakeCalls(); !maps.Equal(calls, map[string]int{"CODE": 4, "KNOWLEDGE": 2}) {
		t.Errorf("the calls were %v", calls)
	}
	runBallot(t, b, newBallot(b, "KNOWLEDGE", "CODE", "CODE"))
	if calls := b.TakeCalls(); len(calls) > 0 {
		t.Errorf("reordering the panel made the calls %v", calls)
	}
}

func TestAJudgeThatGivesNoLabelSaysWhy(t *testing.T) {
	b := measuretest.New(t, judge)
	const want = "CODE blocked truncated error unparsed"
	expectVotes(t, runBallot(t, b, newBallot(b, "CODE", "blocked", "cut", "down", "mumble")), want, want)
}

func TestAThriftyItemGetsOnlyTheSeatsThatSettleIt(t *testing.T) {
	b := measuretest.New(t, judge)
	ballot := newBallot(b, "CODE", "blocked", "code", "Code.", "KNOWLEDGE")
	ballot.Thrifty = []bool{true, false}
	needs := b.Needs(func(ctx context.Context, f *forecast.Forecast) {
		for item := range ballot.Items {
			id, subject, _ := ballot.Subject(item)
			ballot.Forecast(ctx, f, item, id, subject)
		}
	})
	if needs["CODE"].Least != 2 || needs["KNOWLEDGE"] != (forecast.Range[int]{Least: 1, Most: 2}) {
		t.Errorf("the forecast is %v", needs)
	}
	expectVotes(t, runBallot(t, b, ballot), "CODE blocked CODE CODE skipped", "CODE blocked CODE CODE KNOWLEDGE")
	if calls := b.TakeCalls()["KNOWLEDGE"]; calls != 1 {
		t.Errorf("the last seat was asked %d times, want 1", calls)
	}
}

func TestAVoteThatAStoppedRunNeverAskedForIsAnError(t *testing.T) {
	b := measuretest.New(t, judge)
	b.Options.MaxCalls = 0
	count := runBallot(t, b, newBallot(b, "CODE"))
	expectVotes(t, count, "error", "error")
	if !slices.Equal(count.Cut, []bool{true, true}) {
		t.Errorf("the items that were cut are %v", count.Cut)
	}
}
