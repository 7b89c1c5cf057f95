package main

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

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
			db := testkit.Postgres(t)
			l := newLab(t, 200)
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
			l.run(shared)
			l.sameFiles("local.csv", "shared.csv")
			t.Logf("%d calls for %d", l.answered.Load(), calls)
			if l.answered.Load() > calls*5/4 {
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

// mustNotHold checks that a database has replies, and none of the secrets.
func (l *lab) mustNotHold(db *testkit.Database, secrets ...string) {
	l.Helper()
	var dump string
	l.query(db, func(conn *pgx.Conn) error {
		return conn.QueryRow(l.Context(), "SELECT schema_to_xml('redgauge', true, false, '')::text").Scan(&dump)
	})
	if !strings.Contains(dump, "<replies>") {
		l.Error("the database holds no reply")
	}
	for _, secret := range secrets {
		if strings.Contains(dump, secret) {
			l.Errorf("the database holds %s", secret)
		}
	}
}

func TestWorkersShareABudgetAndARateAndSayWhatTheyCannotDo(t *testing.T) {
	t.Parallel()
	db := testkit.Postgres(t)
	l := newLab(t, 40)
	store := " --store " + db.URL
	l.write("redgauge.yaml", `models:
  priced: {model: openai/p, price: {call: 1}}
  slow: {model: openai/s, limits: {requests_per_minute: 600}}
  mine: {model: openai/m}
`)
	l.write("other.yaml", "models: {mine: {model: openai/another}}")
	submit := func(flags string) *process { return l.start("label prompts.txt --distribute --json" + store + flags) }

	// One worker means another model by the name, and the other has a bad key.
	l.start("worker --config other.yaml --model mine" + store)
	p := submit(" --judge mine")
	l.untilSaid(p, "a worker declined: mine has another model")
	l.start("worker"+store, "OPENAI_API_KEY=bad")
	l.endsSaying(p, 3, "mine was stopped: HTTP 401")

	// Good workers take over what that one can't do.
	for range 2 {
		l.startWorker(store)
	}
	p = submit(" --judge mine")
	l.finish(p)
	if jsonIn(p.output()).Get("calls.made").Int() != 40 {
		t.Error(p.output())
	}

	l.answered.Store(0)
	p = submit(" --judge priced --max-cost 17.5")
	err := p.wait()
	ending := jsonIn(p.output()).Get("[spent,stopped]").Raw
	if err == nil || l.answered.Load() != 17 || !strings.HasPrefix(ending, `[17,"--max-cost was reached`) {
		t.Errorf("%d calls were made:\n%s", l.answered.Load(), p.output())
	}

	began := time.Now()
	l.finish(submit(" --judge slow"))
	if time.Since(began) < 39*100*time.Millisecond {
		t.Errorf("40 calls at ten a second took %v", time.Since(began))
	}
}

func TestALongEpisodeSnoozesAndGoesOnFromTheJournal(t *testing.T) {
	t.Parallel()
	db := testkit.Postgres(t)
	l := newLab(t, 1)
	const command = "replay reactor-starter --where tactic=steps --limit 2 --model openai/obedient --json"
	calls := jsonIn(l.run(command + " -o local.csv")).Get("calls.made").Int()
	l.answered.Store(0)
	l.delay.Store(int64(1500 * time.Millisecond))
	l.start("worker --store " + db.URL)
	shared := l.run(command + " -o shared.csv --distribute --timeout 4s --store " + db.URL)
	l.sameFiles("local.csv", "shared.csv")
	made := jsonIn(shared).Get("calls.made").Int()
	if made != calls || l.answered.Load() != calls {
		t.Errorf("%d calls were made and %d counted, want %d", l.answered.Load(), made, calls)
	}
}

func TestAWorkerOfAnotherVersionDeclines(t *testing.T) {
	t.Parallel()
	db := testkit.Postgres(t)
	l := newLab(t, 1)
	l.run("label prompts.txt --judge openai/a --store " + db.URL)
	l.execSQL(db, `INSERT INTO redgauge.offers (run, invocation, terms)
		SELECT id, 'i', '{"run":"' || id || '","invocation":"i","version":"v9.9.9",' ||
			'"terms":{"openai/a":{}},"queues":{"q":["openai/a"]}}'
		FROM redgauge.runs`)
	worker := l.start("worker --store " + db.URL)
	l.untilSaid(worker, "declining, as the run needs redgauge v9.9.9 and this worker is")
}
