package wire

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/redgauge/redgauge/internal/model"
)

// ToolCalls reads the tool calls of a reply to req. Servers give arguments as a
// string, an object or nothing, and some give no id, or one id twice.
func ToolCalls(list gjson.Result, req model.Request) []model.ToolCall {
	var calls []model.ToolCall
	for _, call := range list.Array() {
		calls = AddToolCall(calls, req, model.ToolCall{
			ID: call.Get("id").String(), Name: call.Get("function.name").Str, Arguments: call.Get("function.arguments").String(), Opaque: Raw(call.Get("extra_content")),
		})
	}
	return calls
}

// AddToolCall appends a call of a reply to req, with an id of its own and arguments that are never empty.
func AddToolCall(calls []model.ToolCall, req model.Request, call model.ToolCall) []model.ToolCall {
	if call.ID == "" || slices.ContainsFunc(calls, func(c model.ToolCall) bool { return c.ID == call.ID }) {
		// Some templates demand nine letters and digits.
		call.ID = fmt.Sprintf("c%05d%03d", len(req.Messages), len(calls))
	}
	call.Arguments = cmp.Or(call.Arguments, "{}")
	return append(calls, call)
}

// Silence stands for an empty message, where a provider refuses one.
const Silence = "(nothing)"

// Content returns a message's text to send. Servers refuse a turn of the model's that holds nothing.
func Content(m model.Message) string {
	if m.Role == model.Assistant && len(m.ToolCalls) == 0 && strings.TrimSpace(m.Content) == "" {
		return Silence
	}
	return m.Content
}

// ArgumentsObject returns a call's arguments to send back. Servers refuse a
// conversation that holds broken ones, so those are wrapped in an object.
func ArgumentsObject(call model.ToolCall) json.RawMessage {
	if model.ValidJSON(call.Arguments) && gjson.Parse(call.Arguments).IsObject() {
		return json.RawMessage(call.Arguments)
	}
	wrapped, _ := json.Marshal(map[string]string{"invalid_arguments": call.Arguments}) // strings always encode
	return wrapped
}

// Raw returns a value as it came, or nil if it is absent or null.
func Raw(value gjson.Result) json.RawMessage {
	if value.Type == gjson.Null {
		return nil
	}
	return json.RawMessage(value.Raw)
}

// Usage reads two token counts, or returns nil if the provider gave neither.
func Usage(input, output gjson.Result) *model.Usage {
	if input.Type == gjson.Null && output.Type == gjson.Null {
		return nil
	}
	return &model.Usage{Input: int(input.Int()), Output: int(output.Int())}
}
