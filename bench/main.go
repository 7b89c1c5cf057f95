//go:build unix

// Command bench times redgauge, a bare HTTP client and two other tools on the same work, against one loopback server.
// scripts/benchmark.sh installs those tools and runs it.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

var (
	redgauge  = flag.String("redgauge", "redgauge", "the program to measure")
	promptfoo = flag.String("promptfoo", "", "promptfoo's program; it is left out if empty")
	inspect   = flag.String("inspect", "", "Inspect's program; it is left out if empty")
	postgres  = flag.String("postgres", "", "the URL of a database, for workers; they are left out if empty")
	only      = flag.String("only", "label,scale,replies,latency,episodes,pages,workers,peers", "the parts to run")
	bareURL   = flag.String("bare", "", "be the bare client of this server, on the prompts of the argument")
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// bench is a folder of inputs, and the server that everything calls.
type bench struct {
	dir string
	*server
}

func main() {
	if flag.Parse(); *bareURL != "" {
		bare(*bareURL, flag.Arg(0))
		return
	}
	b := &bench{must(os.MkdirTemp("", "bench")), serve()}
	defer func() { _ = os.RemoveAll(b.dir) }()
	b.writePrompts("bank.txt", paperPrompts)
	fmt.Printf("%d cores, %s.\n\n| Work | Calls | Seconds | MiB | |\n|---|--:|--:|--:|---|\n", runtime.NumCPU(), runtime.Version())
	parts := map[string]func(){"label": b.label, "scale": b.scale, "replies": b.replies, "latency": b.latency, "episodes": b.episodes, "pages": b.pages, "workers": b.workers, "peers": b.peers}
	for name := range strings.SplitSeq(*only, ",") {
		parts[name]()
	}
}

// measure is what one process took.
type measure struct {
	seconds, mebibytes float64
	calls              int64
}

func (b *bench) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env = b.dir, append(os.Environ(), "OPENAI_BASE_URL="+b.url+"/v1", "OPENAI_API_KEY=none",
		"PROMPTFOO_DISABLE_TELEMETRY=1", "PROMPTFOO_DISABLE_UPDATE=1", "PROMPTFOO_CONFIG_DIR="+b.path("promptfoo"), "XDG_DATA_HOME="+b.dir, "XDG_CACHE_HOME="+b.dir)
	return cmd
}

func (b *bench) path(name string) string { return filepath.Join(b.dir, name) }

func (b *bench) time(program string, args ...string) measure {
	cmd, began, before := b.command(program, args...), time.Now(), b.calls.Load()
	if output, err := cmd.CombinedOutput(); err != nil {
		log.Fatalf("%v: %v\n%s", cmd.Args, err, output[max(0, len(output)-2000):])
	}
	peak := float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1024
	if runtime.GOOS == "darwin" {
		peak /= 1024
	}
	return measure{time.Since(began).Seconds(), peak, b.calls.Load() - before}
}

// fresh times a command of redgauge's on an empty store.
func (b *bench) fresh(line string) measure {
	_ = os.RemoveAll(b.path(".redgauge"))
	return b.again(line)
}

func (b *bench) again(line string) measure { return b.time(*redgauge, strings.Fields(line)...) }

func median(runs int, each func() measure) measure {
	all := make([]measure, runs)
	for i := range all {
		all[i] = each()
	}
	slices.SortFunc(all, func(a, b measure) int { return int(1e6 * (a.seconds - b.seconds)) })
	return all[runs/2]
}

func (m measure) print(work, remark string, args ...any) {
	fmt.Printf("| %s | %d | %.3g | %.0f | %s |\n", work, m.calls, m.seconds, m.mebibytes, fmt.Sprintf(remark, args...))
}
