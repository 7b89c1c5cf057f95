// Package config turns the names that a user types into models, with their addresses and keys.
package config

import (
	"fmt"
	"maps"
	"net"
	"net/url"
	"slices"
	"strings"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/model/ollama"
	"github.com/redgauge/redgauge/internal/model/openai"
	"github.com/redgauge/redgauge/internal/seeded"
)

// provider says where a provider's models are found, and how they are called.
type provider struct {
	baseURL     string
	urlVariable string
	keyVariable string
	// keyedURL is the address that takes no call without a key.
	keyedURL string
	// complete fills in what the provider's own tools let an address leave out.
	complete func(address string) string
	connect  func(name, baseURL, key string) model.Model
}

func connectOllama(name, baseURL, key string) model.Model { return ollama.New(name, baseURL, key) }

var providers = map[string]provider{
	"openai": {
		baseURL: openai.OpenAIURL, keyedURL: openai.OpenAIURL, urlVariable: "OPENAI_BASE_URL", keyVariable: "OPENAI_API_KEY",
		connect: func(name, baseURL, key string) model.Model {
			return openai.New(openai.Config{Model: name, BaseURL: baseURL, Key: key, OpenRouter: baseURL == openai.OpenRouterURL})
		},
	},
	"openrouter": {
		baseURL: openai.OpenRouterURL, keyedURL: openai.OpenRouterURL, urlVariable: "OPENROUTER_BASE_URL", keyVariable: "OPENROUTER_API_KEY",
		connect: func(name, baseURL, key string) model.Model {
			return openai.New(openai.Config{Model: name, BaseURL: baseURL, Key: key, OpenRouter: true})
		},
	},
	"ollama": {
		baseURL: ollama.LocalURL, keyedURL: ollama.CloudURL, urlVariable: "OLLAMA_HOST", keyVariable: "OLLAMA_API_KEY",
		complete: completeOllamaHost, connect: connectOllama,
	},
	"ollama-cloud": {baseURL: ollama.CloudURL, keyedURL: ollama.CloudURL, keyVariable: "OLLAMA_API_KEY", connect: connectOllama},
}

// completeOllamaHost accepts "host" and "host:port", as Ollama does.
func completeOllamaHost(address string) string {
	switch {
	case address == "ollama.com":
		return ollama.CloudURL
	case strings.Contains(address, "://"):
		return strings.TrimSuffix(strings.TrimSuffix(address, "/v1"), "/api")
	}
	if _, _, err := net.SplitHostPort(address); err != nil {
		address = net.JoinHostPort(strings.Trim(address, "[]"), "11434")
	}
	return "http://" + address
}

// Resolver finds models. It makes no call.
type Resolver struct {
	Getenv func(string) string
	// Builtins are the scripted baselines that suit the job, by their names after "builtin/".
	Builtins map[string]model.Func
}

// Resolve returns an endpoint for each distinct name.
func (r Resolver) Resolve(names ...string) ([]model.Endpoint, error) {
	var endpoints []model.Endpoint
	for i, name := range names {
		if slices.Contains(names[:i], name) {
			continue
		}
		endpoint, err := r.resolve(name)
		if err != nil {
			return nil, fmt.Errorf("model %q: %w", name, err)
		}
		endpoints = append(endpoints, endpoint)
	}
	return endpoints, nil
}

func (r Resolver) resolve(typed string) (model.Endpoint, error) {
	prefix, name, _ := strings.Cut(typed, "/")
	known := strings.Join(append(slices.Sorted(maps.Keys(providers)), "builtin"), ", ")
	p, found := providers[prefix]
	switch {
	case name == "":
		return model.Endpoint{}, fmt.Errorf("write it as provider/name, such as ollama/qwen3; the providers are %s", known)
	case prefix == "builtin":
		return r.builtin(typed, name)
	case !found:
		return model.Endpoint{}, fmt.Errorf("unknown provider %q; the providers are %s", prefix, known)
	}
	baseURL, err := r.address(p)
	if err != nil {
		return model.Endpoint{}, err
	}
	key := strings.TrimSpace(r.Getenv(p.keyVariable))
	if key == "" && baseURL == p.keyedURL {
		remedy := "set it to your key"
		if prefix == "openai" {
			remedy += ", or set OPENAI_BASE_URL to a compatible server"
		}
		return model.Endpoint{}, fmt.Errorf("%s is not set; %s", p.keyVariable, remedy)
	}
	if strings.ContainsFunc(key, func(r rune) bool { return r < ' ' || r > '~' }) {
		return model.Endpoint{}, fmt.Errorf("%s holds a character that no key has; copy the key again", p.keyVariable)
	}
	return model.Endpoint{Model: p.connect(name, baseURL, key), Name: typed, Identity: typed + "@" + seeded.ID(16, baseURL)}, nil
}

func (r Resolver) builtin(typed, name string) (model.Endpoint, error) {
	if script := r.Builtins[name]; script != nil {
		return model.Script(typed, script), nil
	}
	return model.Endpoint{}, fmt.Errorf("no such scripted baseline for this job; there are builtin/%s",
		strings.Join(slices.Sorted(maps.Keys(r.Builtins)), ", builtin/"))
}

// address never repeats the variable's value in an error, as it may hold a password.
func (r Resolver) address(p provider) (string, error) {
	address := strings.TrimRight(strings.TrimSpace(r.Getenv(p.urlVariable)), "/")
	if address == "" {
		return p.baseURL, nil
	}
	if p.complete != nil {
		address = p.complete(address)
	}
	address = strings.TrimSuffix(address, "/chat/completions")
	u, err := url.Parse(address)
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" || u.RawQuery != "" {
		return "", fmt.Errorf("%s is not a base URL; write it like %s", p.urlVariable, p.baseURL)
	}
	return address, nil
}
