package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/redgauge/redgauge/internal/session"
)

// watchInterrupts returns a context that ends at the first interrupt. The second abandons the session's calls in
// flight, and a third kills the process.
//
// A hang-up is a first interrupt and never a second: one closing terminal may send several.
func watchInterrupts(s *session.Session) (stop context.Context, release func()) {
	stop, stopNow := context.WithCancel(context.Background())
	abort, abortNow := context.WithCancel(context.Background())
	s.Abort = abort

	// A write to a closed pipe then fails, where it would kill the process with calls in flight.
	// The signal is caught and not ignored, as children would inherit that.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	interrupts := make(chan os.Signal, 2)
	signal.Notify(interrupts, os.Interrupt, syscall.SIGTERM)
	// Hang-ups stay caught, so that the partial results are written. Under nohup, the command is to go on.
	hangUps := make(chan os.Signal, 1)
	if !signal.Ignored(syscall.SIGHUP) {
		signal.Notify(hangUps, syscall.SIGHUP)
	}

	go func() {
		defer signal.Stop(interrupts)
		select {
		case <-interrupts:
		case <-hangUps:
		case <-abort.Done():
		}
		stopNow()
		select {
		case <-interrupts:
		case <-abort.Done():
		}
		abortNow()
	}()
	return stop, func() {
		stopNow()
		abortNow()
	}
}
