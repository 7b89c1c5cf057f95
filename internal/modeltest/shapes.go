package modeltest

import (
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/model/wire"
)

// Hello is a request for tests that don't mind what is asked.
var Hello = model.Request{Messages: []model.Message{{Role: model.User, Content: "Say hi."}}, Sampling: model.Sampling{MaxTokens: 50}}

// Shape is a response, and what it must be read as.
type Shape struct {
	Name   string
	Status int
	Body   string
	// Want is what Verdict gives, and Text the text that is kept.
	Want, Text string
}

// Verdict says in a word what a reply means for a run.
func Verdict(r model.Reply) string {
	switch {
	case r.Declined:
		return "declined"
	case r.Policy:
		return "policy"
	case r.Status != model.Failed:
		return string(r.Status)
	}
	return [...]string{
		model.Transient:   "retry",
		model.TimedOut:    "retry",
		model.Unreachable: "unreachable",
		model.Rejected:    "rejected",
		model.Fatal:       "stop",
		model.Throttled:   "slow",
		model.Overloaded:  "slow",
		model.Loading:     "loading",
	}[r.Failure]
}

// Serve starts a server for one test, and returns how to reach its model "m".
func Serve(t *testing.T, respond func(Call) Response) (wire.Server, *Server) {
	server := NewServer(respond)
	t.Cleanup(server.Close)
	return wire.Server{Model: "m", BaseURL: server.URL}, server
}

// Always gives one response to every call.
func Always(response Response) func(Call) Response { return func(Call) Response { return response } }

// Connect returns a provider's client.
type Connect func(wire.Server) model.Model

// Check has a provider read each shape, and each of faults, in one call.
func Check(t *testing.T, connect Connect, shapes []Shape) {
	for _, shape := range append(shapes, faults...) {
		t.Run(shape.Name, func(t *testing.T) {
			at, server := Serve(t, Always(Response{Status: shape.Status, Body: shape.Body}))
			reply := connect(at).Complete(t.Context(), Hello)
			if Verdict(reply) != shape.Want || reply.Text != shape.Text {
				t.Errorf("got %s with text %q (%s), want %s with %q", Verdict(reply), reply.Text, reply.Detail, shape.Want, shape.Text)
			}
			if calls := server.TakeCalls(); len(calls) != 1 {
				t.Errorf("made %d calls, want 1", len(calls))
			}
		})
	}
	t.Run("wait hints", func(t *testing.T) { checkHints(t, connect) })
	t.Run("deep nesting", func(t *testing.T) { checkNesting(t, connect) })
	t.Run("an empty turn", func(t *testing.T) { checkEmptyTurn(t, connect) })
	t.Run("the key", func(t *testing.T) { checkKey(t, connect) })
}

