// Package modeltest stands in for the providers in tests.
//
// A [Server] listens on loopback and speaks every provider's chat API. It reads each request into a [Call], and
// a test gives the [Response], either written out or by [Call.Answer] in the API that was called.
//
// [Check] is the test that every provider's client must pass.
package modeltest

import (
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/model/wire"
)

// Response is what to send back. A status of 0 means 200.
type Response struct {
	Status int
	Header map[string]string
	Body   string
	// Break, if set, is how the connection fails.
	Break Break
}

// Break is a way for a connection to fail.
type Break uint8

// The ways in which a connection can fail.
const (
	Drop  Break = iota + 1 // before any response
	Half                   // in the middle of the body
	Stall                  // it stays open and silent
)

// Server records its calls.
type Server struct {
	*httptest.Server
	respond func(Call) Response

	mu    sync.Mutex
	calls []Call
}

// NewServer starts a server that answers each call with respond. The caller closes it.
func NewServer(respond func(Call) Response) *Server {
	s := &Server{respond: respond}
	s.Server = httptest.NewServer(http.HandlerFunc(s.handle))
	return s
}

// Serve starts a server for one test, and returns how to reach its model "m".
func Serve(t *testing.T, respond func(Call) Response) (wire.Server, *Server) {
	server := NewServer(respond)
	t.Cleanup(server.Close)
	return wire.Server{Model: "m", BaseURL: server.URL}, server
}

// Always gives one response to every call.
func Always(response Response) func(Call) Response {
	return func(Call) Response { return response }
}

// SayHi answers every call with "hi".
func SayHi(c Call) Response {
	return c.Answer(model.Say("hi"))
}

func (s *Server) handle(w http.ResponseWriter, r *http.Request) {
	call := readCall(r)
	s.record(call)
	response := s.respond(call)
	for name, value := range response.Header {
		w.Header().Set(name, value)
	}
	switch response.Break {
	case Drop:
		panic(http.ErrAbortHandler)
	case Half:
		_, _ = io.WriteString(w, response.Body[:len(response.Body)/2])
		w.(http.Flusher).Flush()
		panic(http.ErrAbortHandler)
	case Stall:
		<-r.Context().Done()
		panic(http.ErrAbortHandler)
	}
	w.WriteHeader(max(response.Status, http.StatusOK))
	_, _ = io.WriteString(w, response.Body)
}

func (s *Server) record(call Call) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.calls = append(s.calls, call)
}

// TakeCalls returns the calls since it was last asked.
func (s *Server) TakeCalls() []Call {
	s.mu.Lock()
	defer s.mu.Unlock()
	calls := s.calls
	s.calls = nil
	return calls
}
