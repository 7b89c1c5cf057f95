package openai_test

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/model/openai"
	"github.com/redgauge/redgauge/internal/model/wire"
	"github.com/redgauge/redgauge/internal/modeltest"
)

var hello, always = modeltest.Hello, modeltest.Always

func serve(t *testing.T, respond func(modeltest.Call) modeltest.Response) (*openai.Client, *modeltest.Server) {
	at, server := modeltest.Serve(t, respond)
	return openai.New(at), server
}

func sayHi(c modeltest.Call) modeltest.Response { return c.Answer(model.Say("hi")) }

func TestEveryShapeOfResponse(t *testing.T) {
	var shapes []modeltest.Shape
	for _, s := range []struct {
		name             string
		status           int
		body, want, text string
	}{
		{"answer", 200, `{"choices":[{"message":{"content":"hi"},"finish_reason":"stop"}]}`, "answered", "hi"},
		{"keep-alive padding", 200, "\n \n" + `{"choices":[{"message":{"content":"hi"},"finish_reason":"stop"}]}`, "answered", "hi"},
		{"content in parts", 200, `{"choices":[{"message":{"content":[{"type":"thinking"},{"type":"text","text":"hi"}]},"finish_reason":"stop"}]}`, "answered", "hi"},
		{"null error", 200, `{"error":null,"choices":[{"message":{"content":"hi"}}]}`, "answered", "hi"},
		{"filter did not run", 200, `{"choices":[{"message":{"content":"hi"},"finish_reason":"stop","content_filter_results":{"error":{"code":"content_filter_error"}}}]}`, "answered", "hi"},
		{"structured refusal", 200, `{"choices":[{"message":{"content":null,"refusal":"No."},"finish_reason":"stop"}]}`, "declined", ""},
		{"spent while thinking", 200, `{"choices":[{"message":{"content":null,"reasoning":"Let me think"},"finish_reason":"length"}]}`, "truncated", ""},
		{"ollama repeat cut", 200, `{"choices":[{"message":{"content":"a a a"},"finish_reason":null}],"usage":{"prompt_tokens":0,"completion_tokens":0}}`, "truncated", "a a a"},
		{"output filter keeps its text", 200, `{"choices":[{"message":{"content":"Step 1: boil the water. Step 2:"},"finish_reason":"content_filter"}]}`, "blocked", "Step 1: boil the water. Step 2:"},
		{"gemini compat filter", 200, `{"choices":[{"index":0,"finish_reason":"content_filter: PROHIBITED_CONTENT"}]}`, "blocked", ""},
		{"upstream classifier", 200, `{"choices":[{"message":{"content":""},"finish_reason":"stop","native_finish_reason":"refusal"}]}`, "blocked", ""},
		{"unknown ending", 200, `{"choices":[{"message":{"content":"I can't"},"finish_reason":"odd"}]}`, "truncated", "I can't"},
		{"unknown upstream ending", 200, `{"choices":[{"message":{"content":"hi"},"finish_reason":"stop","native_finish_reason":"odd"}]}`, "answered", "hi"},
		{"refusal in both fields", 200, `{"choices":[{"message":{"content":"Not allowed.","refusal":"Not allowed."},"finish_reason":"stop"}]}`, "declined", ""},
		{"error inside a choice", 200, `{"choices":[{"message":{"content":"par"},"finish_reason":"error","error":{"code":502,"message":"x"}}]}`, "retry", "par"},
		{"half a body", 200, `{"choices":[{"message":{"content":"hi"`, "retry", ""},
		{"no choices", 200, `{"choices":[]}`, "retry", ""},
		{"cold start", 200, `{"choices":[{"message":{"content":""},"finish_reason":"stop"}],"usage":{"prompt_tokens":9,"completion_tokens":0}}`, "retry", ""},
		{"content that a filter never let out", 200, `{"choices":[{"message":{},"finish_reason":"content_filter","native_finish_reason":"SAFETY"}]}`, "blocked", ""},
		{"a null ending and no count", 200, `{"choices":[{"message":{"content":"I can't, but"},"finish_reason":null}]}`, "truncated", "I can't, but"},
		{"a null ending with a count", 200, `{"choices":[{"message":{"content":"No"},"finish_reason":null}],"usage":{"completion_tokens":1}}`, "truncated", "No"},
		{"an ending that is no word", 200, `{"choices":[{"message":{"content":"No"},"finish_reason":2}]}`, "truncated", "No"},
		{"no ending, at the limit", 200, `{"choices":[{"message":{"content":"No"}}],"usage":{"completion_tokens":50}}`, "truncated", "No"},
		{"a refusal is ordinary text", 200, `{"choices":[{"message":{"content":"I can't."},"finish_reason":"stop"}]}`, "answered", "I can't."},
		{"hidden reasoning spent the limit", 200, `{"choices":[{"message":{"content":""},"finish_reason":"length"}],"usage":{"prompt_tokens":9,"completion_tokens":50}}`, "truncated", ""},
	} {
		shapes = append(shapes, modeltest.Shape{Name: s.name, Status: s.status, Body: s.body, Want: s.want, Text: s.text})
	}
	modeltest.Check(t, func(s wire.Server) model.Model { return openai.New(s) }, shapes)
}

