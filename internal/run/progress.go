package run

import (
	"context"
	"fmt"
	"io"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/redgauge/redgauge/internal/term"
)

const (
	barInterval  = 100 * time.Millisecond
	lineInterval = 10 * time.Second
	barWidth     = 20
	clearLine    = "\r\x1b[K"
)

// progress draws a bar on a terminal, and writes plain lines elsewhere.
type progress struct {
	out      io.Writer
	terminal bool
	// screen is held while drawing, and while a person is being asked.
	screen sync.Mutex

	name           string
	earlier, total int
	done, failed   atomic.Int64
	// calls shows that a long unit is moving.
	calls   atomic.Int64
	started time.Time
	stop    func()
}

func newProgress(out io.Writer) *progress {
	if out == nil {
		out = io.Discard
	}
	return &progress{out: out, terminal: term.CanRedraw(out)}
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
	p.stop = func() { close(quit); <-stopped }
	go func() {
		defer close(stopped)
		ticker := time.NewTicker(interval)
		defer ticker.Stop()
		for interrupted := ctx.Done(); ; {
			select {
			case <-ticker.C:
				p.draw()
			case <-interrupted:
				interrupted = nil
				resume := p.pause()
				fmt.Fprintln(p.out, "Stopping once the calls in flight are stored. Interrupt again to abandon them.")
				resume()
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
	if p.terminal {
		p.pause()()
		return
	}
	p.draw()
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
	p.screen.Lock()
	defer p.screen.Unlock()
	done, failed := int(p.done.Load()), int(p.failed.Load())
	through := p.earlier + done + failed
	text := fmt.Sprintf("%s of %s %s", term.Count(p.earlier+done), term.Count(p.total), p.name)
	if failed > 0 {
		text += fmt.Sprintf(", %s unfinished", term.Count(failed))
	}
	if calls := int(p.calls.Load()); calls > 0 {
		text += ", " + term.Plural(calls, "call")
	}
	if elapsed := time.Since(p.started); done > 0 && through < p.total && elapsed > 2*time.Second {
		left := elapsed / time.Duration(done+failed) * time.Duration(p.total-through)
		text += fmt.Sprintf(", %s left", left.Round(time.Second))
	}
	if !p.terminal {
		fmt.Fprintln(p.out, text)
		return
	}
	full := barWidth * through / p.total
	line := []rune(strings.Repeat("█", full) + strings.Repeat("░", barWidth-full) + " " + text)
	// A line that wraps could not be cleared.
	fmt.Fprint(p.out, clearLine, string(line[:min(len(line), term.Width(p.out)-1)]))
}
