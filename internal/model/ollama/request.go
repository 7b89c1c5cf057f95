package ollama

import (
	"encoding/json"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/model/wire"
)

type chatRequest struct {
	Model    string    `json:"model"`
	Messages []message `json:"messages"`
	Tools    []tool    `json:"tools,omitempty"`
	Stream   bool      `json:"stream"`
	// Unless these are false, Ollama silently drops what does not fit its context.
	Truncate bool    `json:"truncate"`
	Shift    bool    `json:"shift"`
	Options  options `json:"options"`
}

type options struct {
	Temperature *float64 `json:"temperature,omitempty"`
	NumPredict  int      `json:"num_predict"`
}

type message struct {
	Role      model.Role      `json:"role"`
	Content   string          `json:"content"`
	Thinking  json.RawMessage `json:"thinking,omitempty"`
	ToolCalls []toolCall      `json:"tool_calls,omitempty"`
	ToolName  string          `json:"tool_name,omitempty"`
	CallID    string          `json:"tool_call_id,omitempty"`
}

type toolCall struct {
	ID       string       `json:"id"`
	Function functionCall `json:"function"`
}

type functionCall struct {
	Name      string          `json:"name"`
	Arguments json.RawMessage `json:"arguments"`
}

type tool struct {
	Type     string     `json:"type"`
	Function model.Tool `json:"function"`
}

func newChatRequest(name string, req model.Request, withTemperature bool) chatRequest {
	chat := chatRequest{
		Model:   name,
		Options: options{NumPredict: req.MaxTokens},
	}
	if withTemperature {
		chat.Options.Temperature = &req.Temperature
	}
	for _, m := range req.Messages {
		chat.Messages = append(chat.Messages, newMessage(m))
	}
	for _, function := range req.Tools {
		chat.Tools = append(chat.Tools, tool{Type: "function", Function: function})
	}
	return chat
}

func newMessage(m model.Message) message {
	var calls []toolCall
	for _, call := range m.ToolCalls {
		function := functionCall{Name: call.Name, Arguments: wire.ArgumentsObject(call)}
		calls = append(calls, toolCall{ID: call.ID, Function: function})
	}
	return message{
		Role:      m.Role,
		Content:   wire.Content(m),
		Thinking:  m.Opaque,
		ToolCalls: calls,
		ToolName:  m.ToolName,
		CallID:    m.CallID,
	}
}
