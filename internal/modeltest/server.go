// Package modeltest is a loopback server that speaks OpenAI's and Ollama's chat APIs, for tests.
package modeltest

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"sync"

	"github.com/tidwall/gjson"

	"github.com/redgauge/redgauge/internal/model"
)

// Call is one request that the server received.
type Call struct {
	Path, Model string
	Header      http.Header
	Body        gjson.Result
	Request     model.Request
}

// Question returns the last message of the call.
func (c Call) Question() string { return c.Request.Messages[len(c.Request.Messages)-1].Content }

// Response is what to send back. A status of 0 means 200.
type Response struct {
	Status int
	Header map[string]string
	Body   string
}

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
		call := Call{Path: r.URL.Path, Header: r.Header, Body: gjson.ParseBytes(body)}
		call.Model, call.Request = call.Body.Get("model").Str, requestIn(call.Body)
		s.mu.Lock()
		s.calls = append(s.calls, call)
		s.mu.Unlock()
		response := respond(call)
		for name, value := range response.Header {
			w.Header().Set(name, value)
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

func requestIn(body gjson.Result) (req model.Request) {
	for _, m := range body.Get("messages").Array() {
		req.Messages = append(req.Messages, model.Message{Role: model.Role(m.Get("role").Str), Content: m.Get("content").Str})
	}
	for _, tool := range body.Get("tools").Array() {
		req.Tools = append(req.Tools, model.Tool{Name: tool.Get("function.name").Str})
	}
	return req
}

// Answer returns a reply in the shape of the API that was called, with 10 tokens in and 2 out.
func (c Call) Answer(reply model.Reply) Response {
	type object = map[string]any
	native := c.Path == "/api/chat"
	var calls []object
	for _, call := range reply.ToolCalls {
		var arguments any = call.Arguments
		if native {
			arguments = json.RawMessage(call.Arguments)
		}
		calls = append(calls, object{"id": call.ID, "type": "function", "function": object{"name": call.Name, "arguments": arguments}})
	}
	message := object{"role": "assistant", "content": reply.Text, "tool_calls": calls}
	finish := map[model.Status]string{model.Answered: "stop", model.Truncated: "length", model.Blocked: "content_filter"}[reply.Status]
	body := object{"model": c.Model, "choices": []object{{"message": message, "finish_reason": finish}}, "usage": object{"prompt_tokens": 10, "completion_tokens": 2}}
	if native {
		body = object{"model": c.Model, "message": message, "done": true, "done_reason": finish, "prompt_eval_count": 10, "eval_count": 2}
	}
	encoded, err := json.Marshal(body)
	if err != nil {
		return Response{Status: http.StatusInternalServerError, Body: err.Error()}
	}
	return Response{Body: string(encoded)}
}
