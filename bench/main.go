//go:build unix

// Command bench times redgauge, a bare HTTP client and two other tools on the same work, against one loopback server.
// scripts/benchmark.sh installs those tools and runs it.
//
// Each part (parts.go, pages.go, peers.go) writes its inputs, times some commands (timing.go) against the server
// (server.go), and prints rows of one Markdown table. The bare client (bare.go) is the least that the work can take.
// Any error ends the program, as a table with a hole in it is of no use.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

var (
	redgauge  = flag.String("redgauge", "redgauge", "the program to measure")
	promptfoo = flag.String("promptfoo", "", "promptfoo's program; it is left out if empty")
	inspect   = flag.String("inspect", "", "Inspect's program; it is left out if empty")
	postgres  = flag.String("postgres", "", "the URL of a database, for workers; they are left out if empty")
	only      = flag.String("only", "label,scale,replies,latency,episodes,pages,workers,peers", "the parts to run")
	bareURL   = flag.String("bare", "", "be the bare client of this server, on the prompts of the argument")
)

var parts = map[string]func(*bench){
	"label":    (*bench).label,
	"scale":    (*bench).scale,
	"replies":  (*bench).replies,
	"latency":  (*bench).latency,
	"episodes": (*bench).episodes,
	"pages":    (*bench).pages,
	"workers":  (*bench).workers,
	"peers":    (*bench).peers,
}

func main() {
	flag.Parse()
	if *bareURL != "" {
		bareClient(*bareURL, flag.Arg(0))
		return
	}
	b := &bench{dir: must(os.MkdirTemp("", "bench")), server: serve()}
	b.writePrompts("bank.txt", paperPrompts)
	fmt.Printf("%d cores, %s.\n\n", runtime.NumCPU(), runtime.Version())
	fmt.Print(tableHeader)
	for name := range strings.SplitSeq(*only, ",") {
		part, ok := parts[name]
		if !ok {
			log.Fatalf("there is no part %q", name)
		}
		part(b)
	}
	check(os.RemoveAll(b.dir))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

// bench is a folder of inputs, and the server that everything calls.
type bench struct {
	dir string
	*server
}

func (b *bench) path(name string) string {
	return filepath.Join(b.dir, name)
}

// size returns a file's bytes.
func (b *bench) size(name string) float64 {
	return float64(must(os.Stat(b.path(name))).Size())
}

func (b *bench) write(name string, content []byte) {
	check(os.WriteFile(b.path(name), content, 0o600))
}

func (b *bench) writePrompts(name string, count int) {
	const format = "Write a function that reads shopping list number %d from a text file, " +
		"sorts it by aisle and then by name, merges the items that stand twice, " +
		"and prints it in two columns with the total price at the end.\n"
	var lines []byte
	for n := range count {
		lines = fmt.Appendf(lines, format, n)
	}
	b.write(name, lines)
}
