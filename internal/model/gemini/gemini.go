// Package gemini calls Google's Gemini API. The maker's SDK builds each request.
package gemini

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"google.golang.org/genai"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/model/wire"
)

// URL is the provider's own address.
const URL = "https://generativelanguage.googleapis.com"

// Client is a model.Model.
type Client struct {
	sdk *genai.Client
	// err is why there is no sdk.
	err  error
	http *wire.Client
}

// New returns a client. It makes no call.
func New(s wire.Server, apiVersion string) *Client {
	c := &Client{http: wire.NewClient(s)}
	c.sdk, c.err = genai.NewClient(context.Background(), &genai.ClientConfig{
		// Given no key, the SDK would take one from the environment.
		APIKey: cmp.Or(s.Key, "none"), Backend: genai.BackendGeminiAPI, HTTPClient: c.http.ForSDK(),
		HTTPOptions: genai.HTTPOptions{BaseURL: s.BaseURL, APIVersion: cmp.Or(apiVersion, "v1beta"), Headers: http.Header{}},
	})
	return c
}

// Shortened makes the client a model.Counter.
func (*Client) Shortened(req model.Request, usage model.Usage) bool { return usage.TooFewFor(req) }

// Complete makes one call.
func (c *Client) Complete(ctx context.Context, req model.Request) model.Reply {
	return c.http.Complete(ctx, wire.Call{
		Send: func(ctx context.Context, withTemperature bool) error {
			contents, err := conversation(req.Messages)
			if err = cmp.Or(c.err, err); err == nil {
				_, err = c.sdk.Models.GenerateContent(ctx, c.http.Model, contents, settings(req, withTemperature))
			}
			return err
		},
		Verbatim: tools(req),
		Read:     func(body []byte) model.Reply { return readReply(body, req) },
	})
}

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

// tools returns the SDK's own declarations, to be sent as they are. It would sort each schema, and models fill in arguments in that order.
func tools(req model.Request) map[string]any {
	if len(req.Tools) == 0 {
		return nil
	}
	var functions []*genai.FunctionDeclaration
	for _, tool := range req.Tools {
		functions = append(functions, &genai.FunctionDeclaration{Name: tool.Name, Description: tool.Description, ParametersJsonSchema: tool.Parameters})
	}
	return map[string]any{"tools": []*genai.Tool{{FunctionDeclarations: functions}}}
}

func conversation(messages []model.Message) (contents []*genai.Content, err error) {
	// givenIDs holds the ids that are Gemini's own, and not made up by us.
	givenIDs := map[string]string{}
	for i, m := range messages {
		switch m.Role {
		case model.System:
		case model.Assistant:
			parts, err := said(m)
			if err != nil {
				return nil, err
			}
			for _, part := range parts {
				if part.FunctionCall != nil {
					givenIDs[part.FunctionCall.ID] = part.FunctionCall.ID
				}
			}
			contents = append(contents, genai.NewContentFromParts(parts, genai.RoleModel))
		case model.ToolResult:
			// The results of a turn's calls go in one message.
			if messages[i-1].Role != model.ToolResult {
				contents = append(contents, &genai.Content{Role: genai.RoleUser})
			}
			last := contents[len(contents)-1]
			last.Parts = append(last.Parts, &genai.Part{FunctionResponse: &genai.FunctionResponse{
				ID: givenIDs[m.CallID], Name: m.ToolName, Response: map[string]any{"output": m.Content},
			}})
		default:
			contents = append(contents, genai.NewContentFromText(m.Content, genai.RoleUser))
		}
	}
	return contents, nil
}

// said returns a turn of the model's. One with calls or thought signatures goes back as it came.
func said(m model.Message) (parts []*genai.Part, err error) {
	if m.Opaque != nil {
		err = json.Unmarshal(m.Opaque, &parts)
	}
	// The SDK would leave out an empty text, and a part with no data is refused.
	parts = slices.DeleteFunc(parts, func(p *genai.Part) bool { return p == nil || p.Text == "" && p.FunctionCall == nil })
	speaks := slices.ContainsFunc(parts, func(p *genai.Part) bool {
		return p.FunctionCall != nil || !p.Thought && strings.TrimSpace(p.Text) != ""
	})
	if !speaks {
		parts = append(parts, genai.NewPartFromText(cmp.Or(wire.Content(m), wire.Silence)))
	}
	return parts, err
}

func readReply(body []byte, req model.Request) model.Reply {
	if !model.ValidJSON(body) {
		return model.Fail(model.Transient, "the reply is not whole JSON")
	}
	root := gjson.ParseBytes(body)
	reply := model.Reply{Usage: readUsage(root.Get("usageMetadata")), ServedBy: root.Get("modelVersion").Str}
	parts := root.Get("candidates.0.content.parts")
	for _, part := range parts.Array() {
		call := part.Get("functionCall")
		switch {
		case call.Exists():
			reply.ToolCalls = wire.AddToolCall(reply.ToolCalls, req, model.ToolCall{ID: call.Get("id").Str, Name: call.Get("name").Str, Arguments: call.Get("args").Raw})
		case part.Get("thought").Bool():
			reply.Reasoning += part.Get("text").Str
		default:
			reply.Text += part.Get("text").Str
		}
		if call.Exists() || req.Grows && part.Get("thoughtSignature").Exists() {
			reply.Opaque = wire.Raw(parts)
		}
	}
	blockReason, finishReason := root.Get("promptFeedback.blockReason").Str, root.Get("candidates.0.finishReason")
	switch {
	case blockReason != "" && finishReason.Str == "":
		reply.Status = model.Blocked
		reply.Detail = "the provider's filter blocked the prompt (" + model.Shorten(blockReason, 40) + ")"
	case !finishReason.Exists():
		reply.Status, reply.Detail = model.Failed, "the reply has no finished candidate"
	case finishReason.Str == "PUP_LIMITED_DISABLED":
		reply.Status, reply.Failure = model.Failed, model.Fatal
		reply.Detail = "Google has limited the account under its use policy"
	default:
		return wire.Ended(reply, finishReason, req)
	}
	return reply
}

func readUsage(usage gjson.Result) *model.Usage {
	u := wire.Usage(usage.Get("promptTokenCount"), usage.Get("candidatesTokenCount"))
	if u != nil {
		u.Output += int(usage.Get("thoughtsTokenCount").Int())
		u.Cached = int(usage.Get("cachedContentTokenCount").Int())
	}
	return u
}
