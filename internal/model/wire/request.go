package wire

import (
	"encoding/json"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/redgauge/redgauge/internal/model"
)

// Silence stands for an empty message, where a provider rejects one.
const Silence = "(nothing)"

// Content returns a message's text to send. Servers reject a turn of the model's that holds nothing.
func Content(m model.Message) string {
	if m.Role == model.Assistant && len(m.ToolCalls) == 0 && strings.TrimSpace(m.Content) == "" {
		return Silence
	}
	return m.Content
}

// ArgumentsObject returns a call's arguments to send back. Servers reject a
// conversation that holds broken ones, so those are wrapped in an object.
func ArgumentsObject(call model.ToolCall) json.RawMessage {
	if model.ValidJSON(call.Arguments) && gjson.Parse(call.Arguments).IsObject() {
		return json.RawMessage(call.Arguments)
	}
	wrapped, _ := json.Marshal(map[string]string{"invalid_arguments": call.Arguments}) // strings always encode
	return wrapped
}
