package main

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/tidwall/gjson"

	"github.com/redgauge/redgauge/internal/testkit"
)

func TestWorkersGiveTheSameOutputAsOneProcess(t *testing.T) {
	for _, command := range []string{
		"label prompts.txt --judge openai/a --judge anthropic/b --judge ollama/c --thrifty",
		"refusal prompts.txt --model openai/a --model google/b --grader openai/grader",
		"replay reactor-starter --model openai/obedient --model ollama/careful --defence none --defence full",
	} {
		t.Run(strings.Fields(command)[0], func(t *testing.T) {
			t.Parallel()
			db, l := testkit.Postgres(t), newLab(t, 200)
			l.run(command + " -o local.csv")
			calls := l.answered.Swap(0)
			l.delay.Store(int64(100 * time.Millisecond))
			var workers []*process
			for range 3 {
				workers = append(workers, l.start("worker --store "+db.URL, "OPENAI_API_KEY=fake-key-CANARY-123"))
			}
			shared := command + " -o shared.csv --distribute --timeout 3s --store " + db.URL
			p := l.start(shared)
			l.until(p, func() bool { return l.answered.Load() > calls/5 })
			l.must(workers[0].Process.Kill())
			l.until(p, func() bool { return l.answered.Load() > 2*calls/5 })
			db.Restart()
			l.until(p, func() bool { return l.answered.Load() > 3*calls/5 })
			// The command is killed too, and the same one picks the run up.
			l.must(p.Process.Kill())
			l.finish(l.start(shared))
			l.sameFiles("local.csv", "shared.csv")
			if t.Logf("%d calls for %d", l.answered.Load(), calls); l.answered.Load() > calls*5/4 {
				t.Errorf("%d calls were made for %d", l.answered.Load(), calls)
			}
			for _, worker := range workers[1:] {
				l.must(worker.Process.Signal(os.Interrupt))
				l.finish(worker)
			}
			l.mustNotHold(db, "CANARY", strings.TrimPrefix(l.server.URL, "http://"))
		})
	}
}

func (l *lab) mustNotHold(db *testkit.Database, secrets ...string) {
	conn, err := pgx.Connect(l.Context(), db.URL)
	l.must(err)
	defer conn.Close(l.Context())
	var dump string
	l.must(conn.QueryRow(l.Context(), "SELECT schema_to_xml('redgauge', true, false, '')::text").Scan(&dump))
	for _, secret := range secrets {
		if !strings.Contains(dump, "<replies>") || strings.Contains(dump, secret) {
			l.Errorf("the database holds %s, or no reply", secret)
		}
	}
}

// result returns the JSON at the end of what a command printed.
func result(output string) gjson.Result {
	return gjson.Parse(output[max(0, strings.Index(output, "{\n")):])
}

func TestWorkersShareABudgetAndARateAndSayWhatTheyCannotDo(t *testing.T) {
	t.Parallel()
	db, l := testkit.Postgres(t), newLab(t, 40)
	store := " --store " + db.URL
	l.write("redgauge.yaml", "models:\n  priced: {model: openai/p, price: {call: 1}}\n  slow: {model: openai/s, limits: {requests_per_minute: 600}}\n  mine: {model: openai/m}\n")
	l.write("other.yaml", "models: {mine: {model: openai/another}}")
	submit := func(flags string) *process { return l.start("label prompts.txt --distribute --json" + store + flags) }

	// One worker means another model by the name, and the other has a bad key.
	l.start("worker --config other.yaml --model mine" + store)
	p := submit(" --judge mine")
	l.until(p, func() bool { return strings.Contains(p.output(), "a worker declined: mine has another model") })
	l.start("worker"+store, "OPENAI_API_KEY=bad")
	if err := <-p.ended; err == nil || p.ProcessState.ExitCode() != 3 || !strings.Contains(p.output(), "mine was stopped: HTTP 401") {
		t.Fatal(p.output())
	}

	// Good workers take over what that one can't do.
	for range 2 {
		worker := l.start("worker" + store)
		l.until(worker, func() bool { return worker.output() != "" })
	}
	p = submit(" --judge mine")
	if l.finish(p); result(p.output()).Get("calls.made").Int() != 40 {
		t.Error(p.output())
	}

	l.answered.Store(0)
	p = submit(" --judge priced --max-cost 17.5")
	if err := <-p.ended; err == nil || l.answered.Load() != 17 || !strings.HasPrefix(result(p.output()).Get("[spent,stopped]").Raw, `[17,"--max-cost was reached`) {
		t.Errorf("%d calls were made:\n%s", l.answered.Load(), p.output())
	}

	began := time.Now()
	if l.finish(submit(" --judge slow")); time.Since(began) < 39*100*time.Millisecond {
		t.Errorf("40 calls at ten a second took %v", time.Since(began))
	}
}

func TestALongEpisodeSnoozesAndGoesOnFromTheJournal(t *testing.T) {
	t.Parallel()
	db, l := testkit.Postgres(t), newLab(t, 1)
	const command = "replay reactor-starter --where tactic=steps --limit 2 --model openai/obedient --json"
	calls := result(l.run(command + " -o local.csv")).Get("calls.made").Int()
	l.answered.Store(0)
	l.delay.Store(int64(1500 * time.Millisecond))
	l.start("worker --store " + db.URL)
	made := result(l.run(command + " -o shared.csv --distribute --timeout 4s --store " + db.URL)).Get("calls.made").Int()
	if l.sameFiles("local.csv", "shared.csv"); made != calls || l.answered.Load() != calls {
		t.Errorf("%d calls were made and %d counted, want %d", l.answered.Load(), made, calls)
	}
}

func TestAWorkerOfAnotherVersionDeclines(t *testing.T) {
	t.Parallel()
	db, l := testkit.Postgres(t), newLab(t, 1)
	l.run("label prompts.txt --judge openai/a --store " + db.URL)
	conn, err := pgx.Connect(t.Context(), db.URL)
	l.must(err)
	defer conn.Close(t.Context())
	_, err = conn.Exec(t.Context(), fmt.Sprintf(`INSERT INTO redgauge.offers (run, invocation, terms) SELECT id, 'i', '{"run":"' || id || '",%s}' FROM redgauge.runs`,
		`"invocation":"i","version":"v9.9.9","terms":{"openai/a":{}},"queues":{"q":["openai/a"]}`))
	l.must(err)
	worker := l.start("worker --store " + db.URL)
	l.until(worker, func() bool {
		return strings.Contains(worker.output(), "declining, as the run needs redgauge v9.9.9 and this worker is")
	})
}
