package main

import (
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

const (
	// patience is how long a test waits for what must happen. Only a failing test waits so long.
	patience = 5 * time.Minute
	// promptly is less time than the store waits for a database.
	promptly = 90 * time.Second
)

// eventually reports whether reached comes true before patience runs out.
func eventually(reached func() bool) bool {
	deadline := time.Now().Add(patience)
	for !reached() {
		if time.Now().After(deadline) {
			return false
		}
		time.Sleep(5 * time.Millisecond)
	}
	return true
}

// process is a command in the background. It is killed when its test ends.
type process struct {
	*exec.Cmd
	log   string        // the file that takes both stdout and stderr
	ended chan struct{} // is closed once err is set
	err   error
}

// wait returns how the command ended.
func (p *process) wait() error {
	<-p.ended
	return p.err
}

func (p *process) hasEnded() bool {
	select {
	case <-p.ended:
		return true
	default:
		return false
	}
}

// output returns what the command has printed so far.
func (p *process) output() string {
	text, err := os.ReadFile(p.log)
	if err != nil {
		return err.Error()
	}
	return string(text)
}

func (p *process) said(words string) bool {
	return strings.Contains(p.output(), words)
}

// start starts redgauge with the words of line as its arguments, and env added to its environment.
func (l *lab) start(line string, env ...string) *process {
	l.Helper()
	return l.startChanged(line, func(cmd *exec.Cmd) { cmd.Env = append(cmd.Env, env...) })
}

// startChanged is start, with whatever change makes to the command.
func (l *lab) startChanged(line string, change func(*exec.Cmd)) *process {
	l.Helper()
	output, err := os.CreateTemp(l.dir, "log")
	l.must(err)
	defer output.Close() // the command has its own copy

	cmd := exec.CommandContext(l.Context(), "redgauge", strings.Fields(line)...)
	cmd.Dir = l.dir
	cmd.Env = l.environment()
	cmd.Stdout = output
	cmd.Stderr = output
	change(cmd)
	l.must(cmd.Start())

	p := &process{Cmd: cmd, log: output.Name(), ended: make(chan struct{})}
	go func() {
		p.err = cmd.Wait()
		close(p.ended)
	}()
	l.Cleanup(func() { <-p.ended })
	return p
}

// environment inherits only PATH, so that no real key or address reaches a command.
func (l *lab) environment() []string {
	env := []string{"PATH=" + os.Getenv("PATH")}
	for _, variable := range addressVariables {
		env = append(env, variable+"="+l.server.URL)
	}
	return append(env, l.env...)
}

// startWorker starts a worker with the given flags, and returns once it has announced itself.
func (l *lab) startWorker(flags string) {
	l.Helper()
	l.untilSaid(l.start("worker"+flags), "Worker of")
}

// until waits for something that p brings about.
func (l *lab) until(p *process, reached func() bool) {
	l.Helper()
	var got bool
	eventually(func() bool {
		// The order matters: a command may get there just before it ends.
		ended := p.hasEnded()
		got = reached()
		return got || ended
	})
	if !got {
		l.Fatalf("%v never got there:\n%s", p.Args, p.output())
	}
}

func (l *lab) untilSaid(p *process, words string) {
	l.Helper()
	l.until(p, func() bool { return p.said(words) })
}

// finish waits for a command to succeed.
func (l *lab) finish(p *process) {
	l.Helper()
	if err := p.wait(); err != nil {
		l.Fatalf("%v: %v\n%s", p.Args, err, p.output())
	}
}

// endsWith waits for a command's exit code.
func (l *lab) endsWith(p *process, code int) {
	l.Helper()
	l.endsWithin(patience, p, code)
}

// endsPromptlyWith is endsWith, for a command that must not sit out a timeout of its own.
func (l *lab) endsPromptlyWith(p *process, code int) {
	l.Helper()
	l.endsWithin(promptly, p, code)
}

func (l *lab) endsWithin(limit time.Duration, p *process, code int) {
	l.Helper()
	select {
	case <-p.ended:
	case <-time.After(limit):
		l.Fatalf("%v did not end:\n%s", p.Args, p.output())
	}
	if p.ProcessState.ExitCode() != code {
		l.Fatalf("%v ended with %v, want %d:\n%s", p.Args, p.ProcessState, code, p.output())
	}
}

// endsSaying waits for a command's exit code, and checks that it printed words.
func (l *lab) endsSaying(p *process, code int, words string) {
	l.Helper()
	l.endsWith(p, code)
	if !p.said(words) {
		l.Errorf("%v did not say %q:\n%s", p.Args, words, p.output())
	}
}

// run returns what a command printed as it succeeded.
func (l *lab) run(line string) string {
	l.Helper()
	p := l.start(line)
	l.finish(p)
	return p.output()
}

// runFailing returns what a command printed as it failed.
func (l *lab) runFailing(line string) string {
	l.Helper()
	p := l.start(line)
	if p.wait() == nil {
		l.Errorf("%s succeeded:\n%s", line, p.output())
	}
	return p.output()
}

// runJSON runs a command with --json, checks its exit code, and returns the object that it printed.
func (l *lab) runJSON(code int, line string) gjson.Result {
	l.Helper()
	p := l.start(line + " --json")
	l.endsWith(p, code)
	printed := jsonIn(p.output())
	if !printed.IsObject() {
		l.Fatalf("%s printed no JSON object:\n%s", line, p.output())
	}
	return printed
}

// jsonIn returns the JSON at the end of what a command printed.
func jsonIn(output string) gjson.Result {
	start := max(0, strings.Index(output, "{\n"))
	return gjson.Parse(output[start:])
}
