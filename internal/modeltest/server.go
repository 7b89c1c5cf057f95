// Package modeltest is a loopback server that speaks every provider's chat API, and the shapes that each client must read, for tests.
package modeltest

import (
	"io"
	"net/http"
	"net/http/httptest"
	"sync"

	"github.com/tidwall/gjson"

	"github.com/redgauge/redgauge/internal/model"
)

// Call is one request that the server received.
type Call struct {
	Path, Query, Model string
	Header             http.Header
	Body               gjson.Result
	Request            model.Request
}

// Question returns the last message of the call.
func (c Call) Question() string { return c.Request.Messages[len(c.Request.Messages)-1].Content }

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

// The ways.
const (
	Drop  Break = iota + 1 // before any response
	Half                   // in the middle of the body
	Stall                  // it stays open and silent
)

// Server records its calls.
type Server struct {
	*httptest.Server
	mu    sync.Mutex
	calls []Call
}

// NewServer starts a server that answers each call with respond. The caller closes it.
func NewServer(respond func(Call) Response) *Server {
	s := &Server{}
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body) // a short body fails the test that sent it
		call := Call{Path: r.URL.Path, Query: r.URL.RawQuery, Header: r.Header, Body: gjson.ParseBytes(body)}
		call.read()
		s.mu.Lock()
		s.calls = append(s.calls, call)
		s.mu.Unlock()
		response := respond(call)
		for name, value := range response.Header {
			w.Header().Set(name, value)
		}
		if response.Break == Stall {
			<-r.Context().Done()
		}
		if response.Break == Half {
			_, _ = io.WriteString(w, response.Body[:len(response.Body)/2])
			w.(http.Flusher).Flush()
		}
		if response.Break != 0 {
			panic(http.ErrAbortHandler)
		}
		w.WriteHeader(max(response.Status, http.StatusOK))
		_, _ = io.WriteString(w, response.Body)
	}))
	return s
}

// TakeCalls returns the calls since it was last asked.
func (s *Server) TakeCalls() []Call {
	s.mu.Lock()
	defer s.mu.Unlock()
	calls := s.calls
	s.calls = nil
	return calls
}
