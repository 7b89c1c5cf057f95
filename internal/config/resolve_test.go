package config_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/redgauge/redgauge/internal/config"
	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/modeltest"
)

type environment map[string]string

func (e environment) get(name string) string {
	return e[name]
}

func resolve(t *testing.T, file config.File, env environment, name string) model.Endpoint {
	t.Helper()
	endpoints, err := config.Resolver{File: file, Getenv: env.get}.Resolve(name)
	if err != nil {
		t.Fatal(err)
	}
	return endpoints[0]
}

func TestIdentityGoesByAddressAndNotByKey(t *testing.T) {
	for _, tc := range []struct {
		name string
		a    environment
		b    environment
		same bool
	}{
		{
			name: "openai/m",
			a:    environment{"OPENAI_API_KEY": "one"},
			b:    environment{"OPENAI_API_KEY": "two"},
			same: true,
		},
		{
			name: "openai/m",
			a:    environment{"OPENAI_BASE_URL": "http://127.0.0.1:1/v1"},
			b:    environment{"OPENAI_BASE_URL": "http://127.0.0.1:1/v1/"},
			same: true,
		},
		{
			name: "openai/m",
			a:    environment{"OPENAI_BASE_URL": "http://127.0.0.1:1/v1"},
			b:    environment{"OPENAI_BASE_URL": "http://127.0.0.1:2/v1"},
		},
		{
			name: "ollama/m",
			b:    environment{"OLLAMA_HOST": "127.0.0.1"},
			same: true,
		},
	} {
		a := resolve(t, config.File{}, tc.a, tc.name).Identity
		b := resolve(t, config.File{}, tc.b, tc.name).Identity
		if (a == b) != tc.same || strings.Contains(a, "127.0.0.1") {
			t.Errorf("%v gave %q, and %v gave %q", tc.a, a, tc.b, b)
		}
	}
}

func TestAnAliasSharesRepliesUnlessItChangesThem(t *testing.T) {
	file := mustParse(t, `
models:
  same: {model: ollama/m, price: {}}
  tuned: {model: ollama/m, parameters: {think: false}}
  newer: {model: ollama/m, revision: b}
`)
	plain := resolve(t, file, nil, "ollama/m")
	for name, wantShared := range map[string]bool{"same": true, "tuned": false, "newer": false} {
		alias := resolve(t, file, nil, name)
		if (alias.Identity == plain.Identity) != wantShared {
			t.Errorf("%s is %s, and its model is %s", name, alias.Identity, plain.Identity)
		}
	}
	if resolve(t, file, nil, "same").Price == nil {
		t.Error("an empty price is unknown, and not free")
	}
}

func TestMistakesNameTheirRemedy(t *testing.T) {
	for _, tc := range []struct {
		name string
		env  environment
		want string
	}{
		{name: "gpt-4o", want: "provider/name"},
		{name: "acme/m", want: `unknown provider "acme"`},
		{name: "openai/m", want: "OPENAI_API_KEY is not set"},
		{name: "openrouter/v/m", env: environment{"OPENAI_API_KEY": "k"}, want: "OPENROUTER_API_KEY is not set"},
		{name: "ollama-cloud/m", want: "OLLAMA_API_KEY is not set"},
		{name: "ollama/m", env: environment{"OLLAMA_HOST": "https://ollama.com"}, want: "OLLAMA_API_KEY is not set"},
		{name: "openai/m", env: environment{"OPENAI_API_KEY": "secret\nline"}, want: "copy the key again"},
		{
			name: "openai/m",
			env:  environment{"OPENAI_BASE_URL": "localhost:8000?secret"},
			want: "OPENAI_BASE_URL is not a base URL",
		},
	} {
		_, err := config.Resolver{Getenv: tc.env.get}.Resolve(tc.name)
		checkError(t, err, tc.want)
	}
}

func TestAKeyGoesOnlyToItsProviderOrToTheAliasThatNamesIt(t *testing.T) {
	const aliases = `
models:
  plain: {model: %[1]s/m}
  moved: {model: %[1]s/m, base_url: '%[2]s'}
  named: {model: %[1]s/m, base_url: '%[2]s', key_env: MINE}
`
	_, server := modeltest.Serve(t, modeltest.SayHi)
	env := environment{
		"MINE":                   "mine",
		"OPENAI_API_KEY":         "openai",
		"OPENAI_BASE_URL":        server.URL,
		"ANTHROPIC_API_KEY":      "anthropic",
		"ANTHROPIC_BASE_URL":     server.URL,
		"GEMINI_API_KEY":         "google",
		"GOOGLE_GEMINI_BASE_URL": server.URL,
		"AZURE_OPENAI_API_KEY":   "azure",
		"AZURE_OPENAI_ENDPOINT":  server.URL,
	}
	for _, provider := range []string{"openai", "anthropic", "google", "azure"} {
		file := mustParse(t, fmt.Sprintf(aliases, provider, server.URL))
		wantKeys := map[string]string{provider + "/m": provider, "plain": provider, "moved": "", "named": "mine"}
		for name, want := range wantKeys {
			reply := resolve(t, file, env, name).Complete(t.Context(), modeltest.Hello)
			// Gemini's client sends "none" for no key.
			got := strings.TrimSuffix(server.TakeCalls()[0].Key(), "none")
			if got != want || reply.Text != "hi" {
				t.Errorf("%s of %s got the key %q, and answered %+v", name, provider, got, reply)
			}
		}
	}
}
