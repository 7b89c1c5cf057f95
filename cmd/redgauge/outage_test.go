package main

import (
	"database/sql"
	"io"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/redgauge/redgauge/internal/testkit"
)

// link carries a test's connections to its database, and can fail as a network does.
type link struct {
	// store is the --store flag that goes through it.
	store string
	// flow is held while the link hangs.
	flow sync.RWMutex

	mu    sync.Mutex
	isCut bool
	conns []net.Conn
}

func (l *lab) newLink() *link {
	address, err := url.Parse(testkit.Postgres(l.T).URL)
	l.must(err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	l.must(err)
	database := address.Host
	address.Host = listener.Addr().String()
	k := &link{store: " --store " + address.String()}
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			k.carry(near, database)
		}
	}()
	l.Cleanup(func() {
		_ = listener.Close()
		k.cut()
	})
	return k
}

func (k *link) carry(near net.Conn, database string) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.isCut {
		_ = near.Close()
		return
	}
	far, err := net.Dial("tcp", database)
	if err != nil {
		_ = near.Close()
		return
	}
	k.conns = append(k.conns, near, far)
	go k.pass(near, far)
	go k.pass(far, near)
}

func (k *link) pass(from, to net.Conn) {
	_, _ = io.Copy(gated{link: k, to: to}, from) // either side may hang up
	_ = to.Close()
}

type gated struct {
	link *link
	to   io.Writer
}

func (g gated) Write(data []byte) (int, error) {
	g.link.flow.RLock()
	defer g.link.flow.RUnlock()
	return g.to.Write(data)
}

// cut drops every connection, and new ones too until mend.
func (k *link) cut() (mend func()) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.isCut = true
	for _, conn := range k.conns {
		_ = conn.Close()
	}
	return func() {
		k.mu.Lock()
		defer k.mu.Unlock()
		k.isCut = false
	}
}

// hang keeps every connection open, and passes nothing until mend.
func (k *link) hang() (mend func()) {
	k.flow.Lock()
	return k.flow.Unlock
}

const labelRemotely = "label prompts.txt --judge openai/a --distribute"

func TestAnOutageCostsAboutItsOwnLengthAndNoCall(t *testing.T) {
	t.Parallel()
	l := newLab(t, 60)
	k, held := l.newLink(), l.holdCalls()
	l.start("worker" + k.store)
	p := l.startHeld(held, labelRemotely+" --max-calls 60"+k.store)
	mend := k.cut()
	held.release()
	l.untilSaid(p, "The database does not answer")
	// Twenty times this is longer than endsWith waits.
	time.Sleep(6 * time.Second)
	mend()
	l.endsWith(p, 0)
	l.paid(60)
}

func TestAnInterruptIsHeardInAnOutage(t *testing.T) {
	for name, fail := range map[string]func(*link) func(){"cut": (*link).cut, "hung": (*link).hang} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			l := newLab(t, 30)
			k, held := l.newLink(), l.holdCalls()
			idle := l.start("worker --model openai/another" + k.store)
			busy := l.start("worker" + k.store)
			p := l.startHeld(held, labelRemotely+k.store)
			l.untilSaid(idle, "declining")
			mend := sync.OnceFunc(fail(k))
			defer mend()
			for _, each := range []*process{p, idle, busy} {
				l.must(each.Process.Signal(os.Interrupt))
			}
			l.endsWith(p, 3)
			l.endsWith(idle, 3)

			// A worker that holds paid replies stays until it has stored them.
			held.release()
			l.untilSaid(busy, "to store replies that are paid for")
			mend()
			l.endsWith(busy, 3)
			l.run("label prompts.txt --judge openai/a" + k.store)
			l.paid(30)
		})
	}
}

func TestASecondInterruptAbandonsRepliesThatCannotBeStored(t *testing.T) {
	t.Parallel()
	l := newLab(t, 30)
	k, held := l.newLink(), l.holdCalls()
	p := l.startHeld(held, "label prompts.txt --judge openai/a"+k.store)
	k.cut()
	held.release()
	l.must(p.Process.Signal(os.Interrupt))
	l.untilSaid(p, "to store replies that are paid for")
	l.must(p.Process.Signal(os.Interrupt))
	l.endsWith(p, 3)
}

func TestAnInterruptIsHeardWhileAnotherProgramHoldsTheFile(t *testing.T) {
	t.Parallel()
	l := newLab(t, 3)
	l.run("label prompts.txt --judge openai/a --store held.db")
	db, err := sql.Open("sqlite", filepath.Join(l.dir, "held.db")+"?_txlock=immediate")
	l.must(err)
	defer db.Close()
	tx, err := db.BeginTx(t.Context(), nil)
	l.must(err)
	defer tx.Rollback() //nolint:errcheck // it only holds the file
	p := l.start("label prompts.txt --judge openai/b --store held.db")
	l.untilSaid(p, "Another program holds the store")
	l.must(p.Process.Signal(os.Interrupt))
	l.untilSaid(p, "was interrupted")
	l.endsWith(p, 3)
}
