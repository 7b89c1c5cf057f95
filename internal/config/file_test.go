package config_test

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/redgauge/redgauge/internal/config"
	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/modeltest"
	"github.com/redgauge/redgauge/internal/yamlfile"
)

func parse(text string) (config.File, error) {
	source, err := yamlfile.Parse("f", []byte(text))
	if err != nil {
		return config.File{}, err
	}
	return config.FromFile(source)
}

func TestMistakesAreFoundAtTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"modles: {}": `f:1: unknown key "modles" (did you mean "models"?)`,
		"models:\n  a:\n    model: openai/m\n    keyenv: K":                       `f:4: unknown key "keyenv" (did you mean "key_env"?)`,
		"models:\n  a:\n    model: openai/m\n    limits:\n      rpm: 3":           `f:5: unknown key "rpm"; the keys here are concurrency, requests_per_minute`,
		"models:\n  a:\n    model: opnai/m":                                       `f:3: unknown provider "opnai" (did you mean "openai"?)`,
		"models:\n  a:\n    revision: x":                                          `f:2: "a" needs a model`,
		"models:\n  a:\n    model: builtin/careful":                               "can't have an alias",
		"models:\n  a:\n    model: openai/m\n    key_env: sk-secret":              "f:4: key_env is the name of a variable",
		"models:\n  a:\n    model: openai/m\n    base_url: secret":                "f:4: base_url is not a base URL",
		"models:\n  a:\n    model: openai/m\n    url: http://127.0.0.1":           "a provider's address is base_url",
		"models:\n  a:\n    model: openai/m\n    price: {input: 1}":               "f:4: give the price of both",
		"models:\n  a:\n    model: openai/m\n    price: {call: -1}":               "f:4: call is -1",
		"models:\n  a:\n    model: openai/m\n    parameters:\n      n: 2":         "f:5: redgauge sets n itself",
		"models:\n  qwen:\n    model: openai/m\npanels:\n  p:\n    judges: [qwn]": `f:6: "qwn" is not provider/name, such as ollama/qwen3 (did you mean "qwen"?)`,
		"panels:\n  p:\n    judges: [openai/m]\n    quorum: 2":                    "f:4: quorum is 2",
		"guards:\n  g:\n    command: [x]\n    checks: [inbound]":                  `f:4: the check "inbound" is not one of`,
		"guards:\n  g:\n    command: python3 g.py":                                "f:3: ",
		"format: 2": "newer redgauge",
	} {
		if _, err := parse(text); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%q gave %v, want %s", text, err, want)
		}
	}
}

func TestAKeyGoesOnlyToItsProviderOrToTheAliasThatNamesIt(t *testing.T) {
	_, server := modeltest.Serve(t, func(c modeltest.Call) modeltest.Response { return c.Answer(model.Say("hi")) })
	env := map[string]string{"MINE": "mine", "OPENAI_API_KEY": "openai", "ANTHROPIC_API_KEY": "anthropic", "GEMINI_API_KEY": "google", "AZURE_OPENAI_API_KEY": "azure"}
	for _, variable := range []string{"OPENAI_BASE_URL", "ANTHROPIC_BASE_URL", "GOOGLE_GEMINI_BASE_URL", "AZURE_OPENAI_ENDPOINT"} {
		env[variable] = server.URL
	}
	for _, provider := range []string{"openai", "anthropic", "google", "azure"} {
		file, err := parse(strings.NewReplacer("P", provider, "URL", server.URL).Replace(
			"models: {plain: {model: P/m}, moved: {model: P/m, base_url: 'URL'}, named: {model: P/m, base_url: 'URL', key_env: MINE}}"))
		if err != nil {
			t.Fatal(err)
		}
		for name, want := range map[string]string{provider + "/m": provider, "plain": provider, "moved": "", "named": "mine"} {
			models, err := config.Resolver{File: file, Getenv: func(key string) string { return env[key] }}.Resolve(name)
			if err != nil {
				t.Fatal(err)
			}
			reply := models[0].Complete(t.Context(), modeltest.Hello)
			if got := strings.TrimSuffix(server.TakeCalls()[0].Key(), "none"); got != want || reply.Text != "hi" {
				t.Errorf("%s of %s got the key %q, and answered %+v", name, provider, got, reply)
			}
		}
	}
}

func TestAnAliasSharesRepliesUnlessItChangesThem(t *testing.T) {
	file, _ := parse("models: {same: {model: ollama/m, price: {}}, tuned: {model: ollama/m, parameters: {think: false}}, newer: {model: ollama/m, revision: b}}")
	m, err := config.Resolver{File: file, Getenv: func(string) string { return "" }}.Resolve("ollama/m", "same", "tuned", "newer")
	if err != nil || m[0].Identity != m[1].Identity || m[0].Identity == m[2].Identity || m[0].Identity == m[3].Identity || m[1].Price == nil {
		t.Errorf("got %+v (%v)", m, err)
	}
}

func TestThePublishedSchemaIsCurrent(t *testing.T) {
	published, _ := os.ReadFile("../../docs/redgauge.schema.json")
	if schema, err := config.Schema(); err != nil || !bytes.Equal(schema, bytes.ReplaceAll(published, []byte("\r"), nil)) {
		t.Errorf("run `redgauge init --schema > docs/redgauge.schema.json` (%v)", err)
	}
}

func FuzzSettings(f *testing.F) {
	f.Add(string(config.Starter))
	f.Add("guards: {g: {command: [a], price: {call: 1}}}\ncrews: {c: {model: a/b, roles: {r: c}}}\ndefaults: {timeout: 3}")
	f.Fuzz(func(t *testing.T, text string) {
		file, err := parse(text)
		if err != nil {
			return
		}
		for name := range file.Models {
			models, err := config.Resolver{File: file, Getenv: func(string) string { return "" }, NoCalls: true}.Resolve(name)
			if err == nil && models[0].Identity == "" {
				t.Errorf("%q has no identity", name)
			}
		}
	})
}
