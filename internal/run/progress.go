package run

import (
	"context"
	"fmt"
	"io"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/redgauge/redgauge/internal/human"
	"github.com/redgauge/redgauge/internal/term"
)

const (
	barInterval  = 100 * time.Millisecond
	lineInterval = 10 * time.Second
	// reportInterval is how often the store is told.
	reportInterval = time.Second
	barWidth       = 20
	clearLine      = "\r\x1b[K"
)

// Progress is how far a run's present stage is.
type Progress struct {
	Stage string `json:"stage"`
	Done  int    `json:"done"`
	// Failed counts the units that must be executed again.
	Failed int `json:"failed"`
	Total  int `json:"total"`
	// Spent is the cost so far of this invocation's calls that have one.
	Spent float64 `json:"spent"`
}

// progress draws a bar on a terminal, and writes plain lines elsewhere.
type progress struct {
	out      io.Writer
	terminal bool
	report   func(Progress)
	// screen is held while drawing, and while a person is being asked.
	screen sync.Mutex
	said   string

	name           string
	earlier, total int
	done, failed   atomic.Int64
	// calls shows that a long unit is moving.
	calls   atomic.Int64
	started time.Time
	stop    func()
}

func newProgress(out io.Writer, report func(Progress)) *progress {
	if out == nil {
		out = io.Discard
	}
	return &progress{out: out, terminal: term.CanRedraw(out), report: report}
}

func (p *progress) begin(ctx context.Context, name string, earlier, total int) {
	p.name, p.earlier, p.total, p.started = name, earlier, total, time.Now()
	p.done.Store(0)
	p.failed.Store(0)
	interval := lineInterval
	if p.terminal {
		interval = barInterval
	}
	quit, stopped := make(chan struct{}), make(chan struct{})
	// This does not wait on the loop below, which an outage of the store can hold up.
	mute := context.AfterFunc(ctx, func() {
		p.say("Stopping once the calls in flight are stored. Interrupt again to abandon them.")
	})
	p.stop = func() {
		mute()
		close(quit)
		<-stopped
	}
	go func() {
		defer close(stopped)
		ticker, reports := time.NewTicker(interval), time.NewTicker(reportInterval)
		defer ticker.Stop()
		defer reports.Stop()
		for {
			select {
			case <-ticker.C:
				p.draw()
			case <-reports.C:
				p.report(p.now())
			case <-quit:
				return
			}
		}
	}()
}

func (p *progress) advance(done bool) {
	if done {
		p.done.Add(1)
	} else {
		p.failed.Add(1)
	}
}

func (p *progress) end() {
	p.stop()
	p.report(p.now())
	switch {
	case p.terminal:
		p.pause()()
	case p.earlier < p.total:
		p.draw()
	}
}

func (p *progress) now() Progress {
	return Progress{Stage: p.name, Done: p.earlier + int(p.done.Load()), Failed: int(p.failed.Load()), Total: p.total}
}

// say prints a line, unless it is the same as the last.
func (p *progress) say(line string) {
	defer p.pause()()
	if line != p.said {
		p.said = line
		fmt.Fprintln(p.out, human.Safe(line))
	}
}

// pause clears the bar, and keeps it away until resume is called.
func (p *progress) pause() (resume func()) {
	p.screen.Lock()
	if p.terminal {
		fmt.Fprint(p.out, clearLine)
	}
	return p.screen.Unlock
}

func (p *progress) draw() {
	// While a person is being asked, the store must still hear that the run is alive.
	if !p.screen.TryLock() {
		return
	}
	defer p.screen.Unlock()
	done, failed := int(p.done.Load()), int(p.failed.Load())
	through := p.earlier + done + failed
	text := fmt.Sprintf("%s of %s %s", human.Count(p.earlier+done), human.Count(p.total), p.name)
	if failed > 0 {
		text += fmt.Sprintf(", %s unfinished", human.Count(failed))
	}
	if calls := int(p.calls.Load()); calls > 0 {
		text += ", " + human.Plural(calls, "call")
	}
	if elapsed := time.Since(p.started); done > 0 && through < p.total && elapsed > 2*time.Second {
		left := elapsed / time.Duration(done+failed) * time.Duration(p.total-through)
		text += fmt.Sprintf(", %s left", left.Round(time.Second))
	}
	if !p.terminal {
		fmt.Fprintln(p.out, text)
		return
	}
	full := barWidth * through / max(1, p.total)
	line := []rune(strings.Repeat("█", full) + strings.Repeat("░", barWidth-full) + " " + text)
	// A line that wraps could not be cleared.
	fmt.Fprint(p.out, clearLine, string(line[:min(len(line), term.Width(p.out)-1)]))
}
