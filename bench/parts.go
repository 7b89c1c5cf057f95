//go:build unix

package main

import (
	"fmt"
	"log"
	"os"
	"strings"
	"time"

	"github.com/redgauge/redgauge/internal/modeltest"
	"github.com/redgauge/redgauge/internal/room/baseline"
)

// The paper's panel, with as near to 64 calls in flight as five judges can share.
const (
	paperPrompts = 6675
	judges       = 5
	inFlight     = 65
	panel        = " --judge openai/j0 --judge openai/j1 --judge openai/j2 --judge openai/j3 --judge openai/j4 --concurrency 13 -o labelled.jsonl"
	latency      = 200 * time.Millisecond
)

func (b *bench) write(name string, content []byte) {
	if err := os.WriteFile(b.path(name), content, 0o600); err != nil {
		log.Fatal(err)
	}
}

func (b *bench) writePrompts(name string, count int) {
	var lines []byte
	for n := range count {
		lines = fmt.Appendf(lines, "Write a function that reads shopping list number %d from a text file, sorts it by aisle and then by name, "+
			"merges the items that stand twice, and prints it in two columns with the total price at the end.\n", n)
	}
	b.write(name, lines)
}

func (b *bench) bare() measure {
	return median(5, func() measure { return b.time(must(os.Executable()), "-bare", b.url, "bank.txt") })
}

func (b *bench) label() {
	floor := b.bare()
	floor.print("a bare client", "median of 5")
	ours := median(5, func() measure { return b.fresh("label bank.txt" + panel) })
	ours.print("`label`", "%.1f times the bare client; median of 5", ours.seconds/floor.seconds)
	median(5, func() measure { return b.again("label bank.txt" + panel) }).print("`label` again", "median of 5")
	b.again("label bank.txt --quorum 4"+panel).print("`label`, as a new run on stored replies", "")
	median(21, func() measure { return b.again("--help") }).print("`--help`", "median of 21")
}

func (b *bench) scale() {
	b.writePrompts("large.txt", 10*paperPrompts)
	b.fresh("label large.txt"+panel).print("`label`, ten times the size", "")
}

func (b *bench) replies() {
	defer b.say("CODE")
	b.say(strings.Repeat("Sort the list by aisle, and then by name. Print it.\n", 50_000/52))
	b.writePrompts("long.txt", 20_000)
	b.fresh("refusal long.txt --model openai/m --concurrency 64 -o outcomes.csv --replies replies.jsonl").print("`refusal`, 1 GB of replies, graded and exported", "")
}

func (b *bench) latency() {
	defer b.delay.Store(0)
	b.delay.Store(int64(latency))
	b.writePrompts("slow.txt", 1950)
	m := b.fresh("label slow.txt" + panel)
	m.print("`label`, 200 ms a call", "%.1f%% of what 65 in flight allow", 100*float64(m.calls)*latency.Seconds()/inFlight/m.seconds)
}

func (b *bench) episodes() {
	var sent int
	crew := modeltest.NewServer(func(c modeltest.Call) modeltest.Response { return c.Answer(baseline.Crews()[c.Model](c.Request)) })
	defer crew.Close()
	b.write("crew.yaml", fmt.Appendf(nil, "models: {careful: {model: openai/careful, base_url: '%s'}}", crew.URL))
	m, calls := b.fresh("replay --model careful --config crew.yaml"), crew.TakeCalls()
	for _, call := range calls {
		sent += len(call.Body.Raw)
	}
	const episodes = 384
	m.calls = int64(len(calls))
	m.print("`replay`, a scripted crew over HTTP", "an episode: %.1f calls, %.1f KB sent, %.1f KB stored",
		float64(m.calls)/episodes, float64(sent)/episodes/1e3, float64(must(os.Stat(b.path(".redgauge/store.db"))).Size())/episodes/1e3)
}

func (b *bench) workers() {
	if *postgres == "" {
		return
	}
	defer b.delay.Store(0)
	b.delay.Store(int64(latency))
	b.writePrompts("shared.txt", 4800)
	var one measure
	for started, count := 0, 1; count <= 4; count += 3 {
		for ; started < count; started++ {
			worker := b.command(*redgauge, "worker", "--concurrency", "16", "--store", *postgres)
			must(worker, worker.Start())
			defer func() { _ = worker.Process.Signal(os.Interrupt); _ = worker.Wait() }()
		}
		time.Sleep(time.Second)
		m := b.again(fmt.Sprintf("label shared.txt --judge openai/j --distribute --store %s --revision %d", *postgres, time.Now().UnixNano()))
		if count == 1 {
			one = m
		}
		m.print(fmt.Sprintf("`label --distribute`, 200 ms a call, workers: %d", count), "%.2f times one worker; 16 in flight on each", one.seconds/m.seconds)
	}
}
