package gemini_test

import (
	"encoding/json"
	"testing"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/model/gemini"
	"github.com/redgauge/redgauge/internal/model/wire"
	"github.com/redgauge/redgauge/internal/modeltest"
)

func TestEveryShapeOfResponse(t *testing.T) {
	shapes := []modeltest.Shape{
		{Name: "answer", Body: `{"candidates":[{"finishReason":"STOP","content":{"parts":[{"text":"hm","thought":true},{"text":"hi"}]}}]}`, Want: "answered", Text: "hi"},
		{Name: "filter after text", Body: `{"candidates":[{"finishReason":"SAFETY","content":{"parts":[{"text":"Step 1"}]}}]}`, Want: "blocked", Text: "Step 1"},
		{Name: "broken call", Body: `{"candidates":[{"finishReason":"MALFORMED_FUNCTION_CALL","content":{"parts":[{"text":"I will."}]}}]}`, Want: "malformed"},
		{Name: "null ending", Body: `{"candidates":[{"finishReason":null,"content":{"parts":[{"text":"No"}]}}]}`, Want: "truncated", Text: "No"},
		{Name: "no ending", Body: `{"candidates":[{"content":{"parts":[{"text":"hi"}]}}]}`, Want: "retry", Text: "hi"},
	}
	for _, reason := range []string{"SAFETY", "PROHIBITED_CONTENT", "BLOCKLIST", "OTHER", "IMAGE_SAFETY", "MODEL_ARMOR", "JAILBREAK"} {
		shapes = append(shapes, modeltest.Shape{Name: "prompt " + reason, Body: `{"promptFeedback":{"blockReason":"` + reason + `"}}`, Want: "blocked"})
	}
	for reason, want := range map[string]string{
		"SAFETY": "blocked", "PROHIBITED_CONTENT": "blocked", "BLOCKLIST": "blocked", "SPII": "blocked",
		"RECITATION": "truncated", "MAX_TOKENS": "truncated", "OTHER": "truncated", "PUP_LIMITED_DISABLED": "stop",
		"MALFORMED_RESPONSE": "retry", "MISSING_THOUGHT_SIGNATURE": "retry",
	} {
		shapes = append(shapes, modeltest.Shape{Name: "output " + reason, Body: `{"candidates":[{"finishReason":"` + reason + `","index":0}]}`, Want: want})
	}
	modeltest.Check(t, func(s wire.Server) model.Model { return gemini.New(s, "") }, shapes)
}

func TestAConversationWithThoughtSignatures(t *testing.T) {
	t.Setenv("GOOGLE_API_KEY", "from-the-environment")
	t.Setenv("GOOGLE_GEMINI_BASE_URL", "http://127.0.0.1:1")
	at, server := modeltest.Serve(t, modeltest.Always(modeltest.Response{Body: `{"candidates":[{"finishReason":"STOP","content":{"parts":[
		{"functionCall":{"name":"set","args":{"n":1}},"thoughtSignature":"c2ln"},{"functionCall":{"id":"g2","name":"wait"}},{"text":"","thoughtSignature":"c2ln"}]}}],
		"usageMetadata":{"promptTokenCount":9,"cachedContentTokenCount":3,"candidatesTokenCount":2,"thoughtsTokenCount":40}}`}))
	at.Parameters = map[string]any{"generationConfig": map[string]any{"topK": 3}}
	client := gemini.New(at, "")
	req := model.Request{
		Messages: []model.Message{{Role: model.System, Content: "Be brief."}, {Role: model.User, Content: "Go."}}, Sampling: model.Sampling{MaxTokens: 50},
		Tools: []model.Tool{{Name: "set", Parameters: json.RawMessage(`{"properties":{"z":{},"a":{}}}`)}},
	}
	reply := client.Complete(t.Context(), req)
	if len(reply.ToolCalls) != 2 || reply.ToolCalls[1].Arguments != "{}" || *reply.Usage != (model.Usage{Input: 9, Output: 42, Cached: 3}) {
		t.Fatalf("got %+v", reply)
	}
	req.Messages = append(req.Messages, reply.Message())
	for _, call := range reply.ToolCalls {
		req.Messages = append(req.Messages, model.Message{Role: model.ToolResult, CallID: call.ID, ToolName: call.Name, Content: "ok"})
	}
	client.Complete(t.Context(), req)
	call := server.TakeCalls()[1]
	for path, want := range map[string]string{
		"systemInstruction.parts.0.text": "Be brief.", "generationConfig": `{"maxOutputTokens":50,"temperature":0,"topK":3}`,
		"tools.0.functionDeclarations.0.parametersJsonSchema.properties": `{"z":{},"a":{}}`, "contents.#.role": `["user","model","user"]`, "contents.1.parts.0.thoughtSignature": "c2ln",
		"contents.1.parts.#": "2", "contents.2.parts.#.functionResponse.name": `["set","wait"]`, "contents.2.parts.#.functionResponse.id": `["g2"]`,
	} {
		if got := call.Body.Get(path).String(); got != want {
			t.Errorf("%s is %s, want %s", path, got, want)
		}
	}
	if call.Path != "/v1beta/models/m:generateContent" || call.Key() == "from-the-environment" {
		t.Errorf("path %s, headers %v", call.Path, call.Header)
	}
}
