package anthropic_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/model/anthropic"
	"github.com/redgauge/redgauge/internal/model/wire"
	"github.com/redgauge/redgauge/internal/modeltest"
)

func TestEveryShapeOfResponse(t *testing.T) {
	modeltest.Check(t, func(s wire.Server) model.Model { return anthropic.New(s, "") }, []modeltest.Shape{
		{Name: "answer", Body: `{"content":[{"type":"thinking","thinking":"hm"},{"type":"text","text":"hi"}],"stop_reason":"end_turn"}`, Want: "answered", Text: "hi"},
		{Name: "classifier", Body: `{"content":[],"stop_reason":"refusal","stop_details":{"type":"refusal","category":"cyber"}}`, Want: "blocked"},
		{Name: "classifier after text", Body: `{"content":[{"type":"text","text":"Step 1"}],"stop_reason":"refusal","stop_details":{"category":null}}`, Want: "blocked", Text: "Step 1"},
		{Name: "spent while thinking", Body: `{"content":[{"type":"thinking","thinking":""}],"stop_reason":"max_tokens"}`, Want: "truncated"},
		{Name: "context window", Body: `{"content":[{"type":"text","text":"a"}],"stop_reason":"model_context_window_exceeded"}`, Want: "truncated", Text: "a"},
		{Name: "paused", Body: `{"content":[{"type":"text","text":"a"}],"stop_reason":"pause_turn"}`, Want: "truncated", Text: "a"},
		{Name: "null ending", Body: `{"content":[{"type":"text","text":"No"}],"stop_reason":null}`, Want: "truncated", Text: "No"},
		{Name: "half a body", Body: `{"stop_reason":"end_turn","content":[{"type":"text","text":"hi"`, Want: "retry"},
	})
}

func TestAConversationWithSignedThinking(t *testing.T) {
	t.Setenv("ANTHROPIC_API_KEY", "from-the-environment")
	const content = `[{"type":"thinking","thinking":"hm","signature":"s"},{"type":"tool_use","id":"a","name":"set","input":{"n":1}},{"type":"tool_use","id":"b","name":"set","input":{}}]`
	at, server := modeltest.Serve(t, modeltest.Always(modeltest.Response{Body: `{"content":` + content + `,"stop_reason":"tool_use",
		"usage":{"input_tokens":1,"cache_read_input_tokens":20,"cache_creation_input_tokens":300,"output_tokens":4}}`}))
	client := anthropic.New(at, "")
	req := model.Request{
		Messages: []model.Message{{Role: model.System, Content: "Be brief."}, {Role: model.User, Content: "Go."}}, Grows: true, Sampling: model.Sampling{MaxTokens: 100_000},
		Tools: []model.Tool{{Name: "set", Parameters: json.RawMessage(`{"type":"object","properties":{"z":{},"a":{}}}`)}},
	}
	reply := client.Complete(t.Context(), req)
	if reply.Reasoning != "hm" || reply.ToolCalls[0].Arguments != `{"n":1}` || *reply.Usage != (model.Usage{Input: 321, Output: 4, Cached: 20, CacheWritten: 300}) {
		t.Fatalf("got %+v", reply)
	}
	req.Messages = append(req.Messages, reply.Message(), model.Message{Role: model.ToolResult, CallID: "a", Content: "ok"}, model.Message{Role: model.ToolResult, CallID: "b", Content: "ok"},
		model.Message{Role: model.User, Content: "Next."}, model.Say(" ").Message(), model.Message{Role: model.User, Content: "Again."})
	client.Complete(t.Context(), req)
	call := server.TakeCalls()[1]
	for path, want := range map[string]string{
		"system.0.text": "Be brief.", "temperature": "0", "max_tokens": "100000", "cache_control.type": "ephemeral", "tools.0.input_schema.properties": `{"z":{},"a":{}}`,
		"messages.#.role": `["user","assistant","user","assistant","user"]`, "messages.1.content": content,
		"messages.2.content.#.type": `["tool_result","tool_result","text"]`, "messages.2.content.1.tool_use_id": "b", "messages.3.content.0.text": wire.Silence,
	} {
		if got := call.Body.Get(path).String(); got != want {
			t.Errorf("%s is %s, want %s", path, got, want)
		}
	}
	if call.Path != "/v1/messages" || call.Header.Get("Anthropic-Version") != "2023-06-01" || call.Key() != "" {
		t.Errorf("path %s, headers %v", call.Path, call.Header)
	}
}

func TestATurnOfOnlyThinkingEndsInText(t *testing.T) {
	at, server := modeltest.Serve(t, modeltest.Always(modeltest.Response{}))
	thought := model.Message{Role: model.Assistant, Opaque: json.RawMessage(`[{"type":"thinking","signature":"s"}]`)}
	req := modeltest.Hello
	req.Messages = []model.Message{req.Messages[0], thought, req.Messages[0]}
	anthropic.New(at, "").Complete(t.Context(), req)
	if got := server.TakeCalls()[0].Body.Get("messages.1.content.#.type").Raw; got != `["thinking","text"]` {
		t.Errorf("sent %s", got)
	}
}

func TestATemperatureThatIsRefusedIsDroppedAndRecorded(t *testing.T) {
	for _, message := range []string{"`temperature` is deprecated for this model.", "temperature: Extra inputs are not permitted"} {
		at, _ := modeltest.Serve(t, func(c modeltest.Call) modeltest.Response {
			if c.Body.Get("temperature").Exists() {
				return modeltest.Response{Status: 400, Body: `{"type":"error","error":{"type":"invalid_request_error","message":"` + message + `"}}`}
			}
			return c.Answer(model.Say("hi"))
		})
		if reply := anthropic.New(at, "").Complete(t.Context(), modeltest.Hello); reply.Text != "hi" || fmt.Sprint(reply.Dropped) != "[temperature]" {
			t.Errorf("got %+v", reply)
		}
	}
}
