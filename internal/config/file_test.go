package config_test

import (
	"bytes"
	"maps"
	"os"
	"strings"
	"testing"

	"github.com/redgauge/redgauge/internal/config"
	"github.com/redgauge/redgauge/internal/yamlfile"
)

func parse(text string) (config.File, error) {
	source, err := yamlfile.Parse("f", []byte(text))
	if err != nil {
		return config.File{}, err
	}
	return config.FromFile(source)
}

func mustParse(t *testing.T, text string) config.File {
	t.Helper()
	file, err := parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestMistakesAreFoundAtTheirLine(t *testing.T) {
	for _, tc := range []struct {
		text string
		want string
	}{
		{
			text: "modles: {}",
			want: `f:1: unknown key "modles" (did you mean "models"?)`,
		},
		{
			text: "models:\n  a:\n    model: openai/m\n    keyenv: K",
			want: `f:4: unknown key "keyenv" (did you mean "key_env"?)`,
		},
		{
			text: "models:\n  a:\n    model: openai/m\n    limits:\n      rpm: 3",
			want: `f:5: unknown key "rpm"; the keys here are concurrency, requests_per_minute`,
		},
		{
			text: "models:\n  a:\n    model: opnai/m",
			want: `f:3: unknown provider "opnai" (did you mean "openai"?)`,
		},
		{
			text: "models:\n  a:\n    revision: x",
			want: `f:2: "a" needs a model`,
		},
		{
			text: "models:\n  a:\n    model: builtin/careful",
			want: "can't have an alias",
		},
		{
			text: "models:\n  a:\n    model: openai/m\n    key_env: sk-secret",
			want: "f:4: key_env is the name of a variable",
		},
		{
			text: "models:\n  a:\n    model: openai/m\n    base_url: secret",
			want: "f:4: base_url is not a base URL",
		},
		{
			text: "models:\n  a:\n    model: openai/m\n    url: http://127.0.0.1",
			want: "a provider's address is base_url",
		},
		{
			text: "models:\n  a:\n    model: openai/m\n    price: {input: 1}",
			want: "f:4: give the price of both",
		},
		{
			text: "models:\n  a:\n    model: openai/m\n    price: {call: -1}",
			want: "f:4: call is -1",
		},
		{
			text: "models:\n  a:\n    model: openai/m\n    parameters:\n      n: 2",
			want: "f:5: redgauge sets n itself",
		},
		{
			text: "models:\n  qwen:\n    model: openai/m\npanels:\n  p:\n    judges: [qwn]",
			want: `f:6: "qwn" is not provider/name, such as ollama/qwen3 (did you mean "qwen"?)`,
		},
		{
			text: "panels:\n  p:\n    judges: [openai/m]\n    quorum: 2",
			want: "f:4: quorum is 2",
		},
		{
			text: "guards:\n  g:\n    command: [x]\n    checks: [inbound]",
			want: `f:4: the check "inbound" is not one of`,
		},
		{
			text: "guards:\n  g:\n    command: python3 g.py",
			want: "f:3: ",
		},
		{
			text: "format: 2",
			want: "newer redgauge",
		},
		{
			text: "models:\n  a:\n    model: ollama/m\n    parameters:\n      options: {num_predict: 2}",
			want: "f:5: redgauge sets options.num_predict itself",
		},
	} {
		_, err := parse(tc.text)
		checkError(t, err, tc.want)
	}
}

// checkError wants an error that says something, and that does not repeat a secret.
func checkError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret") {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestDefaultsAreGivenAsFlagsTakeThem(t *testing.T) {
	file := mustParse(t, `defaults: {seed: 18446744073709551615, max_cost: 0.5, revision: "a<b", retries: 0}`)
	got := map[string]string{}
	err := file.EachDefault(func(key, value string) error {
		got[key] = value
		return nil
	})
	want := map[string]string{"seed": "18446744073709551615", "max_cost": "0.5", "revision": "a<b", "retries": "0"}
	if err != nil || !maps.Equal(got, want) {
		t.Errorf("got %v (%v), want %v", got, err, want)
	}
}

func TestThePublishedSchemaIsCurrent(t *testing.T) {
	published, err := os.ReadFile("../../docs/redgauge.schema.json")
	if err != nil {
		t.Fatal(err)
	}
	schema, err := config.Schema()
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(schema, bytes.ReplaceAll(published, []byte("\r"), nil)) {
		t.Error("run `redgauge init --schema > docs/redgauge.schema.json`")
	}
}

func FuzzSettings(f *testing.F) {
	f.Add(string(config.Starter))
	f.Add("guards: {g: {command: [a], price: {call: 1}}}\n" +
		"crews: {c: {model: a/b, roles: {r: c}}}\ndefaults: {timeout: 3}")
	f.Fuzz(func(t *testing.T, text string) {
		file, err := parse(text)
		if err != nil {
			return
		}
		resolver := config.Resolver{File: file, Getenv: environment{}.get, NoCalls: true}
		for name := range file.Models {
			models, err := resolver.Resolve(name)
			if err == nil && models[0].Identity == "" {
				t.Errorf("%q has no identity", name)
			}
		}
	})
}
