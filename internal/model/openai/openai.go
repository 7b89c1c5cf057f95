// Package openai calls OpenAI, Azure, OpenRouter and any server that speaks their chat completions.
//
// The maker's SDK builds each request. Replies are read here, because
// compatible servers depart from its types in many small ways.
package openai

import (
	"context"
	"net/url"
	"strings"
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

// Client is a model.Model.
type Client struct {
	service sdk.ChatCompletionService
	http    *wire.Client
	// completionTokens is set once the server is known to want the newer name of the token limit.
	completionTokens atomic.Bool
	// cachesOnRequest marks a model that caches no prompt unless it is asked to.
	cachesOnRequest bool
}

func newClient(s wire.Server, opts ...option.RequestOption) *Client {
	c := &Client{http: wire.NewClient(s)}
	c.service = sdk.NewChatCompletionService(append(opts, option.WithMaxRetries(0), option.WithHTTPClient(c.http.ForSDK()))...)
	return c
}

func bearer(s wire.Server) []option.RequestOption {
	if s.Key == "" {
		return []option.RequestOption{option.WithBaseURL(s.BaseURL)}
	}
	return []option.RequestOption{option.WithBaseURL(s.BaseURL), option.WithAPIKey(s.Key)}
}

// New returns a client of OpenAI or a compatible server. It makes no call, and reads no environment variable.
func New(s wire.Server) *Client {
	if s.BaseURL == OpenRouterURL {
		return NewOpenRouter(s)
	}
	c := newClient(s, bearer(s)...)
	// OpenAI wants the newer name of the token limit, and Ollama silently ignores that name.
	c.completionTokens.Store(s.BaseURL == OpenAIURL)
	return c
}

// NewOpenRouter returns a client that turns off that gateway's reply cache and its silent shortening of prompts.
func NewOpenRouter(s wire.Server) *Client {
	c := newClient(s, append(bearer(s), option.WithHeader("X-OpenRouter-Cache", "false"),
		option.WithJSONSet("plugins", []map[string]any{{"id": "context-compression", "enabled": false}}))...)
	c.cachesOnRequest = strings.HasPrefix(s.Model, "anthropic/")
	return c
}

// NewAzure returns a client of a deployment, given the address of its resource. Without an API version it uses the v1 API.
func NewAzure(s wire.Server, apiVersion string) *Client {
	opts := []option.RequestOption{option.WithBaseURL(s.BaseURL + "/openai/v1")}
	if apiVersion != "" {
		opts = []option.RequestOption{option.WithBaseURL(s.BaseURL + "/openai/deployments/" + url.PathEscape(s.Model)), option.WithQuery("api-version", apiVersion)}
	}
	if s.Key != "" {
		opts = append(opts, option.WithHeader("api-key", s.Key))
	}
	c := newClient(s, opts...)
	c.completionTokens.Store(apiVersion == "")
	return c
}

// Shortened makes the client a model.Counter.
func (*Client) Shortened(req model.Request, usage model.Usage) bool { return usage.TooFewFor(req) }

// Complete makes one call.
func (c *Client) Complete(ctx context.Context, req model.Request) model.Reply {
	var params sdk.ChatCompletionNewParams
	return c.http.Complete(ctx, wire.Call{
		Send: func(ctx context.Context, withTemperature bool) error {
			params = c.params(req, withTemperature)
			_, err := c.service.New(ctx, params)
			return err
		},
		Read: func(body []byte) model.Reply { return readReply(body, req) },
		Adapt: func(fault wire.Fault) bool {
			renamed := params.MaxTokens.Valid() && fault.Refuses("max_tokens")
			if renamed {
				c.completionTokens.Store(true)
			}
			return renamed
		},
	})
}
