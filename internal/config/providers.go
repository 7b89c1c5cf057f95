package config

import (
	"cmp"
	"fmt"
	"maps"
	"net"
	"net/url"
	"slices"
	"strings"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/model/anthropic"
	"github.com/redgauge/redgauge/internal/model/gemini"
	"github.com/redgauge/redgauge/internal/model/ollama"
	"github.com/redgauge/redgauge/internal/model/openai"
	"github.com/redgauge/redgauge/internal/model/wire"
)

// provider says where a provider's models are found, and how they are called.
type provider struct {
	// baseURL is empty if each user has their own.
	baseURL                      string
	urlVariable, versionVariable string
	// keyVariables are tried in order.
	keyVariables []string
	// keyedURL is the address that takes no call without a key.
	keyedURL string
	// tidy makes an address as the provider's own tools take it into a base URL.
	tidy    func(address string) string
	connect func(s wire.Server, apiVersion string) model.Model
}

func without(suffixes ...string) func(string) string {
	return func(address string) string {
		for _, suffix := range suffixes {
			address = strings.TrimSuffix(address, suffix)
		}
		return address
	}
}

func connectOllama(s wire.Server, _ string) model.Model { return ollama.New(s) }

var providers = map[string]provider{
	"openai": {
		baseURL: openai.OpenAIURL, keyedURL: openai.OpenAIURL, urlVariable: "OPENAI_BASE_URL", keyVariables: []string{"OPENAI_API_KEY"},
		tidy: without("/chat/completions"), connect: func(s wire.Server, _ string) model.Model { return openai.New(s) },
	},
	"openrouter": {
		baseURL: openai.OpenRouterURL, keyedURL: openai.OpenRouterURL, urlVariable: "OPENROUTER_BASE_URL", keyVariables: []string{"OPENROUTER_API_KEY"},
		tidy: without("/chat/completions"), connect: func(s wire.Server, _ string) model.Model { return openai.NewOpenRouter(s) },
	},
	"azure": {
		urlVariable: "AZURE_OPENAI_ENDPOINT", versionVariable: "AZURE_OPENAI_API_VERSION", keyVariables: []string{"AZURE_OPENAI_API_KEY"},
		tidy:    without("/chat/completions", "/v1", "/openai"),
		connect: func(s wire.Server, version string) model.Model { return openai.NewAzure(s, version) },
	},
	"anthropic": {
		baseURL: anthropic.URL, keyedURL: anthropic.URL, urlVariable: "ANTHROPIC_BASE_URL", keyVariables: []string{"ANTHROPIC_API_KEY"},
		tidy: without("/messages", "/v1"), connect: func(s wire.Server, version string) model.Model { return anthropic.New(s, version) },
	},
	"google": {
		baseURL: gemini.URL, keyedURL: gemini.URL, urlVariable: "GOOGLE_GEMINI_BASE_URL", keyVariables: []string{"GOOGLE_API_KEY", "GEMINI_API_KEY"},
		tidy: without("/v1beta"), connect: func(s wire.Server, version string) model.Model { return gemini.New(s, version) },
	},
	"ollama": {
		baseURL: ollama.LocalURL, keyedURL: ollama.CloudURL, urlVariable: "OLLAMA_HOST", keyVariables: []string{"OLLAMA_API_KEY"},
		tidy: tidyOllamaHost, connect: connectOllama,
	},
	"ollama-cloud": {
		baseURL: ollama.CloudURL, keyedURL: ollama.CloudURL, keyVariables: []string{"OLLAMA_API_KEY"}, tidy: tidyOllamaHost, connect: connectOllama,
	},
}

func providerNames() []string { return append(slices.Sorted(maps.Keys(providers)), "builtin") }

// tidyOllamaHost accepts "host" and "host:port", as Ollama does.
func tidyOllamaHost(address string) string {
	switch {
	case address == "ollama.com":
		return ollama.CloudURL
	case strings.Contains(address, "://"):
		return without("/v1", "/api", "/chat/completions")(address)
	}
	if _, _, err := net.SplitHostPort(address); err != nil {
		address = net.JoinHostPort(strings.Trim(address, "[]"), "11434")
	}
	return "http://" + address
}

func isURL(address string) bool {
	u, err := url.Parse(address)
	return err == nil && u.Host != "" && (u.Scheme == "http" || u.Scheme == "https")
}

// address returns the base URL for what stands in source. An error never repeats that, as it may hold a password.
func (p provider) address(given, source string) (string, error) {
	example := cmp.Or(p.baseURL, "https://RESOURCE.openai.azure.com")
	given = strings.TrimRight(strings.TrimSpace(given), "/")
	switch {
	case given == "" && p.baseURL == "":
		return "", fmt.Errorf("%s is not set; set it like %s", source, example)
	case given == "":
		return p.baseURL, nil
	}
	if given = p.tidy(given); !isURL(given) || strings.Contains(given, "?") {
		return "", fmt.Errorf("%s is not a base URL; write it like %s", source, example)
	}
	return given, nil
}
