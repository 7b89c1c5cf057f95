package main

import (
	"io"
	"net"
	"net/url"
	"sync"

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

// newLink starts a database, and a link to it.
func (l *lab) newLink() *link {
	address, err := url.Parse(testkit.Postgres(l.T).URL)
	l.must(err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	l.must(err)
	database := address.Host
	address.Host = listener.Addr().String()
	k := &link{store: " --store " + address.String()}
	go k.accept(listener, database)
	l.Cleanup(func() {
		_ = listener.Close()
		k.cut()
	})
	return k
}

// accept carries each connection until the listener is closed.
func (k *link) accept(listener net.Listener, database string) {
	for {
		near, err := listener.Accept()
		if err != nil {
			return
		}
		k.carry(near, database)
	}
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
	_, _ = io.Copy(linkWriter{link: k, to: to}, from) // either side may hang up
	_ = to.Close()
}

// linkWriter waits while its link hangs.
type linkWriter struct {
	link *link
	to   io.Writer
}

func (w linkWriter) Write(data []byte) (int, error) {
	w.link.flow.RLock()
	defer w.link.flow.RUnlock()
	return w.to.Write(data)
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
