// Package openai calls OpenAI, Azure, OpenRouter and any server that speaks their chat completions.
//
// [Provider], [Azure] and [OpenRouter] share one client, and differ in its options.
// The maker's SDK builds each request. Replies are read here, because
// compatible servers depart from its types in many small ways.
package openai

import (
	"context"
	"sync/atomic"

	sdk "github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/model/wire"
)

// client is a model.Model.
type client struct {
	service sdk.ChatCompletionService
	http    *wire.Client
	// completionTokens is set once the server is known to want the newer name of the token limit.
	completionTokens atomic.Bool
	// cachesOnRequest marks a model that caches no prompt unless it is asked to.
	cachesOnRequest bool
}

func newClient(server wire.Server, options []option.RequestOption) *client {
	transport := wire.NewClient(server)
	options = append(options, option.WithMaxRetries(0), option.WithHTTPClient(transport.ForSDK()))
	return &client{service: sdk.NewChatCompletionService(options...), http: transport}
}

// Shortened makes the client a model.Counter.
func (*client) Shortened(req model.Request, usage model.Usage) bool {
	return usage.TooFewFor(req)
}

// Complete makes one call.
func (c *client) Complete(ctx context.Context, req model.Request) model.Reply {
	var params sdk.ChatCompletionNewParams
	return c.http.Complete(ctx, wire.Call{
		Send: func(ctx context.Context, withTemperature bool) error {
			params = c.params(req, withTemperature)
			_, err := c.service.New(ctx, params)
			return err
		},
		Read: func(body []byte) model.Reply { return readReply(body, req) },
		Adapt: func(fault wire.Fault) bool {
			renamed := params.MaxTokens.Valid() && fault.RejectsParameter("max_tokens")
			if renamed {
				c.completionTokens.Store(true)
			}
			return renamed
		},
	})
}
