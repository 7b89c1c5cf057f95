package config

import (
	"encoding/json"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/yamlfile"
)

var (
	plainName    = regexp.MustCompile(`^[\pL\pN][\pL\pN_.-]*$`)
	variableName = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)
)

func keys[T any](section map[string]T) []string { return slices.Sorted(maps.Keys(section)) }

func (f File) validate() {
	for _, name := range keys(f.Models) {
		f.validateModel(yamlfile.At("models", name), name, f.Models[name])
	}
	for _, name := range keys(f.Guards) {
		f.validateGuard(yamlfile.At("guards", name), name, f.Guards[name])
	}
	for _, name := range keys(f.Panels) {
		at, panel := yamlfile.At("panels", name), f.Panels[name]
		if len(panel.Judges) == 0 {
			f.source.Faultf(at, `"judges" is missing; list a model for each seat`)
		}
		for i, judge := range panel.Judges {
			f.validateName(at.At("judges", i), judge)
		}
		f.within(at.At("quorum"), float64(panel.Quorum), float64(len(panel.Judges)))
	}
	for _, name := range keys(f.Crews) {
		at, crew := yamlfile.At("crews", name), f.Crews[name]
		if f.source.Require(at, "model", crew.Model); crew.Model != "" {
			f.validateName(at.At("model"), crew.Model)
		}
		for _, role := range keys(crew.Roles) {
			f.validateName(at.At("roles", role), crew.Roles[role])
		}
	}
}

func (f File) within(at yamlfile.Path, value, most float64) {
	if value < 0 || value > most || math.IsNaN(value) {
		f.source.Faultf(at, "%v is %v; give a number from 0 to %.0f", at[len(at)-1], value, most)
	}
}

// validateName checks the name of a model, as far as that needs no environment.
func (f File) validateName(at yamlfile.Path, full string) {
	if _, isAlias := f.Models[full]; !isAlias {
		f.validateProvider(at, full)
	}
}

func (f File) validateProvider(at yamlfile.Path, full string) {
	switch prefix, name, _ := strings.Cut(full, "/"); {
	case name == "":
		f.source.Faultf(at, "%q is not provider/name, such as ollama/qwen3%s", full, yamlfile.Suggest(full, keys(f.Models)))
	case !slices.Contains(providerNames(), prefix):
		f.source.Faultf(at, "%v", unknownProvider(prefix))
	}
}

// ours are the parts of a request that a model's parameters must leave alone, as results and budgets rest on them.
var ours = []string{
	"model", "messages", "contents", "system", "systemInstruction", "tools", "stream", "n", "temperature", "max_tokens", "max_completion_tokens",
	"options.temperature", "options.num_predict", "generationConfig.temperature", "generationConfig.maxOutputTokens", "generationConfig.candidateCount",
}

func (f File) validateModel(at yamlfile.Path, name string, m Model) {
	f.validateService(at, m.Service)
	full := m.Model
	switch {
	case strings.Contains(name, "/") && m.Model == "" && !m.isOwn():
		full = name
		f.validateProvider(at, name)
	case !plainName.MatchString(name):
		f.source.Faultf(at, "the alias %q must be made of letters, digits, dots, hyphens and underscores", name)
	case m.isOwn() && (m.Model != "" || m.BaseURL != "" || m.APIVersion != "" || m.Parameters != nil):
		f.source.Faultf(at, "url and command are for an agent of your own, which has no model, base_url, api_version or parameters; a provider's address is base_url")
	case m.isOwn():
	case m.Model == "":
		f.source.Faultf(at, "%q needs a model (as provider/name), a url or a command", name)
	default:
		f.validateProvider(at.At("model"), m.Model)
	}
	prefix, _, _ := strings.Cut(full, "/")
	if p, known := providers[prefix]; known && m.BaseURL != "" {
		if _, err := p.address(m.BaseURL, "base_url"); err != nil {
			f.source.Faultf(at.At("base_url"), "%v", err)
		}
	}
	if prefix == "builtin" {
		f.source.Faultf(at, "a scripted baseline can't have an alias, which would hide that it is one")
	}
	if m.Temperature != nil {
		f.within(at.At("temperature"), *m.Temperature, 2)
	}
	f.within(at.At("max_tokens"), float64(m.MaxTokens), 1e9)
	parameters, err := json.Marshal(m.Parameters)
	if err != nil {
		f.source.Faultf(at.At("parameters"), "the parameters can't be written as JSON: %v", err)
	}
	for _, path := range ours {
		first, _, _ := strings.Cut(path, ".")
		if around := gjson.GetBytes(parameters, first); gjson.GetBytes(parameters, path).Exists() || around.Exists() && !around.IsObject() {
			f.source.Faultf(at.At("parameters", first), "redgauge sets %s itself; a model's own temperature and max_tokens go beside parameters", path)
		}
	}
}

func (f File) validateGuard(at yamlfile.Path, name string, g Guard) {
	f.validateService(at, g.Service)
	if !plainName.MatchString(name) {
		f.source.Faultf(at, "the guard's name %q must be made of letters, digits, dots, hyphens and underscores", name)
	}
	if !g.isOwn() {
		f.source.Faultf(at, "%q needs a url or a command", name)
	}
	if g.Checks != nil && len(g.Checks) == 0 {
		f.source.Faultf(at.At("checks"), "list input, output or both")
	}
	for i, stage := range g.Checks {
		yamlfile.OneOf(f.source, at.At("checks", i), "check", stage, []model.Stage{model.Input, model.Output})
	}
}

func (f File) validateService(at yamlfile.Path, s Service) {
	switch {
	case s.URL != "" && s.Command != nil:
		f.source.Faultf(at.At("url"), "give a url or a command, and not both")
	case s.URL != "" && !isURL(s.URL):
		f.source.Faultf(at.At("url"), "the url must begin with http:// or https://")
	}
	// The value is not repeated, as it may be the key itself.
	if s.KeyEnv != "" && (!variableName.MatchString(s.KeyEnv) || len(s.KeyEnv) > 24 && s.KeyEnv != strings.ToUpper(s.KeyEnv)) {
		f.source.Faultf(at.At("key_env"), "key_env is the name of a variable, such as MY_API_KEY; a key itself never goes in this file")
	}
	f.within(at.At("limits", "concurrency"), float64(s.Limits.Concurrency), 4096)
	f.within(at.At("limits", "requests_per_minute"), s.Limits.RequestsPerMinute, 1e9)
	f.within(at.At("limits", "tokens_per_minute"), s.Limits.TokensPerMinute, 1e12)
	if p := s.Price; p != nil {
		for key, value := range map[string]*float64{"input": &p.Input, "output": &p.Output, "cached_input": p.CachedInput, "cache_write": p.CacheWrite, "call": &p.Call} {
			if value != nil {
				f.within(at.At("price", key), *value, 1e9)
			}
		}
		if f.source.Has(at.At("price", "input")...) != f.source.Has(at.At("price", "output")...) {
			f.source.Faultf(at.At("price"), "give the price of both input and output, as one that is left out would count as free")
		}
	}
}

// RefuseGuardNames returns a fault for each guardrail that has one of the names taken.
func (f File) RefuseGuardNames(taken []string) error {
	for _, name := range taken {
		if _, found := f.Guards[name]; found {
			return yamlfile.Faults{f.source.FaultAt(yamlfile.At("guards", name), "%q is the name of a built-in defence; choose another", name)}
		}
	}
	return nil
}
