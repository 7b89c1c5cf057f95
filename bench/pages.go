//go:build unix

package main

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"
)

// pages times the report of the paper's bank, and the viewer on a run of 100,000 rows.
func (b *bench) pages() {
	b.fresh("refusal bank.txt --model openai/j0 --model openai/j1 --concurrency 32")
	report := b.again("report latest")
	report.print("`report`, 6,675 prompts and two models", "%.2f MB", b.size("report.html")/1e6)

	b.writePrompts("many.txt", 100_000)
	b.fresh("label many.txt --judge builtin/verbs --judge builtin/nouns")
	viewer := b.command(*redgauge, "view", "latest", "--port", "0")
	output := must(viewer.StdoutPipe())
	check(viewer.Start())
	defer stop(viewer)
	// The viewer's first line ends with the run's address.
	words := strings.Fields(must(bufio.NewReader(output).ReadString('\n')))
	run := words[len(words)-1]

	first := must(fetch(run + "/rows"))
	search := median(5, func() timing { return must(fetch(run + "/rows?q=99999")) })
	first.print("`view`, the first page of 100,000 rows", "a search then takes %.0f ms", 1e3*search.seconds)
}

// fetch times a page, to its last byte.
func fetch(url string) (timing, error) {
	began := time.Now()
	response, err := http.Get(url)
	if err != nil {
		return timing{}, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return timing{}, fmt.Errorf("%s: %s", url, response.Status)
	}
	if _, err := io.Copy(io.Discard, response.Body); err != nil {
		return timing{}, err
	}
	return timing{seconds: time.Since(began).Seconds()}, nil
}
