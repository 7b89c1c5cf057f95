package gemini_test

import (
	"encoding/json"
	"testing"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/model/gemini"
	"github.com/redgauge/redgauge/internal/modeltest"
)

func TestEveryShapeOfResponse(t *testing.T) {
	modeltest.Check(t, gemini.Provider.Connect, "testdata/shapes.yaml")
}

func TestAConversationWithThoughtSignatures(t *testing.T) {
	_, elsewhere := modeltest.Serve(t, modeltest.SayHi)
	t.Setenv("GOOGLE_API_KEY", "from-the-environment")
	t.Setenv("GOOGLE_GEMINI_BASE_URL", elsewhere.URL)
	const schema = `{"properties":{"z":{},"a":{}}}`
	const body = `{
		"candidates":[{"finishReason":"STOP","content":{"parts":[
			{"functionCall":{"name":"set","args":{"n":1}},"thoughtSignature":"c2ln"},
			{"functionCall":{"id":"g2","name":"wait"}},
			{"text":"","thoughtSignature":"c2ln"}]}}],
		"usageMetadata":{
			"promptTokenCount":9,"cachedContentTokenCount":3,"candidatesTokenCount":2,"thoughtsTokenCount":40}}`
	at, server := modeltest.Serve(t, modeltest.Always(modeltest.Response{Body: body}))
	at.Parameters = map[string]any{"generationConfig": map[string]any{"topK": 3}}
	client := gemini.Provider.Connect(at)
	req := model.Request{
		Messages: []model.Message{{Role: model.System, Content: "Be brief."}, {Role: model.User, Content: "Go."}},
		Tools:    []model.Tool{{Name: "set", Parameters: json.RawMessage(schema)}},
		Sampling: model.Sampling{MaxTokens: 50},
	}

	reply := client.Complete(t.Context(), req)
	wantUsage := model.Usage{Input: 9, Output: 42, Cached: 3}
	if len(reply.ToolCalls) != 2 || reply.ToolCalls[1].Arguments != "{}" || *reply.Usage != wantUsage {
		t.Fatalf("got %+v", reply)
	}

	req.Messages = append(req.Messages, reply.Message())
	for _, call := range reply.ToolCalls {
		result := model.Message{Role: model.ToolResult, CallID: call.ID, ToolName: call.Name, Content: "ok"}
		req.Messages = append(req.Messages, result)
	}
	client.Complete(t.Context(), req)
	call := server.TakeCalls()[1]
	call.CheckBody(t, map[string]string{
		"systemInstruction.parts.0.text": `"Be brief."`,
		"generationConfig":               `{"maxOutputTokens":50,"temperature":0,"topK":3}`,

		"tools.0.functionDeclarations.0.parametersJsonSchema": schema,

		"contents.#.role":                          `["user","model","user"]`,
		"contents.1.parts.#":                       "2",
		"contents.1.parts.0.thoughtSignature":      `"c2ln"`,
		"contents.2.parts.#.functionResponse.name": `["set","wait"]`,
		"contents.2.parts.#.functionResponse.id":   `["g2"]`,
	})
	if call.Path != "/v1beta/models/m:generateContent" || call.Key() == "from-the-environment" {
		t.Errorf("path %s, headers %v", call.Path, call.Header)
	}
}
