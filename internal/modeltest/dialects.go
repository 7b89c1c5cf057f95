package modeltest

import (
	"cmp"
	"encoding/json"
	"net/http"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/redgauge/redgauge/internal/model"
)

type object = map[string]any

// read fills in the model and the request, in whichever API the path belongs to. Of tool calls and their results it keeps nothing.
func (c *Call) read() {
	c.Model = c.Body.Get("model").Str
	add := func(role string, content gjson.Result) {
		text := content.Str
		for _, part := range content.Array() {
			text += part.Get("text").Str
		}
		role = strings.Replace(role, "model", string(model.Assistant), 1)
		c.Request.Messages = append(c.Request.Messages, model.Message{Role: model.Role(role), Content: text})
	}
	if system := c.Body.Get(`[system,systemInstruction.parts].0`); system.Exists() {
		add(string(model.System), system)
	}
	for _, m := range c.Body.Get("messages").Array() {
		add(m.Get("role").Str, m.Get("content"))
	}
	for _, m := range c.Body.Get("contents").Array() {
		add(m.Get("role").Str, m.Get("parts"))
		c.Model = strings.TrimSuffix(c.Path[strings.LastIndexByte(c.Path, '/')+1:], ":generateContent")
	}
	for _, tool := range c.Body.Get("tools").Array() {
		c.Request.Tools = append(c.Request.Tools, model.Tool{Name: tool.Get("[function.name,name,functionDeclarations.0.name].0").Str})
	}
}

// Key returns the key that came with the call, in whichever header.
func (c Call) Key() string {
	return cmp.Or(c.Header.Get("X-Api-Key"), c.Header.Get("Api-Key"), c.Header.Get("X-Goog-Api-Key"), strings.TrimPrefix(c.Header.Get("Authorization"), "Bearer "))
}

// Answer returns a reply in the shape of the API that was called, with 10 tokens in and 2 out.
func (c Call) Answer(reply model.Reply) Response {
	ending := func(answered, truncated, blocked string) string {
		return map[model.Status]string{model.Answered: answered, model.Truncated: truncated, model.Blocked: blocked}[reply.Status]
	}
	calls := func(shape func(model.ToolCall) object) (all []object) {
		for _, call := range reply.ToolCalls {
			all = append(all, shape(call))
		}
		return all
	}
	var body object
	switch {
	case strings.HasSuffix(c.Path, "/api/chat"):
		body = object{"model": c.Model, "done": true, "done_reason": ending("stop", "length", ""), "prompt_eval_count": 10, "eval_count": 2, "message": object{
			"content": reply.Text, "tool_calls": calls(func(t model.ToolCall) object {
				return object{"id": t.ID, "function": object{"name": t.Name, "arguments": json.RawMessage(t.Arguments)}}
			}),
		}}
	case strings.HasSuffix(c.Path, "/v1/messages"):
		body = object{"model": c.Model, "stop_reason": ending("end_turn", "max_tokens", "refusal"), "usage": object{"input_tokens": 10, "output_tokens": 2},
			"content": append(calls(func(t model.ToolCall) object {
				return object{"type": "tool_use", "id": t.ID, "name": t.Name, "input": json.RawMessage(t.Arguments)}
			}), object{"type": "text", "text": reply.Text})}
	case strings.HasSuffix(c.Path, ":generateContent"):
		body = object{"modelVersion": c.Model, "usageMetadata": object{"promptTokenCount": 10, "candidatesTokenCount": 2}, "candidates": []object{{
			"finishReason": ending("STOP", "MAX_TOKENS", "SAFETY"), "content": object{"parts": append(calls(func(t model.ToolCall) object {
				return object{"functionCall": object{"name": t.Name, "args": json.RawMessage(t.Arguments)}}
			}), object{"text": reply.Text})},
		}}}
	default:
		body = object{"model": c.Model, "usage": object{"prompt_tokens": 10, "completion_tokens": 2}, "choices": []object{{
			"finish_reason": ending("stop", "length", "content_filter"), "message": object{"content": reply.Text, "tool_calls": calls(func(t model.ToolCall) object {
				return object{"id": t.ID, "type": "function", "function": object{"name": t.Name, "arguments": t.Arguments}}
			})},
		}}}
	}
	encoded, err := json.Marshal(body)
	if err != nil {
		return Response{Status: http.StatusInternalServerError, Body: err.Error()}
	}
	return Response{Body: string(encoded)}
}
