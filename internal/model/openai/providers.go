package openai

import (
	"net/url"
	"strings"

	"github.com/openai/openai-go/v3/option"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/model/wire"
)

// The providers' own addresses.
const (
	openAIURL     = "https://api.openai.com/v1"
	openRouterURL = "https://openrouter.ai/api/v1"
)

// Provider is OpenAI, or any compatible server.
var Provider = wire.Provider{
	Name:         "openai",
	DefaultURL:   openAIURL,
	HostedURL:    openAIURL,
	URLVariable:  "OPENAI_BASE_URL",
	KeyVariables: []string{"OPENAI_API_KEY"},
	BaseURL:      wire.TrimSuffixes("/chat/completions"),
	Connect:      connectOpenAI,
}

// OpenRouter is the gateway of that name.
var OpenRouter = wire.Provider{
	Name:         "openrouter",
	DefaultURL:   openRouterURL,
	HostedURL:    openRouterURL,
	URLVariable:  "OPENROUTER_BASE_URL",
	KeyVariables: []string{"OPENROUTER_API_KEY"},
	BaseURL:      wire.TrimSuffixes("/chat/completions"),
	Connect:      connectOpenRouter,
}

// Azure is Azure OpenAI. Its address is that of a resource, and its models are deployments.
var Azure = wire.Provider{
	Name:            "azure",
	ExampleURL:      "https://RESOURCE.openai.azure.com",
	URLVariable:     "AZURE_OPENAI_ENDPOINT",
	VersionVariable: "AZURE_OPENAI_API_VERSION",
	KeyVariables:    []string{"AZURE_OPENAI_API_KEY"},
	BaseURL:         wire.TrimSuffixes("/chat/completions", "/v1", "/openai"),
	Connect:         connectAzure,
}

func connectOpenAI(server wire.Server) model.Model {
	if server.BaseURL == openRouterURL {
		return connectOpenRouter(server)
	}
	c := newClient(server, bearerOptions(server))
	// OpenAI wants the newer name of the token limit, and Ollama silently ignores that name.
	c.completionTokens.Store(server.BaseURL == openAIURL)
	return c
}

// connectOpenRouter turns off that gateway's reply cache and its silent shortening of prompts.
func connectOpenRouter(server wire.Server) model.Model {
	options := append(bearerOptions(server),
		option.WithHeader("X-OpenRouter-Cache", "false"),
		option.WithJSONSet("plugins", []map[string]any{{"id": "context-compression", "enabled": false}}),
	)
	c := newClient(server, options)
	c.cachesOnRequest = strings.HasPrefix(server.Model, "anthropic/")
	return c
}

// connectAzure uses the v1 API, or the dated one if it is given a version.
func connectAzure(server wire.Server) model.Model {
	dated := server.APIVersion != ""
	options := []option.RequestOption{option.WithBaseURL(server.BaseURL + "/openai/v1")}
	if dated {
		options = []option.RequestOption{
			option.WithBaseURL(server.BaseURL + "/openai/deployments/" + url.PathEscape(server.Model)),
			option.WithQuery("api-version", server.APIVersion),
		}
	}
	if server.Key != "" {
		options = append(options, option.WithHeader("api-key", server.Key))
	}
	c := newClient(server, options)
	c.completionTokens.Store(!dated)
	return c
}

func bearerOptions(server wire.Server) []option.RequestOption {
	options := []option.RequestOption{option.WithBaseURL(server.BaseURL)}
	if server.Key != "" {
		options = append(options, option.WithAPIKey(server.Key))
	}
	return options
}
