// Package ollama calls Ollama's native chat API, on a local server or in its cloud.
// It needs no SDK: the request is a few plain types, which package wire sends.
package ollama

import (
	"context"
	"net"
	"strings"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/model/wire"
)

const (
	defaultPort = "11434"
	localURL    = "http://127.0.0.1:" + defaultPort
	cloudURL    = "https://ollama.com"
)

// Provider is an Ollama server, by default the local one.
var Provider = wire.Provider{
	Name:         "ollama",
	DefaultURL:   localURL,
	HostedURL:    cloudURL,
	URLVariable:  "OLLAMA_HOST",
	KeyVariables: []string{"OLLAMA_API_KEY"},
	Reserved:     []string{"options.temperature", "options.num_predict"},
	BaseURL:      baseURL,
	Connect:      connect,
}

// Cloud is ollama.com.
var Cloud = wire.Provider{
	Name:         "ollama-cloud",
	DefaultURL:   cloudURL,
	HostedURL:    cloudURL,
	KeyVariables: Provider.KeyVariables,
	Reserved:     Provider.Reserved,
	BaseURL:      baseURL,
	Connect:      connect,
}

// baseURL also accepts "host" and "host:port", as Ollama does.
func baseURL(address string) string {
	switch {
	case address == "ollama.com":
		return cloudURL
	case strings.Contains(address, "://"):
		return wire.TrimSuffixes("/v1", "/api", "/chat/completions")(address)
	}
	if _, _, err := net.SplitHostPort(address); err != nil {
		address = net.JoinHostPort(strings.Trim(address, "[]"), defaultPort)
	}
	return "http://" + address
}

// client is a model.Model.
type client struct {
	http *wire.Client
}

func connect(server wire.Server) model.Model {
	return &client{http: wire.NewClient(server)}
}

// Shortened makes the client a model.Counter, for versions that cut a prompt though they are told not to.
// Those count only what they had not cached, so a low count shows nothing unless it is a context's size.
func (*client) Shortened(req model.Request, usage model.Usage) bool {
	return usage.FillsContext() && usage.TooFewFor(req)
}

// Complete makes one call.
func (c *client) Complete(ctx context.Context, req model.Request) model.Reply {
	return c.http.Complete(ctx, wire.Call{
		Send: func(ctx context.Context, withTemperature bool) error {
			chat := newChatRequest(c.http.Model, req, withTemperature)
			return c.http.Post(ctx, c.http.BaseURL+"/api/chat", chat)
		},
		Read: func(body []byte) model.Reply { return readReply(body, req) },
	})
}
