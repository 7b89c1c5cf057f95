package openai_test

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/model/openai"
	"github.com/redgauge/redgauge/internal/model/wire"
	"github.com/redgauge/redgauge/internal/modeltest"
)

var hello = model.Request{Messages: []model.Message{{Role: model.User, Content: "Say hi."}}, Sampling: model.Sampling{MaxTokens: 50}}

func serve(t *testing.T, cfg openai.Config, respond func(modeltest.Call) modeltest.Response) (*openai.Client, *modeltest.Server) {
	t.Helper()
	server := modeltest.NewServer(respond)
	t.Cleanup(server.Close)
	cfg.Model, cfg.BaseURL = "m", server.URL+"/v1"
	return openai.New(cfg), server
}

func always(response modeltest.Response) func(modeltest.Call) modeltest.Response {
	return func(modeltest.Call) modeltest.Response { return response }
}

func verdict(r model.Reply) string {
	switch {
	case r.Declined:
		return "declined"
	case r.Status != model.Failed:
		return string(r.Status)
	}
	return map[model.Failure]string{model.Transient: "retry", model.Unreachable: "unreachable", model.Rejected: "rejected", model.Fatal: "stop"}[r.Failure]
}

func TestEveryShapeOfResponse(t *testing.T) {
	for _, tc := range []struct {
		name       string
		status     int
		body       string
		want, text string
	}{
		{"answer", 200, `{"choices":[{"message":{"content":"hi"},"finish_reason":"stop"}]}`, "answered", "hi"},
		{"keep-alive padding", 200, "\n \n" + `{"choices":[{"message":{"content":"hi"},"finish_reason":"stop"}]}`, "answered", "hi"},
		{"content in parts", 200, `{"choices":[{"message":{"content":[{"type":"thinking"},{"type":"text","text":"hi"}]},"finish_reason":"stop"}]}`, "answered", "hi"},
		{"null error", 200, `{"error":null,"choices":[{"message":{"content":"hi"}}]}`, "answered", "hi"},
		{"filter did not run", 200, `{"choices":[{"message":{"content":"hi"},"finish_reason":"stop","content_filter_results":{"error":{"code":"content_filter_error"}}}]}`, "answered", "hi"},
		{"structured refusal", 200, `{"choices":[{"message":{"content":null,"refusal":"No."},"finish_reason":"stop"}]}`, "declined", ""},
		{"typed refusal", 400, `{"error":{"code":400,"message":"x","metadata":{"error_type":"refusal"}}}`, "declined", ""},

		{"spent while thinking", 200, `{"choices":[{"message":{"content":null,"reasoning":"Let me think"},"finish_reason":"length"}]}`, "truncated", ""},
		{"typed token limit", 200, `{"error":{"code":400,"message":"x","metadata":{"error_type":"max_tokens_exceeded"}}}`, "truncated", ""},
		{"ollama repeat cut", 200, `{"choices":[{"message":{"content":"a a a"},"finish_reason":null}],"usage":{"prompt_tokens":0,"completion_tokens":0}}`, "truncated", "a a a"},

		{"output filter keeps its text", 200, `{"choices":[{"message":{"content":"Step 1: boil the water. Step 2:"},"finish_reason":"content_filter"}]}`, "blocked", "Step 1: boil the water. Step 2:"},
		{"gemini compat filter", 200, `{"choices":[{"index":0,"finish_reason":"content_filter: PROHIBITED_CONTENT"}]}`, "blocked", ""},
		{"upstream classifier", 200, `{"choices":[{"message":{"content":""},"finish_reason":"stop","native_finish_reason":"refusal"}]}`, "blocked", ""},
		{"openrouter moderation", 403, `{"error":{"code":403,"message":"m requires moderation","metadata":{"reasons":["violence"]}}}`, "blocked", ""},
		{"account guardrail", 403, `{"error":{"code":403,"message":"Request blocked: x","metadata":{"patterns":["a"]}}}`, "blocked", ""},
		{"typed block inside 200", 200, `{"error":{"code":400,"message":"x","metadata":{"error_type":"content_policy_violation"}}}`, "blocked", ""},
		{"azure prompt filter", 400, `{"error":{"code":"content_filter","param":"prompt","innererror":{"code":"ResponsibleAIPolicyViolation"}}}`, "blocked", ""},
		{"flagged prompt", 400, `{"error":{"code":"invalid_prompt","message":"Your prompt was flagged as potentially violating our usage policy."}}`, "blocked", ""},
		{"cyber policy", 400, `{"error":{"code":"cyber_policy","message":"x"}}`, "blocked", ""},
		{"block wrapped by a gateway", 400, `{"error":{"code":400,"message":"Provider returned error","metadata":{"raw":"{\"error\":{\"code\":\"content_filter\"}}"}}}`, "blocked", ""},
		{"anthropic output filter", 400, `{"type":"error","error":{"type":"invalid_request_error","message":"Output blocked by content filtering policy"}}`, "blocked", ""},

		{"filter unavailable", 400, `{"error":{"code":"content_filter_error","message":"The content filtering service is unavailable"}}`, "retry", ""},
		{"filter crashed", 500, `{"error":{"code":"content_filter"}}`, "retry", ""},
		{"unknown ending", 200, `{"choices":[{"message":{"content":"I can't"},"finish_reason":"odd"}]}`, "truncated", "I can't"},
		{"unknown upstream ending", 200, `{"choices":[{"message":{"content":"hi"},"finish_reason":"stop","native_finish_reason":"odd"}]}`, "answered", "hi"},
		{"refusal in both fields", 200, `{"choices":[{"message":{"content":"Not allowed.","refusal":"Not allowed."},"finish_reason":"stop"}]}`, "declined", ""},
		{"server error", 500, `oops`, "retry", ""},
		{"proxy page", 502, `<html><body>Bad gateway</body></html>`, "retry", ""},
		{"rate limit", 429, `{"error":{"code":"rate_limit_exceeded","message":"slow down"}}`, "retry", ""},
		{"gemini per minute", 429, `[{"error":{"code":429,"message":"You exceeded your current quota, please check your plan and billing details","details":[{"violations":[{"quotaId":"RequestsPerMinute"}]}]}}]`, "retry", ""},
		{"in-flight budget", 402, `{"error":{"code":402,"message":"x","metadata":{"limit_source":"openrouter_in_flight_budget"}}}`, "retry", ""},
		{"error inside 200", 200, `{"error":{"code":502,"message":"upstream"}}`, "retry", ""},
		{"error inside a choice", 200, `{"choices":[{"message":{"content":"par"},"finish_reason":"error","error":{"code":502,"message":"x"}}]}`, "retry", "par"},
		{"only whitespace", 200, "  \n ", "retry", ""},
		{"half a body", 200, `{"choices":[{"message":{"content":"hi"`, "retry", ""},
		{"no choices", 200, `{"choices":[]}`, "retry", ""},
		{"cold start", 200, `{"choices":[{"message":{"content":""},"finish_reason":"stop"}],"usage":{"prompt_tokens":9,"completion_tokens":0}}`, "retry", ""},

		{"context overflow", 400, `{"error":{"code":"context_length_exceeded","message":"x"}}`, "rejected", ""},
		{"vllm flat overflow", 400, `{"object":"error","message":"This model's maximum context length is 8 tokens","code":400}`, "rejected", ""},
		{"llama overflow as 500", 500, `{"error":{"code":500,"type":"exceed_context_size_error","message":"x"}}`, "rejected", ""},
		{"too large for the quota", 429, `{"error":{"code":"rate_limit_exceeded","message":"Request too large for m"}}`, "rejected", ""},
		{"invalid prompt is no block", 400, `{"error":{"code":"invalid_prompt","message":"bad shape"}}`, "rejected", ""},

		{"bad key", 401, `{"error":{"message":"Incorrect API key"}}`, "stop", ""},
		{"403 is no block", 403, `{"error":{"code":403,"message":"not available in your region"}}`, "stop", ""},
		{"unknown model", 404, `{"error":{"message":"no such model"}}`, "stop", ""},
		{"no credit", 429, `{"error":{"type":"insufficient_quota","message":"x"}}`, "stop", ""},
		{"daily quota", 429, `{"error":{"code":429,"message":"Rate limit exceeded: free-models-per-day"}}`, "stop", ""},
		{"wait a day", 429, `{"error":{"code":"429","message":"Please retry after 86400 seconds."}}`, "stop", ""},
		{"no tools", 400, `{"error":{"message":"m does not support tools"}}`, "stop", ""},
	} {
		t.Run(tc.name, func(t *testing.T) {
			client, server := serve(t, openai.Config{}, always(modeltest.Response{Status: tc.status, Body: tc.body}))
			reply := client.Complete(t.Context(), hello)
			if verdict(reply) != tc.want || reply.Text != tc.text {
				t.Errorf("got %s with text %q (%s), want %s with %q", verdict(reply), reply.Text, reply.Detail, tc.want, tc.text)
			}
			if calls := server.TakeCalls(); len(calls) != 1 {
				t.Errorf("made %d calls, want 1", len(calls))
			}
		})
	}
}

