// Package openai calls OpenAI, OpenRouter and any server that speaks their chat completions.
//
// The maker's SDK builds each request. Replies are read here, because
// compatible servers depart from its types in many small ways.
package openai

import (
	"context"
	"net/http"
	"sync/atomic"

	sdk "github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/model/wire"
)

// The providers' own addresses.
const (
	OpenAIURL     = "https://api.openai.com/v1"
	OpenRouterURL = "https://openrouter.ai/api/v1"
)

// Config says which model to call, and where.
type Config struct {
	Model   string
	BaseURL string
	Key     string
	// OpenRouter turns off that gateway's reply cache and its silent shortening of prompts.
	OpenRouter bool
}

// Client is a model.Model.
type Client struct {
	name    string
	service sdk.ChatCompletionService
	http    *wire.Client
	// What the server has said that it needs, learnt from its errors.
	completionTokens, noTemperature atomic.Bool
}

// New returns a client. It makes no call, and reads no environment variable.
func New(cfg Config) *Client {
	c := &Client{name: cfg.Model, http: wire.NewClient(cfg.Key)}
	opts := []option.RequestOption{option.WithBaseURL(cfg.BaseURL), option.WithMaxRetries(0)}
	if cfg.Key != "" {
		opts = append(opts, option.WithAPIKey(cfg.Key))
	}
	if cfg.OpenRouter {
		opts = append(opts, option.WithHeader("X-OpenRouter-Cache", "false"),
			option.WithJSONSet("plugins", []map[string]any{{"id": "context-compression", "enabled": false}}))
	}
	c.service = sdk.NewChatCompletionService(opts...)
	// OpenAI wants the newer name of the token limit, and Ollama silently ignores that name.
	c.completionTokens.Store(cfg.BaseURL == OpenAIURL)
	return c
}

// Complete makes one call, and repeats it only if the server names a parameter that it won't take.
func (c *Client) Complete(ctx context.Context, req model.Request) model.Reply {
	for {
		params := c.params(req)
		res, err := c.send(ctx, params)
		if err != nil {
			return c.http.NoResponse(err)
		}
		fault, failed := wire.FaultIn(res)
		if failed && c.adapt(fault, params) {
			continue
		}
		reply := readReply(res.Body, req)
		if failed {
			reply = withFault(reply, fault.Reply())
		}
		if !params.Temperature.Valid() {
			reply.Dropped = []string{"temperature"}
		}
		return reply
	}
}

// send takes the response before the SDK reads it. Only the request itself gets
// ctx, as the SDK would drop a paid reply that arrived just as ctx ended.
func (c *Client) send(ctx context.Context, params sdk.ChatCompletionNewParams) (res wire.Response, err error) {
	var unused *http.Response
	_, sdkErr := c.service.New(context.WithoutCancel(ctx), params, option.WithResponseBodyInto(&unused),
		option.WithMiddleware(func(req *http.Request, _ option.MiddlewareNext) (*http.Response, error) {
			res, err = c.http.Send(req.WithContext(ctx))
			return &http.Response{StatusCode: http.StatusNoContent, Body: http.NoBody}, nil
		}))
	if sdkErr != nil {
		return res, sdkErr
	}
	return res, err
}

// adapt reports whether the fault names a parameter of params that later calls will do without.
func (c *Client) adapt(fault wire.Fault, params sdk.ChatCompletionNewParams) bool {
	if fault.Status != http.StatusBadRequest {
		return false
	}
	unsupported := fault.Says("unsupported", "not supported", "does not support", "deprecated")
	switch {
	case params.MaxTokens.Valid() && unsupported && (fault.Param == "max_tokens" || fault.Says("max_completion_tokens")):
		c.completionTokens.Store(true)
	case params.Temperature.Valid() && unsupported && (fault.Param == "temperature" || fault.Says("temperature")):
		c.noTemperature.Store(true)
	default:
		return false
	}
	return true
}