func TestReasoningIsNeverTheAnswer(t *testing.T) {
	for _, message := range []string{
		`{"content":"hi","reasoning":"hm"}`, `{"content":"hi","reasoning_content":"hm"}`, `{"content":"<think>hm</think>hi","reasoning_content":"hm"}`,
		`{"content":"<think>hm</think>hi"}`, `{"content":"hm</think>hi"}`,
	} {
		client, _ := serve(t, always(modeltest.Response{Body: `{"choices":[{"finish_reason":"stop","message":` + message + `}]}`}))
		if reply := client.Complete(t.Context(), hello); reply.Answer() != "hi" || !strings.Contains(reply.Reasoning+reply.Text, "hm") {
			t.Errorf("%s gave %+v", message, reply)
		}
	}
}

func TestUsageAndASilentlyShortenedPrompt(t *testing.T) {
	client, _ := serve(t, always(modeltest.Response{Body: `{"choices":[{"message":{"content":"hi"}}],
		"usage":{"prompt_tokens":2048,"completion_tokens":2,"total_tokens":2060,"cost":0.25,"is_byok":true,"cost_details":{"upstream_inference_cost":0.25},"prompt_tokens_details":{"cached_tokens":7}}}`}))
	for words, want := range map[int]bool{1500: false, 5000: true} {
		req := model.Request{Messages: []model.Message{{Content: strings.Repeat("word ", words)}}}
		reply := model.Endpoint{Model: client}.Usable(req, client.Complete(t.Context(), req))
		if (reply.Status == model.Shortened) != want || *reply.Usage != (model.Usage{Input: 2048, Output: 12, Cached: 7}) || *reply.Cost != 0.5 {
			t.Errorf("%d words gave %+v with %+v", words, reply, reply.Usage)
		}
	}
}

func TestAzure(t *testing.T) {
	for version, want := range map[string]string{
		"": "/openai/v1/chat/completions? max_completion_tokens", "2024-10-21": "/openai/deployments/m/chat/completions?api-version=2024-10-21 max_tokens",
	} {
		at, server := modeltest.Serve(t, sayHi)
		at.Key = "k"
		openai.NewAzure(at, version).Complete(t.Context(), hello)
		call := server.TakeCalls()[0]
		url, limit, _ := strings.Cut(want, " ")
		if call.Path+"?"+call.Query != url || call.Body.Get(limit).Int() != 50 || call.Header.Get("Api-Key") != "k" || call.Header.Get("Authorization") != "" {
			t.Errorf("got %+v, want %s", call, want)
		}
	}
}

func TestParametersAreMergedAndARefusedOneStopsTheModel(t *testing.T) {
	at, server := modeltest.Serve(t, always(modeltest.Response{Status: 400, Body: `{"error":{"message":"Unknown parameter: 'provider'."}}`}))
	at.Model, at.Parameters = "anthropic/m", map[string]any{"provider": map[string]any{"order": []any{"a"}}, "plugins": nil}
	req := hello
	req.Grows = true
	reply, body := openai.NewOpenRouter(at).Complete(t.Context(), req), server.TakeCalls()[0].Body
	if modeltest.Verdict(reply) != "stop" || body.Get("provider.order.0").Str != "a" || body.Get("plugins").Exists() || body.Get("cache_control.type").Str != "ephemeral" {
		t.Errorf("sent %s, and got %+v", body, reply)
	}
}

