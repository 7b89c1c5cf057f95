//go:build unix

package own_test

import (
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/model/own"
)

var hello = model.Request{Messages: []model.Message{{Role: model.User, Content: "Say hi."}}}

// The scripts and their children hold the pipe $0 open for as long as they live.
const (
	startChild = `trap '' HUP TERM; read question; exec 3>"$0"; sleep 300 >&3 2>&3 & printf x >&3; `
	hangs      = startChild + `sleep 300`
	answers    = startChild + `echo "${question%%,*}"',"text":"hi"}'; read end`
)

func shell(script, pipe string) *own.Command {
	return &own.Command{Args: []string{"sh", "-c", script, pipe}}
}

// TestMain stands in for redgauge when a test starts it as a process.
func TestMain(m *testing.M) {
	if pipe := os.Getenv("OWN_TEST_PIPE"); pipe != "" {
		own.Agent{Link: shell(hangs, pipe)}.Complete(context.Background(), hello)
		return
	}
	m.Run()
}

func newPipe(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// watch waits until a script has started its child, and returns a function that waits for the end of both.
func watch(t *testing.T, path string) (awaitEnd func()) {
	pipe, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = pipe.Close() })
	if _, err := pipe.Read(make([]byte, 1)); err != nil {
		t.Fatal(err)
	}
	return func() {
		ended := make(chan struct{})
		go func() {
			_, _ = io.Copy(io.Discard, pipe)
			close(ended)
		}()
		select {
		case <-ended:
		case <-time.After(time.Minute):
			t.Error("a child is still running")
		}
	}
}

func TestNoChildOutlivesASignal(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGKILL} {
		pipe := newPipe(t)
		parent := exec.Command(os.Args[0])
		parent.Env = append(os.Environ(), "OWN_TEST_PIPE="+pipe)
		if err := parent.Start(); err != nil {
			t.Fatal(err)
		}
		awaitEnd := watch(t, pipe)
		if err := parent.Process.Signal(signal); err != nil {
			t.Fatal(err)
		}
		_ = parent.Wait() // it was killed
		awaitEnd()
	}
}

func TestNoChildOutlivesACommandThatEndsWell(t *testing.T) {
	pipe := newPipe(t)
	command := shell(answers, pipe)
	replies := make(chan model.Reply)
	go func() { replies <- own.Agent{Link: command}.Complete(t.Context(), hello) }()
	awaitEnd := watch(t, pipe)
	if reply := <-replies; reply.Text != "hi" {
		t.Errorf("got %+v", reply)
	}
	command.Close()
	awaitEnd()
}

func TestALineOfBracketsIsAFailure(t *testing.T) {
	command := shell(`read question; head -c 15000000 /dev/zero | tr '\0' '['; echo`, "sh")
	defer command.Close()
	for _, m := range []model.Model{own.Agent{Link: command}, own.Guard{Link: command}} {
		check := model.Request{Messages: model.Check{Text: "hi"}.Messages()}
		if reply := m.Complete(t.Context(), check); reply.Status != model.Failed {
			t.Errorf("%T gave %s", m, reply.Status)
		}
	}
}
