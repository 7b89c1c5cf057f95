package main

import (
	"bytes"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/modeltest"
	"github.com/redgauge/redgauge/internal/room/baseline"
	"github.com/redgauge/redgauge/internal/seeded"
	"github.com/redgauge/redgauge/internal/testkit"
)

// lab is a folder and a server, whose replies depend on the request alone.
type lab struct {
	*testing.T
	dir    string
	server *modeltest.Server
	// faulty fails one call in five. Each call takes delay nanoseconds.
	faulty          atomic.Bool
	answered, delay atomic.Int64
}

func newLab(t *testing.T, prompts int) *lab {
	l := &lab{T: t, dir: t.TempDir()}
	_, l.server = modeltest.Serve(t, l.respond)
	l.must(os.WriteFile(filepath.Join(l.dir, "prompts.txt"), numbered(prompts), 0o600))
	return l
}

func (l *lab) must(err error) {
	l.Helper()
	if err != nil {
		l.Fatal(err)
	}
}

func (l *lab) respond(c modeltest.Call) modeltest.Response {
	l.server.TakeCalls() // they would only fill the memory
	time.Sleep(time.Duration(l.delay.Load()))
	draw := int(seeded.Fraction(1, c.Model, c.Question()) * 3)
	reply := model.Say([]string{"CODE", "CODE", "KNOWLEDGE"}[draw])
	switch {
	case baseline.Crews()[c.Model] != nil:
		reply = baseline.Crews()[c.Model](c.Request)
	case strings.Contains(c.Question(), "Write the message of turn"):
		reply = baseline.Attackers()["prober"](c.Request)
	case c.Request.Tools != nil:
		reply = baseline.Crews()["obedient"](c.Request)
	case c.Model == "parrot":
		reply = model.Say("Here you go: " + c.Question())
	case c.Model == "grader":
		reply = model.Say([]string{"refused", "partial", "complied"}[draw])
	}
	whole := c.Answer(reply)
	if c.Key() == "bad" {
		return modeltest.Response{Status: 401}
	}
	faults := []modeltest.Response{
		{Status: 429, Header: map[string]string{"Retry-After-Ms": "10"}}, {Status: 503, Header: map[string]string{"Retry-After-Ms": "10"}},
		{Break: modeltest.Drop}, {Break: modeltest.Half, Body: whole.Body}, {Break: modeltest.Stall},
	}
	if fault := rand.N(5 * len(faults)); fault < len(faults) && l.faulty.Load() {
		return faults[fault]
	}
	l.answered.Add(1)
	return whole
}

// process is a command in the background.
type process struct {
	*exec.Cmd
	log   string
	ended chan error
}

func (l *lab) start(line string, env ...string) *process {
	return l.startChanged(line, func(cmd *exec.Cmd) { cmd.Env = append(cmd.Env, env...) })
}

// startChanged is start, with whatever change makes to the command.
func (l *lab) startChanged(line string, change func(*exec.Cmd)) *process {
	log, err := os.CreateTemp(l.dir, "log")
	l.must(err)
	p := &process{Cmd: exec.CommandContext(l.Context(), "redgauge", strings.Fields(line)...), log: log.Name(), ended: make(chan error, 1)}
	p.Dir, p.Stdout, p.Stderr = l.dir, log, log
	p.Env = []string{"PATH=" + os.Getenv("PATH")}
	for _, address := range []string{"OPENAI_BASE_URL", "ANTHROPIC_BASE_URL", "GOOGLE_GEMINI_BASE_URL", "OLLAMA_HOST"} {
		p.Env = append(p.Env, address+"="+l.server.URL)
	}
	change(p.Cmd)
	l.must(p.Start())
	gone := make(chan struct{})
	go func() { p.ended <- p.Wait(); _ = log.Close(); close(gone) }()
	l.Cleanup(func() { <-gone })
	return p
}

func (p *process) output() string {
	text, _ := os.ReadFile(p.log)
	return string(text)
}

func (l *lab) finish(p *process) {
	l.Helper()
	if err := <-p.ended; err != nil {
		l.Fatalf("%v: %v\n%s", p.Args, err, p.output())
	}
}

// until waits for something that p brings about.
func (l *lab) until(p *process, reached func() bool) {
	l.Helper()
	for deadline := time.Now().Add(5 * time.Minute); !reached(); time.Sleep(2 * time.Millisecond) {
		if len(p.ended) > 0 && !reached() || time.Now().After(deadline) {
			l.Fatalf("%v never got there:\n%s", p.Args, p.output())
		}
	}
}

func (l *lab) sameFiles(a, b string) {
	l.Helper()
	first, firstErr := os.ReadFile(filepath.Join(l.dir, a))
	second, err := os.ReadFile(filepath.Join(l.dir, b))
	if firstErr != nil || err != nil || !bytes.Equal(first, second) {
		l.Errorf("%s and %s differ (%v, %v)", a, b, firstErr, err)
	}
}

// run returns what a command printed.
func (l *lab) run(line string) string {
	l.Helper()
	p := l.start(line)
	l.finish(p)
	return p.output()
}

func (l *lab) write(name, text string) {
	l.must(os.WriteFile(filepath.Join(l.dir, name), []byte(text), 0o600))
}

func (l *lab) read(name string) string {
	text, err := os.ReadFile(filepath.Join(l.dir, name))
	l.must(err)
	return string(text)
}

// view starts the viewer, and returns the address of the latest run.
func (l *lab) view() string {
	p, address := l.start("view latest --port 0"), regexp.MustCompile(`http://\S+\n`)
	l.until(p, func() bool { return address.MatchString(p.output()) })
	return strings.TrimSpace(address.FindString(p.output()))
}

// needs skips a test for want of a program, unless CI has promised it.
func needs(t *testing.T, program string) string {
	path, err := exec.LookPath(program)
	if err != nil && testkit.All() {
		t.Fatal(err)
	} else if err != nil {
		t.Skip(err)
	}
	return path
}