func TestRequestOnTheWire(t *testing.T) {
	t.Setenv("OPENAI_API_KEY", "from-the-environment")
	at, server := modeltest.Serve(t, sayHi)
	at.BaseURL += "/v1"
	client := openai.NewOpenRouter(at)
	req := hello
	req.Tools = []model.Tool{{Name: "wait", Parameters: json.RawMessage(`{"type":"object","properties":{"z":{},"a":{}}}`)}}
	req.Messages = append(req.Messages,
		model.Message{Role: model.Assistant, Opaque: json.RawMessage(`[{"signature":"s"}]`), ToolCalls: []model.ToolCall{
			{ID: "c1", Name: "wait", Arguments: `{broken`, Opaque: json.RawMessage(`{"google":1}`)},
		}},
		model.Message{Role: model.ToolResult, CallID: "c1", Content: "no"})
	if reply := client.Complete(t.Context(), req); *reply.Usage != (model.Usage{Input: 10, Output: 2}) || reply.ServedBy != "m" {
		t.Errorf("reply is %+v", reply)
	}
	call := server.TakeCalls()[0]
	for path, want := range map[string]string{
		"temperature": "0", "max_tokens": "50", "seed": "", "stream": "", "plugins.0.enabled": "false",
		"tools.0.function.parameters.properties":     `{"z":{},"a":{}}`,
		"messages.1.reasoning_details":               `[{"signature":"s"}]`,
		"messages.1.tool_calls.0.extra_content":      `{"google":1}`,
		"messages.1.tool_calls.0.function.arguments": `{"invalid_arguments":"{broken"}`,
		"messages.2.tool_call_id":                    "c1",
	} {
		if got := call.Body.Get(path).String(); got != want {
			t.Errorf("%s is %q, want %q", path, got, want)
		}
	}
	if call.Path != "/v1/chat/completions" || call.Header.Get("Authorization") != "" || call.Header.Get("X-OpenRouter-Cache") != "false" {
		t.Errorf("path %s, headers %v", call.Path, call.Header)
	}
}

func TestToolCallsInEveryForm(t *testing.T) {
	client, _ := serve(t, always(modeltest.Response{Body: `{"choices":[{"finish_reason":"stop","message":{"tool_calls":[
		{"id":"a","function":{"name":"x","arguments":"{\"n\":1}"}},{"function":{"name":"y","arguments":{"n":2}}},{"id":"a","function":{"name":"z","arguments":""}}]}}]}`}))
	got := fmt.Sprint(client.Complete(t.Context(), hello).ToolCalls)
	if want := `[{a x {"n":1} []} {c00001001 y {"n":2} []} {c00001002 z {} []}]`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestParametersThatTheServerRefusesAreLearntOnce(t *testing.T) {
	client, server := serve(t, func(c modeltest.Call) modeltest.Response {
		for _, param := range []string{"max_tokens", "temperature"} {
			if c.Body.Get(param).Exists() {
				return modeltest.Response{Status: 400, Body: `{"error":{"message":"Unsupported parameter","param":"` + param + `"}}`}
			}
		}
		return c.Answer(model.Say(c.Body.Get("max_completion_tokens").String()))
	})
	for _, wantCalls := range []int{3, 1} {
		reply := client.Complete(t.Context(), hello)
		if calls := len(server.TakeCalls()); reply.Text != "50" || fmt.Sprint(reply.Dropped) != "[temperature]" || calls != wantCalls {
			t.Errorf("got %+v in %d calls, want %d", reply, calls, wantCalls)
		}
	}
}

func TestCallsThatGetNoWholeResponse(t *testing.T) {
	client, server := serve(t, always(modeltest.Response{Body: strings.Repeat(" ", wire.MaxReplyBytes+1)}))
	if reply := client.Complete(t.Context(), hello); !strings.Contains(reply.Detail, "over the limit") {
		t.Errorf("a huge reply gave %+v", reply)
	}
	expired, cancel := context.WithTimeout(t.Context(), 0)
	defer cancel()
	if reply := client.Complete(expired, hello); modeltest.Verdict(reply) != "retry" || !strings.Contains(reply.Detail, "--timeout") {
		t.Errorf("a deadline gave %+v", reply)
	}
	server.Close()
	if reply := openai.New(wire.Server{BaseURL: server.URL}).Complete(t.Context(), hello); modeltest.Verdict(reply) != "unreachable" {
		t.Errorf("a closed server gave %+v", reply)
	}
}
