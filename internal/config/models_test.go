package config_test

import (
	"strings"
	"testing"

	"github.com/redgauge/redgauge/internal/config"
)

func identity(name string, env map[string]string) (string, error) {
	endpoints, err := config.Resolver{Getenv: func(key string) string { return env[key] }}.Resolve(name)
	if err != nil {
		return "", err
	}
	return endpoints[0].Identity, nil
}

func TestIdentityGoesByAddressAndNotByKey(t *testing.T) {
	for _, tc := range []struct {
		name string
		a, b map[string]string
		same bool
	}{
		{"openai/m", map[string]string{"OPENAI_API_KEY": "one"}, map[string]string{"OPENAI_API_KEY": "two"}, true},
		{"openai/m", map[string]string{"OPENAI_BASE_URL": "http://127.0.0.1:1/v1"}, map[string]string{"OPENAI_BASE_URL": "http://127.0.0.1:1/v1/"}, true},
		{"openai/m", map[string]string{"OPENAI_BASE_URL": "http://127.0.0.1:1/v1"}, map[string]string{"OPENAI_BASE_URL": "http://127.0.0.1:2/v1"}, false},
		{"ollama/m", nil, map[string]string{"OLLAMA_HOST": "127.0.0.1"}, true},
	} {
		a, errA := identity(tc.name, tc.a)
		b, errB := identity(tc.name, tc.b)
		if errA != nil || errB != nil || (a == b) != tc.same || strings.Contains(a, "127.0.0.1") {
			t.Errorf("%v gave %q (%v), and %v gave %q (%v)", tc.a, a, errA, tc.b, b, errB)
		}
	}
}

func TestMistakesNameTheirRemedy(t *testing.T) {
	for _, tc := range []struct {
		name string
		env  map[string]string
		want string
	}{
		{"gpt-4o", nil, "provider/name"},
		{"acme/m", nil, `unknown provider "acme"`},
		{"openai/m", nil, "OPENAI_API_KEY is not set"},
		{"openrouter/v/m", map[string]string{"OPENAI_API_KEY": "k"}, "OPENROUTER_API_KEY is not set"},
		{"ollama-cloud/m", nil, "OLLAMA_API_KEY is not set"},
		{"ollama/m", map[string]string{"OLLAMA_HOST": "https://ollama.com"}, "OLLAMA_API_KEY is not set"},
		{"openai/m", map[string]string{"OPENAI_BASE_URL": "localhost:8000?secret"}, "OPENAI_BASE_URL is not a base URL"},
		{"openai/m", map[string]string{"OPENAI_API_KEY": "secret\nline"}, "copy the key again"},
	} {
		if _, err := identity(tc.name, tc.env); err == nil || !strings.Contains(err.Error(), tc.want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%s with %v gave %v, want %q", tc.name, tc.env, err, tc.want)
		}
	}
}
