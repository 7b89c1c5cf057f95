package own

import (
	"bufio"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/tidwall/gjson"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/model/wire"
)

// Command is a Link to a program. Each process has one question at a time, and
// another is started when all are busy, so the model's concurrency bounds their number.
type Command struct {
	Args, Env []string
	Dir       string
	// Key is kept out of whatever the program writes.
	Key string

	mu   sync.Mutex
	idle []*process
	// failures counts the processes that have failed since one last answered.
	failures int
}

type process struct {
	cmd     *exec.Cmd
	stdin   io.WriteCloser
	stdout  io.Closer
	answers *bufio.Scanner
	stderr  tail
	// release ends whatever the process has left running.
	release func()
}

// tail keeps the end of what a process logs, for the error if it dies.
type tail struct{ text []byte }

func (t *tail) Write(p []byte) (int, error) {
	t.text = append(t.text, p...)
	t.text = t.text[max(0, len(t.text)-4096):]
	return len(p), nil
}

func (t *tail) lastLine() string {
	text := strings.TrimSpace(string(t.text))
	return text[strings.LastIndexByte(text, '\n')+1:]
}

func (c *Command) take() (*process, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if last := len(c.idle) - 1; last >= 0 {
		p := c.idle[last]
		c.idle = c.idle[:last]
		return p, nil
	}
	p := &process{cmd: exec.Command(c.Args[0], c.Args[1:]...)}
	p.cmd.Dir, p.cmd.Env, p.cmd.Stderr, p.cmd.WaitDelay = c.Dir, c.Env, &p.stderr, time.Second
	stdout, err := p.cmd.StdoutPipe()
	if err == nil {
		p.stdin, err = p.cmd.StdinPipe()
	}
	if err != nil {
		return nil, err
	}
	p.stdout, p.answers = stdout, bufio.NewScanner(stdout)
	p.answers.Buffer(nil, wire.MaxReplyBytes)
	p.release, err = start(p.cmd)
	return p, err
}

func (p *process) exchange(ctx context.Context, id string, question any) ([]byte, error) {
	object, err := json.Marshal(question)
	if err != nil {
		return nil, err
	}
	stop := context.AfterFunc(ctx, func() {
		kill(p.cmd)
		// A child that has left the group could still hold the pipes open.
		_ = p.stdin.Close()
		_ = p.stdout.Close()
	})
	if _, err := fmt.Fprintf(p.stdin, "{\"id\":%q,%s\n", id, object[1:]); err == nil && p.answers.Scan() && stop() {
		return p.answers.Bytes(), nil
	}
	if !stop() && ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if errors.Is(p.answers.Err(), bufio.ErrTooLong) {
		return nil, wire.ErrTooLarge
	}
	return nil, io.EOF
}

func (c *Command) ask(ctx context.Context, question any, read func([]byte) model.Reply) model.Reply {
	p, err := c.take()
	if err != nil {
		return model.Fail(model.Fatal, "its command can't be started: "+err.Error())
	}
	id := rand.Text()
	answer, err := p.exchange(ctx, id, question)
	if err != nil {
		return c.lost(p, err)
	}
	answer, paired := wire.ScrubBody(answer, c.Key, false), gjson.GetBytes(answer, "id").Str == id
	reply := read(answer)
	fault, reported := wire.FaultIn(wire.Response{Status: 200, Body: answer})
	switch {
	case reported:
		reply = model.Fail(model.Transient, model.Shorten(fault.Message, 300))
	case !paired && reply.Status != model.Failed:
		reply = unusable(answer, `the "id" of its question; write exactly one line for each`)
	}
	// After a stray line, every later answer would be to an earlier question.
	if !paired || reply.Status == model.Failed && !reported {
		p.end(0)
		return c.failed(reply)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.idle, c.failures = append(c.idle, p), 0
	return reply
}

// lost ends a process that gave no answer, and says why.
func (c *Command) lost(p *process, err error) model.Reply {
	p.end(time.Second)
	if !errors.Is(err, io.EOF) {
		reply := wire.NoResponse(err, err.Error())
		if errors.Is(err, context.DeadlineExceeded) {
			reply.Detail += ", which covers the command's start too, and flush each answer"
		}
		return reply
	}
	detail := fmt.Sprintf("its command ended without an answer (%s): %s", p.cmd.ProcessState, model.Shorten(wire.Scrub(p.stderr.lastLine(), c.Key), 300))
	return c.failed(model.Fail(model.Transient, strings.TrimSuffix(detail, ": ")))
}

// mostFailures is more than the tries of two questions, so that one which crashes the program does not stop the rest.
const mostFailures = 10

// failed makes a program that keeps failing like a server that nothing reaches, which stops its model.
func (c *Command) failed(reply model.Reply) model.Reply {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.failures++; c.failures > mostFailures {
		reply.Failure = model.Unreachable
	}
	return reply
}

// end closes the process's input, kills it if it outlives grace, and then kills its children.
func (p *process) end(grace time.Duration) {
	_ = p.stdin.Close()
	defer time.AfterFunc(grace, func() { kill(p.cmd) }).Stop()
	_ = p.cmd.Wait()
	p.release()
}

// Close ends the processes. No call may be in flight.
func (c *Command) Close() {
	var all sync.WaitGroup
	for _, p := range c.idle {
		all.Go(func() { p.end(2 * time.Second) })
	}
	all.Wait()
	c.idle = nil
}
