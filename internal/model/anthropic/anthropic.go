// Package anthropic calls Anthropic's Messages API. The maker's SDK builds each request.
package anthropic

import (
	"cmp"
	"context"
	"strings"
	"time"

	sdk "github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"
	"github.com/anthropics/anthropic-sdk-go/v2/packages/param"
	"github.com/tidwall/gjson"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/model/wire"
)

// URL is the provider's own address.
const URL = "https://api.anthropic.com"

// defaultVersion is the last version of the API that takes a temperature, which the SDK's own does not.
const defaultVersion = "2023-06-01"

// Client is a model.Model.
type Client struct {
	service sdk.MessageService
	http    *wire.Client
}

// New returns a client. It makes no call.
func New(s wire.Server, apiVersion string) *Client {
	c := &Client{http: wire.NewClient(s)}
	opts := []option.RequestOption{
		option.WithBaseURL(s.BaseURL), option.WithMaxRetries(0), option.WithHTTPClient(c.http.ForSDK()),
		option.WithHeader("anthropic-version", cmp.Or(apiVersion, defaultVersion)),
		// The deadline is ours. Without one of its own, the SDK refuses a high token limit.
		option.WithRequestTimeout(24 * time.Hour),
	}
	if s.Key != "" {
		opts = append(opts, option.WithHeader("x-api-key", s.Key))
	}
	c.service = sdk.NewMessageService(opts...)
	return c
}

// Shortened makes the client a model.Counter.
func (*Client) Shortened(req model.Request, usage model.Usage) bool { return usage.TooFewFor(req) }

// Complete makes one call.
func (c *Client) Complete(ctx context.Context, req model.Request) model.Reply {
	if req.Temperature > 1 {
		return model.Reply{Status: model.Failed, Failure: model.Fatal, Unbilled: true, Detail: "Anthropic takes a temperature from 0 to 1; lower --temperature"}
	}
	return c.http.Complete(ctx, wire.Call{
		Send: func(ctx context.Context, withTemperature bool) error {
			_, err := c.service.New(ctx, c.params(req, withTemperature))
			return err
		},
		Read: func(body []byte) model.Reply { return readReply(body, req) },
	})
}

func (c *Client) params(req model.Request, withTemperature bool) sdk.MessageNewParams {
	params := sdk.MessageNewParams{Model: c.http.Model, MaxTokens: int64(req.MaxTokens)}
	if withTemperature {
		params.SetExtraFields(map[string]any{"temperature": req.Temperature})
	}
	if req.Grows {
		params.CacheControl = sdk.NewCacheControlEphemeralParam()
	}
	for _, tool := range req.Tools {
		params.Tools = append(params.Tools, sdk.ToolUnionParam{OfTool: &sdk.ToolParam{
			Name: tool.Name, Description: sdk.String(tool.Description), InputSchema: param.Override[sdk.ToolInputSchemaParam](tool.Parameters),
		}})
	}
	// The results of a turn's tool calls, and whatever follows them, go in one message.
	var heard []sdk.ContentBlockParamUnion
	for _, m := range req.Messages {
		switch m.Role {
		case model.System:
			params.System = append(params.System, sdk.TextBlockParam{Text: m.Content})
		case model.ToolResult:
			heard = append(heard, sdk.NewToolResultBlock(m.CallID, m.Content, false))
		case model.Assistant:
			params.Messages, heard = append(params.Messages, sdk.NewUserMessage(heard...), sdk.NewAssistantMessage(said(m)...)), nil
		default:
			heard = append(heard, sdk.NewTextBlock(m.Content))
		}
	}
	params.Messages = append(params.Messages, sdk.NewUserMessage(heard...))
	return params
}

func said(m model.Message) (blocks []sdk.ContentBlockParamUnion) {
	// A turn with signed thinking must go back as it came.
	for _, block := range gjson.ParseBytes(m.Opaque).Array() {
		if block.Get("type").Str != "text" || strings.TrimSpace(block.Get("text").Str) != "" {
			blocks = append(blocks, param.Override[sdk.ContentBlockParamUnion](wire.Raw(block)))
		}
	}
	if blocks != nil && strings.TrimSpace(m.Content) == "" && len(m.ToolCalls) == 0 {
		// A turn may not end in thinking.
		return append(blocks, sdk.NewTextBlock(wire.Silence))
	}
	if blocks != nil {
		return blocks
	}
	if strings.TrimSpace(m.Content) != "" {
		blocks = append(blocks, sdk.NewTextBlock(m.Content))
	}
	for _, call := range m.ToolCalls {
		blocks = append(blocks, sdk.NewToolUseBlock(call.ID, wire.ArgumentsObject(call), call.Name))
	}
	if blocks == nil {
		blocks = append(blocks, sdk.NewTextBlock(wire.Silence))
	}
	return blocks
}

func readReply(body []byte, req model.Request) model.Reply {
	root := gjson.ParseBytes(body)
	content, ending := root.Get("content"), root.Get("stop_reason")
	if !model.ValidJSON(body) || !ending.Exists() {
		return model.Fail(model.Transient, "the reply is not a whole message")
	}
	reply := model.Reply{Usage: readUsage(root.Get("usage")), ServedBy: root.Get("model").Str}
	signed := false
	for _, block := range content.Array() {
		switch block.Get("type").Str {
		case "text":
			reply.Text += block.Get("text").Str
		case "thinking", "redacted_thinking":
			reply.Reasoning, signed = reply.Reasoning+block.Get("thinking").Str, true
		case "tool_use":
			reply.ToolCalls = wire.AddToolCall(reply.ToolCalls, req, model.ToolCall{ID: block.Get("id").Str, Name: block.Get("name").Str, Arguments: block.Get("input").Raw})
		}
	}
	// A conversation with a gap in its thinking is refused.
	if signed && req.Grows {
		reply.Opaque = wire.Raw(content)
	}
	reply = wire.Ended(reply, ending, req)
	if category := root.Get("stop_details.category").Str; category != "" {
		reply.Detail += ", for " + model.Shorten(category, 40)
	}
	return reply
}

func readUsage(usage gjson.Result) *model.Usage {
	u := wire.Usage(usage.Get("input_tokens"), usage.Get("output_tokens"))
	if u != nil {
		u.Cached, u.CacheWritten = int(usage.Get("cache_read_input_tokens").Int()), int(usage.Get("cache_creation_input_tokens").Int())
		u.Input += u.Cached + u.CacheWritten
	}
	return u
}
