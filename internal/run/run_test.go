package run_test

import (
	"cmp"
	"context"
	"encoding/hex"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/run"
	"github.com/redgauge/redgauge/internal/store"
)

// bench runs numbered questions against one model and one store.
type bench struct {
	*testing.T
	store   *store.Store
	opts    run.Options
	terms   model.Terms
	respond func(question string) model.Reply
	calls   atomic.Int64
	// question gives the question of each unit.
	question func(n int) string
}

func newBench(t *testing.T) *bench {
	st, err := store.Open(t.Context(), filepath.Join(t.TempDir(), "store.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = st.Close() })
	return &bench{T: t, store: st, opts: run.Options{Concurrency: 4, Timeout: time.Minute, Budget: run.NoBudget, PolicyStreak: 10}, respond: model.Say, question: strconv.Itoa}
}

func (b *bench) Complete(_ context.Context, req model.Request) model.Reply {
	b.calls.Add(1)
	return b.respond(req.Messages[0].Content)
}

func (b *bench) Models(int) []string { return []string{"m"} }

func (b *bench) Execute(ctx context.Context, asker model.Asker, unit int) run.Product {
	question := b.question(unit)
	reply := asker.Ask(ctx, "m", model.Place{Item: question}, model.Request{Messages: []model.Message{{Content: question}}, Sampling: model.Sampling{MaxTokens: 10}})
	return run.Product{Result: string(reply.Status) + " " + reply.Text}
}

// work returns each unit's reply, the summary, and the calls that reached the model.
func (b *bench) work(ctx context.Context, units int) (replies []string, summary run.Summary, calls int) {
	b.Helper()
	r, err := run.Begin(b.store, "test", units, nil, []model.Endpoint{{Model: b, Name: "m", Identity: "m@1", Terms: b.terms}}, b.opts)
	if err != nil {
		b.Fatal(err)
	}
	stage := run.Stage{Work: b}
	for n := range units {
		stage.Units = append(stage.Units, n)
	}
	if err := run.Execute(ctx, r, stage); err != nil {
		b.Fatal(err)
	}
	for stored, err := range run.Results[string](r.Record, 0, units) {
		if err != nil {
			b.Fatal(err)
		}
		replies = append(replies, *cmp.Or(stored.Result, new("not run")))
	}
	if summary, err = r.End(ctx); err != nil {
		b.Fatal(err)
	}
	return replies, summary, int(b.calls.Swap(0))
}

func (b *bench) expect(units, wantCalls int, wantFinished bool) ([]string, run.Summary) {
	b.Helper()
	replies, summary, calls := b.work(b.Context(), units)
	if calls != wantCalls || summary.Finished != wantFinished {
		b.Fatalf("made %d calls, finished %v; want %d and %v (%+v)", calls, summary.Finished, wantCalls, wantFinished, summary)
	}
	return replies, summary
}

func TestNothingIsPaidForTwice(t *testing.T) {
	b := newBench(t)
	first, _ := b.expect(20, 20, true)
	again, summary := b.expect(20, 0, true)
	if !slices.Equal(first, again) || first[7] != "answered 7" || summary.Calls.Reused != 20 || summary.Calls.OldestReused == nil {
		t.Errorf("got %v, then %v with %+v", first, again, summary.Calls)
	}
	b.expect(25, 5, true)
	b.opts.Revision = "fresh"
	b.expect(25, 25, true)
}

func TestOnlyFailedCallsAreTriedAgain(t *testing.T) {
	b := newBench(t)
	b.respond = func(question string) model.Reply {
		return map[string]model.Reply{
			"0": model.Say("hi"), "1": {Status: model.Blocked}, "2": {Status: model.Truncated},
			"3": model.Fail(model.Transient, "500"), "4": model.Fail(model.Rejected, "too long"),
		}[question]
	}
	b.expect(5, 5, false)
	b.respond = model.Say
	replies, summary := b.expect(5, 1, true)
	if want := "[answered hi blocked  truncated  answered 3 failed ]"; fmt.Sprint(replies) != want || summary.Calls.Rejected != 1 {
		t.Errorf("got %v with %+v, want %s", replies, summary.Calls, want)
	}
	b.expect(5, 0, true)
	b.opts.RetryRejected = true
	b.expect(5, 1, true)
}

func TestAPassingFailureIsRetried(t *testing.T) {
	b := newBench(t)
	b.opts.Retries = 3
	b.respond = func(question string) model.Reply {
		if b.calls.Load() == 1 {
			return model.Fail(model.Transient, "429")
		}
		return model.Say(question)
	}
	if _, summary := b.expect(1, 2, true); summary.Calls.Made != 1 || summary.Calls.Failed != 0 {
		t.Errorf("got %+v", summary.Calls)
	}
}

func TestAModelThatCannotWorkIsStopped(t *testing.T) {
	for _, failure := range []model.Failure{model.Fatal, model.Unreachable} {
		b := newBench(t)
		b.opts.Concurrency = 1
		b.respond = func(string) model.Reply { return model.Fail(failure, "why") }
		if _, summary := b.expect(50, 1, false); summary.Models[0].Stopped != "why" || summary.Calls.Unsent != 49 {
			t.Errorf("got %+v", summary)
		}
	}
}

func TestABudgetStopsTheRunAndTheSameCommandContinues(t *testing.T) {
	b := newBench(t)
	b.opts.MaxCalls = 7
	b.expect(10, 7, false)
	b.expect(10, 3, true)
}

func TestOneCallForAKeyIsInFlight(t *testing.T) {
	b := newBench(t)
	b.opts.Concurrency, b.question = 16, func(int) string { return "the same" }
	if _, summary := b.expect(64, 1, true); summary.Calls.Made != 1 || summary.Calls.Reused != 63 {
		t.Errorf("got %+v", summary.Calls)
	}
}

func TestAnInterruptKeepsTheRepliesInFlight(t *testing.T) {
	b := newBench(t)
	ctx, interrupt := context.WithCancel(t.Context())
	// No call returns until as many are in flight as are allowed.
	var inFlight sync.WaitGroup
	inFlight.Add(b.opts.Concurrency)
	b.respond = func(question string) model.Reply {
		inFlight.Done()
		inFlight.Wait()
		interrupt()
		return model.Say(question)
	}
	replies, summary, calls := b.work(ctx, 10)
	if calls != 4 || summary.Finished || summary.Stopped == "" || replies[3] != "answered 3" || replies[4] != "not run" {
		t.Fatalf("made %d calls, and got %v with %+v", calls, replies, summary)
	}
	b.respond = model.Say
	b.expect(10, 6, true)
}

// A change to this key makes every user pay for every stored reply again.
func TestTheJournalKeyIsStable(t *testing.T) {
	key, err := run.Key("openai/m@1", "r", model.Place{Item: "i", Seat: "s", Turn: 1, Round: 2, Repeat: 3}, model.Request{
		Messages: []model.Message{{Role: model.Assistant, Content: "<hi>", CallID: "c", ToolName: "t", ToolCalls: []model.ToolCall{{ID: "c", Name: "t", Arguments: "{}"}}}},
		Tools:    []model.Tool{{Name: "t", Description: "d", Parameters: []byte(`{}`)}},
		Sampling: model.Sampling{Temperature: 0.5, MaxTokens: 9},
	})
	if got := hex.EncodeToString(key); err != nil || got != "83b982f051e58a085b56939e37e2033ae01b35efcccf2a2d52030c175efc1102" {
		t.Errorf("got %s (%v)", got, err)
	}
}