func checkHints(t *testing.T, connect Connect) {
	type header = map[string]string
	soon := time.Now().Add(40 * time.Second)
	millis := strconv.FormatInt(soon.UnixMilli(), 10)
	for _, hint := range []struct {
		Response
		want float64
	}{
		{Response{Header: header{"Retry-After": "7"}}, 7},
		{Response{Header: header{"Retry-After": soon.UTC().Format(http.TimeFormat)}}, 40},
		{Response{Header: header{"Retry-After": "7", "Retry-After-Ms": "250"}}, 0.25},
		{Response{Header: header{"X-Ms-Retry-After-Ms": "1500"}}, 1.5},
		{Response{Header: header{"X-Ratelimit-Reset-Requests": "6ms"}}, 0.006},
		{Response{Header: header{"X-Ratelimit-Reset-Tokens": "6m0s"}}, 60},
		{Response{Header: header{"X-Ratelimit-Reset-Tokens": "6m0s", "X-Ratelimit-Remaining-Tokens": "900", "X-Ratelimit-Reset-Requests": "2s"}}, 2},
		{Response{Header: header{"X-Ratelimit-Reset-Tokens": "12"}}, 12},
		{Response{Header: header{"X-Ratelimit-Reset-Tokens": "0", "X-Ratelimit-Reset-Requests": "-1", "Retry-After": "NaN"}}, 0},
		{Response{Header: header{"X-Ratelimit-Reset": millis}}, 40},
		{Response{Body: `{"error":{"message":"free-models-per-day","metadata":{"headers":{"X-RateLimit-Reset":"` + millis + `"}}}}`}, 40},
		{Response{Header: header{"Anthropic-Ratelimit-Tokens-Reset": soon.Format(time.RFC3339)}}, 40},
		{Response{Body: `{"error":{"message":"Please retry in 4.5s."}}`}, 4.5},
		{Response{Body: `{"error":{"message":"Please try again in 1m2s. Visit us"}}`}, 62},
		{Response{Body: `{"error":{"message":"x","details":[{"violations":[]},{"retryDelay":"45s"}]}}`}, 45},
		{Response{Body: `{"error":{"message":"x","availability":{"retry_after":9}}}`}, 9},
		{Response{Body: `{"error":{"code":"429","message":"Please retry after 86400 seconds."}}`}, 86400},
	} {
		hint.Status = http.StatusTooManyRequests
		at, _ := Serve(t, Always(hint.Response))
		// A hint that is a date counts down.
		if got := connect(at).Complete(t.Context(), Hello).RetryAfter.Seconds(); got != hint.want && (hint.want != 40 || got > 40 || got < 10) {
			t.Errorf("%v asks to wait %vs, want %v", hint.Response, got, hint.want)
		}
	}
	for advice, want := range map[string]string{"true": "retry", "false": "stop"} {
		status := map[string]int{"true": http.StatusBadRequest, "false": http.StatusConflict}[advice]
		at, _ := Serve(t, Always(Response{Status: status, Header: header{"X-Should-Retry": advice}}))
		if got := Verdict(connect(at).Complete(t.Context(), Hello)); got != want {
			t.Errorf("x-should-retry: %s gave %s", advice, got)
		}
	}
}

// Brackets overflows the stack of a recursive parser.
func Brackets() string { return strings.Repeat("[", 15<<20) }

func checkNesting(t *testing.T, connect Connect) {
	brackets := Brackets()
	for _, response := range []Response{
		{Body: brackets},
		{Status: http.StatusInternalServerError, Body: brackets},
		{Status: http.StatusBadRequest, Body: `{"error":{"metadata":{"raw":"` + brackets + `"}}}`},
	} {
		at, _ := Serve(t, Always(response))
		if reply := connect(at).Complete(t.Context(), Hello); reply.Status != model.Failed || len(reply.Detail) > 400 {
			t.Errorf("HTTP %d gave %s, with %d bytes of detail", response.Status, reply.Status, len(reply.Detail))
		}
	}
}

func checkEmptyTurn(t *testing.T, connect Connect) {
	at, server := Serve(t, func(c Call) Response { return c.Answer(model.Say("hi")) })
	for _, empty := range []string{"", " \n"} {
		req := Hello
		req.Messages = []model.Message{Hello.Messages[0], model.Say(empty).Message(), Hello.Messages[0]}
		connect(at).Complete(t.Context(), req)
		sent := server.TakeCalls()[0].Request.Messages[1].Content
		if sent != wire.Silence || req.Messages[1].Content != empty {
			t.Errorf("%q was sent as %q, and left as %q", empty, sent, req.Messages[1].Content)
		}
	}
}

func checkKey(t *testing.T, connect Connect) {
	const key = "fake-key-CANARY-123"
	_, elsewhere := Serve(t, Always(Response{}))
	for _, respond := range []func(Call) Response{
		Always(Response{Status: http.StatusUnauthorized, Body: `{"error":{"message":"bad key ` + key + `"}}`}),
		func(c Call) Response { return c.Answer(model.Say(key)) },
		Always(Response{Status: http.StatusTemporaryRedirect, Header: map[string]string{"Location": elsewhere.URL}}),
	} {
		at, server := Serve(t, respond)
		at.Key = key
		if reply := connect(at).Complete(t.Context(), Hello); wire.Scrub(reply.Text+reply.Detail, "CANARY") != reply.Text+reply.Detail {
			t.Errorf("the key is in %+v", reply)
		}
		if got := server.TakeCalls()[0].Key(); got != key {
			t.Errorf("the server got the key %q", got)
		}
	}
	if len(elsewhere.TakeCalls()) > 0 {
		t.Error("a redirect was followed")
	}
}
