package gemini

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"google.golang.org/genai"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/model/wire"
)

func settings(req model.Request, withTemperature bool) *genai.GenerateContentConfig {
	config := &genai.GenerateContentConfig{MaxOutputTokens: int32(req.MaxTokens)}
	if withTemperature {
		config.Temperature = new(float32(req.Temperature))
	}
	if first := req.Messages[0]; first.Role == model.System {
		config.SystemInstruction = genai.NewContentFromText(first.Content, genai.RoleUser)
	}
	return config
}

// tools returns the SDK's own declarations, to be sent as they are.
// It would sort each schema, and models fill in arguments in that order.
func tools(req model.Request) map[string]any {
	if len(req.Tools) == 0 {
		return nil
	}
	var functions []*genai.FunctionDeclaration
	for _, tool := range req.Tools {
		functions = append(functions, &genai.FunctionDeclaration{
			Name:                 tool.Name,
			Description:          tool.Description,
			ParametersJsonSchema: tool.Parameters,
		})
	}
	return map[string]any{"tools": []*genai.Tool{{FunctionDeclarations: functions}}}
}

func conversation(messages []model.Message) ([]*genai.Content, error) {
	var contents []*genai.Content
	// givenIDs holds the ids of calls that are Gemini's own, and not made up by us.
	givenIDs := map[string]bool{}
	for i, m := range messages {
		switch m.Role {
		case model.System:
			// It is among the settings.
		case model.Assistant:
			parts, err := assistantParts(m)
			if err != nil {
				return nil, err
			}
			for _, part := range parts {
				if part.FunctionCall != nil {
					givenIDs[part.FunctionCall.ID] = true
				}
			}
			contents = append(contents, genai.NewContentFromParts(parts, genai.RoleModel))
		case model.ToolResult:
			// The results of a turn's calls go in one message.
			if messages[i-1].Role != model.ToolResult {
				contents = append(contents, &genai.Content{Role: genai.RoleUser})
			}
			last := contents[len(contents)-1]
			last.Parts = append(last.Parts, resultPart(m, givenIDs[m.CallID]))
		default:
			contents = append(contents, genai.NewContentFromText(m.Content, genai.RoleUser))
		}
	}
	return contents, nil
}

func resultPart(m model.Message, withID bool) *genai.Part {
	result := &genai.FunctionResponse{Name: m.ToolName, Response: map[string]any{"output": m.Content}}
	if withID {
		result.ID = m.CallID
	}
	return &genai.Part{FunctionResponse: result}
}

// assistantParts returns a turn of the model's. One with calls or thought signatures goes back as it came.
func assistantParts(m model.Message) ([]*genai.Part, error) {
	var parts []*genai.Part
	if m.Opaque != nil {
		if err := json.Unmarshal(m.Opaque, &parts); err != nil {
			return nil, err
		}
	}
	// The SDK would leave out an empty text, and a part with no data is rejected.
	parts = slices.DeleteFunc(parts, isEmpty)
	if !slices.ContainsFunc(parts, isCallOrAnswer) {
		parts = append(parts, genai.NewPartFromText(cmp.Or(wire.Content(m), wire.Silence)))
	}
	return parts, nil
}

func isEmpty(part *genai.Part) bool {
	return part == nil || part.Text == "" && part.FunctionCall == nil
}

func isCallOrAnswer(part *genai.Part) bool {
	return part.FunctionCall != nil || !part.Thought && strings.TrimSpace(part.Text) != ""
}
