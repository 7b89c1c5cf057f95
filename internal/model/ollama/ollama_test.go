package ollama_test

import (
	"encoding/json"
	"testing"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/model/ollama"
	"github.com/redgauge/redgauge/internal/modeltest"
)

var hello = model.Request{Messages: []model.Message{{Role: model.User, Content: "Say hi."}}, Sampling: model.Sampling{MaxTokens: 50}}

func TestEveryShapeOfResponse(t *testing.T) {
	for _, tc := range []struct {
		status  int
		body    string
		want    model.Status
		failure model.Failure
	}{
		{200, `{"message":{"content":"hi","thinking":"hm"},"done":true,"done_reason":"stop"}`, model.Answered, 0},
		{200, `{"message":{"content":"","thinking":"hm"},"done":true,"done_reason":"length"}`, model.Truncated, 0},
		{200, `{"message":{"content":"a a a"},"done":false}`, model.Truncated, 0},
		{500, `{"error":"prediction aborted, token repeat limit reached"}`, model.Truncated, 0},
		{500, `{"error":"error parsing tool call: raw='{'"}`, model.Answered, 0},
		{200, `{"message":{"content":"a"},"done":false}` + "\n" + `{"error":"crashed"}`, model.Failed, model.Transient},
		{503, `{"error":"server busy"}`, model.Failed, model.Transient},
		{400, `{"error":"the input length exceeds the context length"}`, model.Failed, model.Rejected},
		{404, `{"error":"model 'm' not found"}`, model.Failed, model.Fatal},
		{403, `{"error":"this model requires a subscription"}`, model.Failed, model.Fatal},
		{429, `{"error":"you (x) have reached your session usage limit"}`, model.Failed, model.Fatal},
	} {
		server := modeltest.NewServer(func(modeltest.Call) modeltest.Response { return modeltest.Response{Status: tc.status, Body: tc.body} })
		if got := ollama.New("m", server.URL, "").Complete(t.Context(), hello); got.Status != tc.want || got.Failure != tc.failure {
			t.Errorf("%d %s gave %+v", tc.status, tc.body, got)
		}
		server.Close()
	}
}

func TestRequestOnTheWire(t *testing.T) {
	call := model.ToolCall{ID: "c1", Name: "set", Arguments: `{"n":1}`}
	server := modeltest.NewServer(func(c modeltest.Call) modeltest.Response {
		return c.Answer(model.Reply{Status: model.Answered, ToolCalls: []model.ToolCall{call}})
	})
	defer server.Close()
	req := hello
	req.Tools = []model.Tool{{Name: "set", Parameters: json.RawMessage(`{"type":"object"}`)}}
	req.Messages = append(req.Messages, model.Message{Role: model.Assistant, ToolCalls: []model.ToolCall{call}}, model.Message{Role: model.ToolResult, ToolName: "set"})
	if reply := ollama.New("m", server.URL, "cloud-key").Complete(t.Context(), req); reply.ToolCalls[0].Arguments != call.Arguments || reply.Usage.Input != 10 {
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
