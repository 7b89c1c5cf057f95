package main

import (
	"strings"
	"testing"
)

func TestChaosEndsAsACleanRunDoes(t *testing.T) {
	const (
		kills       = 10
		concurrency = 8
		models      = 5
	)
	for _, command := range []string{
		"label prompts.txt --judge openai/a --judge openai/b --judge anthropic/c --judge google/d --judge ollama/e",
		"replay --limit 216 --model openai/careful --model openai/obedient " +
			"--model anthropic/careful --model ollama/careful --model ollama/obedient",
	} {
		t.Run(strings.Fields(command)[0], func(t *testing.T) {
			t.Parallel()
			l := newLab(t, 1000)
			l.run(command + " --store clean.db -o clean.csv")
			clean := l.answered.Swap(0)
			l.faulty.Store(true)
			chaos := command + " --store chaos.db -o chaos.csv --concurrency 8 --retries 30 --timeout 1s"
			for kill := range int64(kills) {
				p := l.start(chaos)
				l.until(p, func() bool { return l.answered.Load() >= (kill+1)*clean/(kills+2) })
				l.must(p.Process.Kill())
				if p.wait() == nil {
					l.Log("it had finished before the kill")
				}
			}
			l.run(chaos)
			l.sameFiles("clean.csv", "chaos.csv")
			again := l.answered.Load() - clean
			t.Logf("%d calls, and %d paid for again", clean, again)
			if clean < 5000 || again > kills*concurrency*models {
				t.Errorf("of %d calls, %d were paid for again", clean, again)
			}
		})
	}
}
