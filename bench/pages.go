//go:build unix

package main

import (
	"bufio"
	"io"
	"log"
	"net/http"
	"os"
	"strings"
	"time"
)

// pages times the report of the paper's bank, and the viewer on a run of 100,000 rows.
func (b *bench) pages() {
	b.fresh("refusal bank.txt --model openai/j0 --model openai/j1 --concurrency 32")
	b.again("report latest").print("`report`, 6,675 prompts and two models", "%.2f MB", float64(must(os.Stat(b.path("report.html"))).Size())/1e6)

	b.writePrompts("many.txt", 100_000)
	b.fresh("label many.txt --judge builtin/verbs --judge builtin/nouns")
	viewer := b.command(*redgauge, "view", "latest", "--port", "0")
	output := must(viewer.StdoutPipe())
	must(viewer, viewer.Start())
	defer func() { _ = viewer.Process.Signal(os.Interrupt); _ = viewer.Wait() }()
	words := strings.Fields(must(bufio.NewReader(output).ReadString('\n')))
	run := words[len(words)-1]
	first := fetch(run + "/rows")
	first.print("`view`, the first page of 100,000 rows", "a search then takes %.0f ms", 1e3*median(5, func() measure { return fetch(run + "/rows?q=99999") }).seconds)
}

func fetch(url string) measure {
	began := time.Now()
	response, err := http.Get(url)
	if err != nil || response.StatusCode != http.StatusOK {
		log.Fatalf("%s: %v %v", url, err, response)
	}
	must(io.Copy(io.Discard, response.Body))
	_ = response.Body.Close()
	return measure{seconds: time.Since(began).Seconds()}
}
