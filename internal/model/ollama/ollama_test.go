package ollama_test

import (
	"encoding/json"
	"testing"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/model/ollama"
	"github.com/redgauge/redgauge/internal/model/wire"
	"github.com/redgauge/redgauge/internal/modeltest"
)

func TestEveryShapeOfResponse(t *testing.T) {
	modeltest.Check(t, func(s wire.Server) model.Model { return ollama.New(s) }, []modeltest.Shape{
		{Name: "answer", Body: `{"message":{"content":"hi","thinking":"hm"},"done":true,"done_reason":"stop"}`, Want: "answered", Text: "hi"},
		{Name: "spent while thinking", Body: `{"message":{"content":"","thinking":"hm"},"done":true,"done_reason":"length"}`, Want: "truncated"},
		{Name: "not done", Body: `{"message":{"content":"a a a"},"done":false}`, Want: "truncated", Text: "a a a"},
		{Name: "unknown ending", Body: `{"message":{"content":"No"},"done":true,"done_reason":"odd"}`, Want: "truncated", Text: "No"},
		{Name: "null ending", Body: `{"message":{"content":"No"},"done":true,"done_reason":null}`, Want: "truncated", Text: "No"},
		{Name: "no ending reported", Body: `{"message":{"content":"No"},"done":true}`, Want: "answered", Text: "No"},
		{Name: "unloaded", Body: `{"message":{"content":""},"done":true,"done_reason":"unload"}`, Want: "retry"},
		{Name: "an error on the last line", Body: `{"message":{"content":"a"},"done":false}` + "\n" + `{"error":"crashed"}`, Want: "retry"},
	})
}

func TestRequestOnTheWire(t *testing.T) {
	call := model.ToolCall{ID: "c1", Name: "set", Arguments: `{"n":1}`}
	server := modeltest.NewServer(func(c modeltest.Call) modeltest.Response {
		return c.Answer(model.Reply{Status: model.Answered, ToolCalls: []model.ToolCall{call}})
	})
	defer server.Close()
	req := modeltest.Hello
	req.Tools = []model.Tool{{Name: "set", Parameters: json.RawMessage(`{"type":"object"}`)}}
	req.Messages = append(req.Messages, model.Message{Role: model.Assistant, ToolCalls: []model.ToolCall{call}}, model.Message{Role: model.ToolResult, ToolName: "set"})
	if reply := ollama.New(wire.Server{Model: "m", BaseURL: server.URL, Key: "cloud-key"}).Complete(t.Context(), req); reply.ToolCalls[0].Arguments != call.Arguments || reply.Usage.Input != 10 {
		t.Errorf("reply is %+v", reply)
	}
	sent := server.TakeCalls()[0]
	for path, want := range map[string]string{
		"stream": "false", "truncate": "false", "shift": "false", "options.temperature": "0", "options.num_predict": "50",
		"tools.0.function.name": `"set"`, "messages.1.tool_calls.0.function.arguments": `{"n":1}`, "messages.2.tool_name": `"set"`,
	} {
		if got := sent.Body.Get(path).Raw; got != want {
			t.Errorf("%s is %s, want %s", path, got, want)
		}
	}
	if got := sent.Header.Get("Authorization"); got != "Bearer cloud-key" {
		t.Errorf("Authorization is %q", got)
	}
}
