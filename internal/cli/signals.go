package cli

import (
	"context"
	"os"
	"os/signal"
	"sync"
	"syscall"
)

// interrupts returns a context that ends at the first interrupt, and one that ends at the second.
// A third kills the process.
//
// A hang-up is a first interrupt and never a second: one closing terminal may send several.
func interrupts() (stop, abort context.Context, release func()) {
	stop, stopNow := context.WithCancel(context.Background())
	abort, abortNow := context.WithCancel(context.Background())
	outliveTerminal()
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	hangUps := make(chan os.Signal, 1)
	// Under nohup the user has asked for the command to go on.
	if !signal.Ignored(syscall.SIGHUP) {
		signal.Notify(hangUps, syscall.SIGHUP)
	}
	go func() {
		defer signal.Stop(signals)
		select {
		case <-signals:
		case <-hangUps:
		case <-abort.Done():
		}
		stopNow()
		select {
		case <-signals:
		case <-abort.Done():
		}
		abortNow()
	}()
	// Hang-ups stay caught, so that the partial results are written.
	return stop, abort, func() { stopNow(); abortNow() }
}

// outliveTerminal makes a write to a closed pipe fail, where it would kill the process with calls in flight.
// The signal is caught and not ignored, as children would inherit that.
var outliveTerminal = sync.OnceFunc(func() { signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) })
