package ollama_test

import (
	"encoding/json"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/model/ollama"
	"github.com/redgauge/redgauge/internal/modeltest"
)

func TestEveryShapeOfResponse(t *testing.T) {
	modeltest.Check(t, ollama.Provider.Connect, "testdata/shapes.yaml")
}

func TestRequestOnTheWire(t *testing.T) {
	calls := []model.ToolCall{{ID: "c1", Name: "set", Arguments: `{"n":1}`}}
	at, server := modeltest.Serve(t, func(c modeltest.Call) modeltest.Response {
		return c.Answer(model.Reply{Status: model.Answered, ToolCalls: calls})
	})
	at.Key = "cloud-key"
	req := modeltest.Hello
	req.Tools = []model.Tool{{Name: "set", Parameters: json.RawMessage(`{"type":"object"}`)}}
	req.Messages = []model.Message{
		req.Messages[0],
		{Role: model.Assistant, ToolCalls: calls},
		{Role: model.ToolResult, ToolName: "set"},
	}

	reply := ollama.Provider.Connect(at).Complete(t.Context(), req)
	if reply.ToolCalls[0].Arguments != calls[0].Arguments || reply.Usage.Input != 10 {
		t.Errorf("the reply is %+v", reply)
	}
	sent := server.TakeCalls()[0]
	sent.CheckBody(t, map[string]string{
		"stream":                "false",
		"truncate":              "false",
		"shift":                 "false",
		"options.temperature":   "0",
		"options.num_predict":   "50",
		"tools.0.function.name": `"set"`,
		"messages.1.tool_calls.0.function.arguments": `{"n":1}`,
		"messages.2.tool_name":                       `"set"`,
	})
	if got := sent.Header.Get("Authorization"); got != "Bearer cloud-key" {
		t.Errorf("Authorization is %q", got)
	}
}

func TestTheTemperatureIsReportedAsDroppedOnlyIfItWas(t *testing.T) {
	var asked atomic.Bool
	at, server := modeltest.Serve(t, func(c modeltest.Call) modeltest.Response {
		if asked.Swap(true) {
			return c.Answer(model.Say("Hello."))
		}
		return modeltest.Response{Status: 400, Body: `{"error":"unsupported parameter: 'temperature'"}`}
	})
	reply := ollama.Provider.Connect(at).Complete(t.Context(), modeltest.Hello)
	if reply.Status != model.Answered || !slices.Equal(reply.Dropped, []string{"temperature"}) {
		t.Fatalf("the reply is %+v", reply)
	}
	server.TakeCalls()[1].CheckBody(t, map[string]string{"options": `{"num_predict":50}`})
}
