//go:build unix

package main

import (
	"os"
	"os/exec"
	"syscall"
	"testing"
)

func TestAHangUpKeepsTheRepliesInFlight(t *testing.T) {
	t.Parallel()
	l := newLab(t, 30)
	held := l.holdCalls()
	p := l.startHeld(held, labelByA+" -o partial.csv")
	l.must(p.Process.Signal(syscall.SIGHUP))
	l.untilSaid(p, "Stopping once")
	// The shell passes on the terminal's hang-up, so there are two.
	l.must(p.Process.Signal(syscall.SIGHUP))
	held.release()
	l.endsWith(p, 3)
	l.paid(defaultConcurrency)
	l.read("partial.csv") // it must have been written
	l.run(labelByA)
	l.paid(30 - defaultConcurrency)
}

func TestUnderNohupAHangUpChangesNothing(t *testing.T) {
	t.Parallel()
	l := newLab(t, 30)
	nohup := needs(t, "nohup")
	held := l.holdCalls()
	p := l.startChanged(labelByA, func(cmd *exec.Cmd) {
		cmd.Path = nohup
		cmd.Args = append([]string{nohup}, cmd.Args...)
	})
	l.untilHeld(p, held)
	l.must(p.Process.Signal(syscall.SIGHUP))
	held.release()
	l.endsWith(p, 0)
	l.paid(30)
}

func TestAClosedPipeLosesNoReply(t *testing.T) {
	t.Parallel()
	l := newLab(t, 30)
	held := l.holdCalls()
	reader, writer, err := os.Pipe()
	l.must(err)
	defer writer.Close()
	p := l.startChanged(labelByA, func(cmd *exec.Cmd) { cmd.Stderr = writer })
	l.untilHeld(p, held)
	// Ctrl-C ends the other commands of a pipeline first.
	l.must(reader.Close())
	l.must(p.Process.Signal(os.Interrupt))
	held.release()
	<-p.ended
	if !p.ProcessState.Exited() {
		t.Errorf("it ended with %v", p.ProcessState)
	}
	l.run(labelByA)
	l.paid(30)
}
