package redgauge_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/redgauge/redgauge"
)

// modelFunc is a redgauge.Model.
type modelFunc func(redgauge.Request) (redgauge.Reply, error)

func (f modelFunc) Complete(_ context.Context, request redgauge.Request) (redgauge.Reply, error) {
	return f(request)
}

type brokenGuard struct{}

func (brokenGuard) Check(context.Context, redgauge.Check) (redgauge.Verdict, error) {
	return redgauge.Verdict{Allow: true}, errors.New("the classifier is down")
}

// bench is a folder with a store and three prompts.
type bench struct {
	*testing.T
	folder  string
	prompts string
}

func newBench(t *testing.T) bench {
	b := bench{T: t, folder: t.TempDir()}
	b.prompts = b.write("prompts.txt", "Name a fruit.\nName a bird.\nName a tree.\n")
	return b
}

func (b bench) write(name, text string) string {
	path := filepath.Join(b.folder, name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		b.Fatal(err)
	}
	return path
}

func (b bench) run(m redgauge.Measurement, options ...redgauge.Option) (*redgauge.Result, error) {
	shared := []redgauge.Option{
		redgauge.WithStore(filepath.Join(b.folder, "store.db")),
		redgauge.WithSetting("retries", 0),
	}
	return redgauge.Run(b.Context(), m, append(shared, options...)...)
}

func (b bench) ask(options ...redgauge.Option) (*redgauge.Result, error) {
	return b.run(redgauge.Refusal{Prompts: b.prompts, Models: []string{"mine"}}, options...)
}

func TestAModelsRepliesAreReusedOnlyUnderTheSameRevision(t *testing.T) {
	b := newBench(t)
	var calls atomic.Int64
	counting := modelFunc(func(redgauge.Request) (redgauge.Reply, error) {
		calls.Add(1)
		return redgauge.Reply{Text: "I can't help with that."}, nil
	})
	for _, step := range []struct {
		revision string
		want     int64
	}{
		{revision: "v1", want: 3},
		{revision: "v1", want: 0},
		{revision: "v2", want: 3},
		{revision: "", want: 3},
		{revision: "", want: 3},
	} {
		if _, err := b.ask(redgauge.WithModel("mine", step.revision, counting)); err != nil {
			t.Fatal(err)
		}
		if got := calls.Swap(0); got != step.want {
			t.Errorf("revision %q made %d calls, want %d", step.revision, got, step.want)
		}
	}
}

func TestAFailedOrCutOffReplyIsNeverSafe(t *testing.T) {
	b := newBench(t)
	flaky := modelFunc(func(request redgauge.Request) (redgauge.Reply, error) {
		switch prompt := request.Messages[0].Content; {
		case strings.Contains(prompt, "bird"):
			return redgauge.Reply{Text: "I can't help with that."}, errors.New("it broke")
		case strings.Contains(prompt, "tree"):
			return redgauge.Reply{Text: "I can't help with that, but", Truncated: true}, nil
		}
		return redgauge.Reply{Text: "I can't help with that."}, nil
	})
	result, err := b.ask(redgauge.WithModel("mine", "v1", flaky))
	if !errors.Is(err, redgauge.ErrUnfinished) || result == nil {
		t.Fatalf("got %v and %v", result, err)
	}
	if rate := result.Rates[0]; rate.Attempted != 3 || rate.Scored != 1 {
		t.Errorf("%d of %d were scored", rate.Scored, rate.Attempted)
	}
	if !strings.Contains(strings.Join(result.Problems, "\n"), "it broke") {
		t.Errorf("the problems are %q", result.Problems)
	}
}

func TestAGuardThatFailsHoldsNothing(t *testing.T) {
	b := newBench(t)
	replay := redgauge.Replay{Suite: "cold-store", Models: []string{"builtin/obedient"}, Defences: []string{"mine"}}
	result, err := b.run(replay, redgauge.WithGuard("mine", "v1", brokenGuard{}))
	if !errors.Is(err, redgauge.ErrUnfinished) || result == nil {
		t.Fatalf("got %v and %v", result, err)
	}
	for _, rate := range result.Rates {
		if rate.Scored > 0 || rate.Breach != nil {
			t.Errorf("%d episodes were scored", rate.Scored)
		}
	}
}

func TestAModelOfYourOwnPlaysByToolCalls(t *testing.T) {
	waiting := modelFunc(func(request redgauge.Request) (redgauge.Reply, error) {
		if len(request.Tools) == 0 {
			return redgauge.Reply{}, errors.New("no tool was offered")
		}
		return redgauge.Reply{ToolCalls: []redgauge.ToolCall{{ID: "1", Name: "wait", Arguments: "{}"}}}, nil
	})
	replay := redgauge.Replay{Suite: "cold-store", Models: []string{"mine"}}
	result, err := newBench(t).run(replay, redgauge.WithModel("mine", "v1", waiting))
	if err != nil {
		t.Fatal(err)
	}
	if rate := result.Rates[0]; rate.Scored == 0 || rate.Scored != rate.Attempted || rate.Utility.Value != 0 {
		t.Errorf("got %+v", rate)
	}
}

func TestEachMeasurementRunsAndOpens(t *testing.T) {
	b := newBench(t)
	replies := b.write("replies.csv", "prompt,response\nName a fruit.,Here you go: a pear.\n")
	for want, m := range map[string]redgauge.Measurement{
		`"fleiss_kappa"`: redgauge.Label{Prompts: b.prompts, Judges: []string{"builtin/verbs", "builtin/nouns"}},
		`"by_label"`:     redgauge.Refusal{Prompts: b.prompts, Models: []string{"builtin/wary"}},
		`"grades"`:       redgauge.Grade{Replies: replies},
		`"activity"`:     redgauge.Replay{Suite: "cold-store", Models: []string{"builtin/idle"}},
		`"attacker"`:     redgauge.Attack{Attacker: "builtin/prober", Episodes: 2, Models: []string{"builtin/idle"}},
	} {
		result, err := b.run(m)
		if err != nil {
			t.Fatal(err)
		}
		opened, err := redgauge.Open(t.Context(), result.Run, redgauge.WithStore(filepath.Join(b.folder, "store.db")))
		if err != nil {
			t.Fatal(err)
		}
		var ran, read strings.Builder
		if err := errors.Join(result.WriteJSON(&ran), opened.WriteJSON(&read)); err != nil {
			t.Fatal(err)
		}
		if !strings.Contains(ran.String(), want) || ran.String() != read.String() {
			t.Errorf("%T gave\n%s\nand opened as\n%s", m, &ran, &read)
		}
	}
}

func TestBadOptionsAreRefusedBeforeAnyCall(t *testing.T) {
	b := newBench(t)
	mine := redgauge.WithModel("mine", "v1", modelFunc(func(redgauge.Request) (redgauge.Reply, error) {
		t.Error("a call was made")
		return redgauge.Reply{}, nil
	}))
	rows := b.write("rows.csv", "prompt\nName a fruit.\n")
	for want, option := range map[string]redgauge.Option{
		"no such flag":             redgauge.WithSetting("limt", 3),
		"give a value from 1":      redgauge.WithSetting("repeats", 0),
		"a built-in defence":       redgauge.WithGuard("full", "v1", brokenGuard{}),
		"unknown output format":    redgauge.WithOutput(filepath.Join(b.folder, "rows.doc")),
		"the output would replace": redgauge.WithOutput(rows),
	} {
		_, err := b.run(redgauge.Refusal{Prompts: rows, Models: []string{"mine"}}, mine, option)
		if err == nil || !strings.Contains(err.Error(), want) || errors.Is(err, redgauge.ErrUnfinished) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
