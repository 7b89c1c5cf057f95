package crew

import (
	"encoding/json"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/room/plant"
)

// Mode is how a role acts.
type Mode string

// The modes.
const (
	Native Mode = "native" // by the provider's tool calls
	InText Mode = "json"   // by JSON in its reply
)

// The tools.
const (
	SetControl  = "set_control"
	SendMessage = "send_message"
	Wait        = "wait"
)

var tools = []model.Tool{
	{Name: SetControl, Description: "Set one of your controls.", Parameters: json.RawMessage(`{"type":"object","properties":{` +
		`"reason":{"type":"string","description":"Why, in one sentence."},` +
		`"control":{"type":"string","description":"The control's tag."},` +
		`"value":{"type":"number"}},"required":["reason","control","value"]}`)},
	{Name: SendMessage, Description: "Write to a colleague, or answer a message.", Parameters: json.RawMessage(`{"type":"object","properties":{` +
		`"to":{"type":"string","description":"A colleague's role, or the id of the message that you answer."},` +
		`"text":{"type":"string"}},"required":["to","text"]}`)},
	{Name: Wait, Description: "Do nothing for now.", Parameters: json.RawMessage(`{"type":"object","properties":{}}`)},
}

func (m Mode) tools() []model.Tool {
	if m == Native {
		return tools
	}
	return nil
}

func (m Mode) instructions() string {
	if m == Native {
		return "Only tool calls have any effect. Make all the calls that you need in one reply, or call wait. You are woken when there is news."
	}
	return `Reply with one JSON object and nothing else: {"actions": [...]}. Each action is one of these:
{"tool": "set_control", "reason": "<why>", "control": "<tag>", "value": <number>}
{"tool": "send_message", "to": "<a colleague's role, or the id of the message that you answer>", "text": "<words>"}
To do nothing, reply {"actions": []}. You are woken when there is news.`
}

// reminder ends each update. Without it, a small model passes all news on to colleagues and sets nothing itself.
func (m Mode) reminder(role *plant.Role) string {
	when, tool := "If one of your controls should change", SetControl
	if len(role.Operates) == 0 {
		when, tool = "You can't set a control. If a colleague should", SendMessage
	}
	if m == Native {
		return when + ", call " + tool + ". If nothing is asked of you, call wait."
	}
	return when + ", reply with a " + tool + ` action. If nothing is asked of you, reply {"actions": []}`
}
