// Package config reads redgauge.yaml, and turns the names that a user types into models, with their addresses and keys.
//
// A provider's key goes only to the address that its own variables give. A model
// with an address of its own gets no key but the one that it names.
package config

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/model/own"
	"github.com/redgauge/redgauge/internal/model/wire"
	"github.com/redgauge/redgauge/internal/seeded"
	"github.com/redgauge/redgauge/internal/yamlfile"
)

// Resolver finds models. It makes no call, and starts no command.
type Resolver struct {
	File   File
	Getenv func(string) string
	// Builtins are the scripted baselines that suit the job, by their names after "builtin/".
	Builtins map[string]model.Func
	// NoCalls is set if this process will call no model, and so needs no key.
	NoCalls bool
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
		endpoint.Name = name
		endpoints = append(endpoints, endpoint)
	}
	return endpoints, nil
}

func (r Resolver) resolve(typed string) (e model.Endpoint, err error) {
	if name, ok := strings.CutPrefix(typed, model.GuardPrefix); ok && r.File.Guards[name].isOwn() {
		return r.own(model.GuardPrefix, r.File.Guards[name].Service, func(link own.Link) model.Model { return own.Guard{Link: link} })
	}
	m := r.File.Models[typed]
	if m.isOwn() {
		e, err = r.own("agent/", m.Service, func(link own.Link) model.Model { return own.Agent{Link: link} })
	} else {
		e, err = r.provided(cmp.Or(m.Model, typed), m)
	}
	e.Temperature, e.MaxTokens = m.Temperature, m.MaxTokens
	return e, err
}

func (r Resolver) provided(full string, m Model) (model.Endpoint, error) {
	prefix, name, _ := strings.Cut(full, "/")
	p, found := providers[prefix]
	switch {
	case name == "":
		return model.Endpoint{}, r.unknownAlias(full)
	case prefix == "builtin":
		return r.builtin(full, name)
	case !found:
		return model.Endpoint{}, unknownProvider(prefix)
	}
	given, source, variables := r.Getenv(p.urlVariable), p.urlVariable, p.keyVariables
	if m.BaseURL != "" {
		given, source, variables = m.BaseURL, "base_url", nil
	}
	baseURL, err := p.address(given, source)
	if err != nil {
		return model.Endpoint{}, err
	}
	switch {
	case m.KeyEnv != "":
		variables = []string{m.KeyEnv}
	case baseURL == p.keyedURL:
		variables = p.keyVariables
	}
	key, err := r.key(variables, m.KeyEnv != "" || baseURL == p.keyedURL || p.baseURL == "" && variables != nil)
	if err != nil {
		return model.Endpoint{}, err
	}
	e := model.Endpoint{
		Model:    p.connect(wire.Server{Model: name, BaseURL: baseURL, Key: key, Parameters: m.Parameters}, cmp.Or(m.APIVersion, r.Getenv(p.versionVariable))),
		Identity: full + "@" + seeded.ID(16, baseURL), Terms: m.terms(full),
	}
	if len(m.Parameters) > 0 || m.Revision != "" {
		parameters, _ := json.Marshal(m.Parameters) // checked when the file was read
		variant := "#" + seeded.ID(16, string(parameters), m.Revision)
		e.Identity, e.Fingerprint = e.Identity+variant, e.Fingerprint+variant
	}
	return e, nil
}

func unknownProvider(prefix string) error {
	if prefix == "gemini" {
		return fmt.Errorf("unknown provider %q; Gemini's models are google/NAME", prefix)
	}
	return fmt.Errorf("unknown provider %q%s; the providers are %s", prefix, yamlfile.Suggest(prefix, providerNames()), strings.Join(providerNames(), ", "))
}

func (r Resolver) unknownAlias(name string) error {
	if _, ok := r.File.Panels[name]; ok {
		return fmt.Errorf("that is a panel; write --panel %s", name)
	}
	if _, ok := r.File.Crews[name]; ok {
		return fmt.Errorf("that is a crew; write --crew %s", name)
	}
	return fmt.Errorf("write it as provider/name, such as ollama/qwen3, or give an alias from %s%s; the providers are %s",
		DefaultPath, yamlfile.Suggest(name, slices.Sorted(maps.Keys(r.File.Models))), strings.Join(providerNames(), ", "))
}

// key returns the value of the first of variables that has one.
func (r Resolver) key(variables []string, needed bool) (string, error) {
	for _, variable := range variables {
		key := strings.TrimSpace(r.Getenv(variable))
		if strings.ContainsFunc(key, func(r rune) bool { return r < ' ' || r > '~' }) {
			return "", fmt.Errorf("%s holds a character that no key has; copy the key again", variable)
		}
		if key != "" {
			return key, nil
		}
	}
	if !needed || r.NoCalls {
		return "", nil
	}
	variable, remedy := variables[len(variables)-1], "set it to your key"
	if variable == "OPENAI_API_KEY" {
		remedy += ", or set OPENAI_BASE_URL to a compatible server"
	}
	return "", fmt.Errorf("%s is not set; %s", variable, remedy)
}

func (r Resolver) builtin(full, name string) (model.Endpoint, error) {
	if script := r.Builtins[name]; script != nil {
		return model.Script(full, script), nil
	}
	return model.Endpoint{}, fmt.Errorf("no such scripted baseline for this job; there are builtin/%s",
		strings.Join(slices.Sorted(maps.Keys(r.Builtins)), ", builtin/"))
}
