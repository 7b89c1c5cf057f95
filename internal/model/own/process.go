package own

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"time"

	"github.com/redgauge/redgauge/internal/model/wire"
)

// process is one running copy of a command.
type process struct {
	cmd     *exec.Cmd
	stdin   io.WriteCloser
	stdout  io.ReadCloser
	answers *bufio.Scanner
	stderr  *logTail
	// release ends whatever the process has left running.
	release func()
}

func startProcess(cmd *exec.Cmd) (*process, error) {
	stderr := &logTail{}
	cmd.Stderr = stderr
	cmd.WaitDelay = time.Second
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	stdin, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	release, err := start(cmd)
	if err != nil {
		return nil, err
	}
	answers := bufio.NewScanner(stdout)
	answers.Buffer(nil, wire.MaxReplyBytes)
	return &process{cmd: cmd, stdin: stdin, stdout: stdout, answers: answers, stderr: stderr, release: release}, nil
}

// exchange writes a question and returns the next line. The error is io.EOF if the process ended without one.
func (p *process) exchange(ctx context.Context, id string, question any) ([]byte, error) {
	line, err := questionLine(id, question)
	if err != nil {
		return nil, err
	}
	stopWatching := context.AfterFunc(ctx, p.interrupt)
	answered := p.writeAndScan(line)
	interrupted := !stopWatching()

	switch {
	case interrupted:
		return nil, ctx.Err()
	case answered:
		return p.answers.Bytes(), nil
	case errors.Is(p.answers.Err(), bufio.ErrTooLong):
		return nil, wire.ErrTooLarge
	}
	return nil, io.EOF
}

// questionLine returns a question as one line of JSON, with the id as its first field.
func questionLine(id string, question any) ([]byte, error) {
	object, err := json.Marshal(question)
	if err != nil {
		return nil, err
	}
	fields := bytes.TrimPrefix(object, []byte("{"))
	return fmt.Appendf(nil, "{\"id\":%q,%s\n", id, fields), nil
}

// writeAndScan reports whether the process took a line and wrote one back.
func (p *process) writeAndScan(line []byte) bool {
	if _, err := p.stdin.Write(line); err != nil {
		return false
	}
	return p.answers.Scan()
}

// interrupt ends an exchange that is under way.
func (p *process) interrupt() {
	kill(p.cmd)
	// A child that has left the group could still hold the pipes open.
	_ = p.stdin.Close()
	_ = p.stdout.Close()
}

// end closes the process's input, kills it if it outlives grace, and then kills its children.
func (p *process) end(grace time.Duration) {
	_ = p.stdin.Close()
	killer := time.AfterFunc(grace, func() { kill(p.cmd) })
	defer killer.Stop()
	_ = p.cmd.Wait() // how it ended is in cmd.ProcessState
	p.release()
}

// logTail keeps the end of what a process logs, for the error if it dies.
type logTail struct {
	text []byte
}

func (t *logTail) Write(p []byte) (int, error) {
	const kept = 4096
	t.text = append(t.text, p...)
	t.text = t.text[max(0, len(t.text)-kept):]
	return len(p), nil
}

func (t *logTail) lastLine() string {
	text := strings.TrimSpace(string(t.text))
	return text[strings.LastIndexByte(text, '\n')+1:]
}