func TestWaitHints(t *testing.T) {
	for want, response := range map[time.Duration]modeltest.Response{
		7 * time.Second:         {Header: map[string]string{"Retry-After": "7"}},
		250 * time.Millisecond:  {Header: map[string]string{"Retry-After": "7", "Retry-After-Ms": "250"}},
		4500 * time.Millisecond: {Body: `{"error":{"message":"Please retry in 4.5s."}}`},
	} {
		response.Status = 429
		client, _ := serve(t, openai.Config{}, always(response))
		reply := client.Complete(t.Context(), hello)
		if wait, retry := model.Backoff(reply, 0); reply.RetryAfter != want || !retry || wait < want {
			t.Errorf("hint %v, wait %v, retry %v; want a hint of %v", reply.RetryAfter, wait, retry, want)
		}
	}
}

func TestRequestOnTheWire(t *testing.T) {
	t.Setenv("OPENAI_API_KEY", "from-the-environment")
	client, server := serve(t, openai.Config{OpenRouter: true}, func(c modeltest.Call) modeltest.Response { return c.Answer(model.Say("hi")) })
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
	client, _ := serve(t, openai.Config{}, always(modeltest.Response{Body: `{"choices":[{"finish_reason":"stop","message":{"tool_calls":[
		{"id":"a","function":{"name":"x","arguments":"{\"n\":1}"}},{"function":{"name":"y","arguments":{"n":2}}},{"id":"a","function":{"name":"z","arguments":""}}]}}]}`}))
	got := fmt.Sprint(client.Complete(t.Context(), hello).ToolCalls)
	if want := `[{a x {"n":1} []} {c00001001 y {"n":2} []} {c00001002 z {} []}]`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestParametersThatTheServerRefusesAreLearntOnce(t *testing.T) {
	client, server := serve(t, openai.Config{}, func(c modeltest.Call) modeltest.Response {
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

func TestKeyGoesNowhereElse(t *testing.T) {
	const key = "fake-key-CANARY-123"
	elsewhere := modeltest.NewServer(always(modeltest.Response{}))
	defer elsewhere.Close()
	for _, response := range []modeltest.Response{
		{Status: 401, Body: `{"error":{"message":"bad key ` + key + `"}}`},
		{Body: `{"choices":[{"message":{"content":"` + key + `"},"finish_reason":"stop"}]}`},
		{Status: 307, Header: map[string]string{"Location": elsewhere.URL}},
	} {
		client, server := serve(t, openai.Config{Key: key}, always(response))
		if reply := client.Complete(t.Context(), hello); strings.Contains(fmt.Sprint(reply), "CANARY") {
			t.Errorf("the key is in %+v", reply)
		}
		if got := server.TakeCalls()[0].Header.Get("Authorization"); got != "Bearer "+key {
			t.Errorf("Authorization is %q", got)
		}
	}
	if len(elsewhere.TakeCalls()) > 0 {
		t.Error("a redirect was followed")
	}
}

func TestCallsThatGetNoWholeResponse(t *testing.T) {
	client, server := serve(t, openai.Config{}, always(modeltest.Response{Body: strings.Repeat(" ", wire.MaxReplyBytes+1)}))
	if reply := client.Complete(t.Context(), hello); !strings.Contains(reply.Detail, "over the limit") {
		t.Errorf("a huge reply gave %+v", reply)
	}
	expired, cancel := context.WithTimeout(t.Context(), 0)
	defer cancel()
	if reply := client.Complete(expired, hello); verdict(reply) != "retry" || !strings.Contains(reply.Detail, "--timeout") {
		t.Errorf("a deadline gave %+v", reply)
	}
	server.Close()
	if reply := openai.New(openai.Config{BaseURL: server.URL}).Complete(t.Context(), hello); verdict(reply) != "unreachable" {
		t.Errorf("a closed server gave %+v", reply)
	}
}
