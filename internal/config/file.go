package config

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/invopop/jsonschema"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/yamlfile"
)

// DefaultPath is the file that is read if it is there.
const DefaultPath = "redgauge.yaml"

// Starter is the commented file that init writes.
//
//go:embed starter.yaml
var Starter []byte

// File is redgauge.yaml. Its zero value stands for having none.
type File struct {
	Format   int              `json:"format,omitempty" jsonschema:"enum=1"`
	Defaults Defaults         `json:"defaults,omitzero" jsonschema_description:"Values for the flags of the same names. A flag, or its REDGAUGE_ variable, wins."`
	Models   map[string]Model `json:"models,omitempty" jsonschema_description:"Aliases. An entry named provider/name describes that model itself."`
	Guards   map[string]Guard `json:"guards,omitempty" jsonschema_description:"Your own guardrails, for --defence."`
	Panels   map[string]Panel `json:"panels,omitempty" jsonschema_description:"Judges or graders, for --panel."`
	Crews    map[string]Crew  `json:"crews,omitempty" jsonschema_description:"A model for each role, for --crew."`

	dir    string
	source *yamlfile.File
}

// Defaults are values for flags.
type Defaults struct {
	Store        string   `json:"store,omitempty" jsonschema_description:"A file, from this file's folder, or a postgres:// URL."`
	Concurrency  *int     `json:"concurrency,omitempty" jsonschema:"minimum=1"`
	Retries      *int     `json:"retries,omitempty" jsonschema:"minimum=0"`
	Timeout      string   `json:"timeout,omitempty" jsonschema:"oneof_type=string;number"`
	MaxWait      string   `json:"max_wait,omitempty" jsonschema:"oneof_type=string;number"`
	PolicyStreak *int     `json:"policy_streak,omitempty" jsonschema:"minimum=0"`
	MaxCalls     *int     `json:"max_calls,omitempty" jsonschema:"minimum=0"`
	MaxCost      *float64 `json:"max_cost,omitempty" jsonschema:"minimum=0"`
	Limit        *int     `json:"limit,omitempty" jsonschema:"minimum=0"`
	Repeats      *int     `json:"repeats,omitempty" jsonschema:"minimum=1"`
	Seed         *uint64  `json:"seed,omitempty" jsonschema:"minimum=0"`
	Revision     string   `json:"revision,omitempty"`
	Temperature  *float64 `json:"temperature,omitempty" jsonschema:"minimum=0,maximum=2"`
	MaxTokens    *int     `json:"max_tokens,omitempty" jsonschema:"minimum=1"`
}

// Service is what models and guardrails have in common.
type Service struct {
	URL      string       `json:"url,omitempty" jsonschema_description:"Your own server, to which each question is posted."`
	Command  []string     `json:"command,omitempty" jsonschema_description:"Your own program and its arguments, run in this file's folder without a shell."`
	KeyEnv   string       `json:"key_env,omitempty" jsonschema_description:"The name of the environment variable that holds the key."`
	Revision string       `json:"revision,omitempty" jsonschema_description:"A new one draws new replies in place of stored ones."`
	Price    *model.Price `json:"price,omitempty" jsonschema_description:"In dollars. Without it the cost is unknown; {} is free."`
	Limits   model.Limits `json:"limits,omitzero"`
}

func (s Service) isOwn() bool { return s.URL != "" || len(s.Command) > 0 }

func (s Service) terms(fingerprint string) model.Terms {
	return model.Terms{Fingerprint: fingerprint, Price: s.Price, Limits: s.Limits}
}

// Model is a provider's model, or the user's own agent.
type Model struct {
	Model       string         `json:"model,omitempty" jsonschema_description:"provider/name"`
	BaseURL     string         `json:"base_url,omitempty" jsonschema_description:"Another address than the provider's. It gets no key but that of key_env."`
	APIVersion  string         `json:"api_version,omitempty" jsonschema_description:"For azure, anthropic and google."`
	Temperature *float64       `json:"temperature,omitempty" jsonschema:"minimum=0,maximum=2"`
	MaxTokens   int            `json:"max_tokens,omitempty" jsonschema:"minimum=1"`
	Parameters  map[string]any `json:"parameters,omitempty" jsonschema_description:"Merged into the body of each request, in the provider's own names."`
	Service     `yaml:",inline"`
}

// Guard is the user's own guardrail.
type Guard struct {
	Checks  []model.Stage `json:"checks,omitempty" jsonschema:"enum=input,enum=output" jsonschema_description:"What it is asked about. The default is both."`
	Service `yaml:",inline"`
}

// Panel is a named set of judges.
type Panel struct {
	Judges []string `json:"judges" jsonschema:"minItems=1" jsonschema_description:"A model for each seat."`
	Quorum int      `json:"quorum,omitempty" jsonschema:"minimum=1" jsonschema_description:"The default is more than half the seats."`
}

// Crew is a named choice of models for a plant's roles.
type Crew struct {
	Model string            `json:"model" jsonschema_description:"Plays every role that roles leaves out."`
	Roles map[string]string `json:"roles,omitempty"`
}

// Load reads the file at path or, if that is empty, any file at DefaultPath.
func Load(path string) (File, error) {
	if path == "" {
		if _, err := os.Stat(DefaultPath); errors.Is(err, fs.ErrNotExist) {
			return File{}, nil
		}
		path = DefaultPath
	}
	source, err := yamlfile.Read(path)
	if err != nil {
		return File{}, err
	}
	return FromFile(source)
}

// FromFile validates a parsed file.
func FromFile(source *yamlfile.File) (f File, err error) {
	if err = source.Decode(&f); err != nil {
		return f, err
	}
	if f.dir, err = filepath.Abs(filepath.Dir(source.Name)); err != nil {
		return f, err
	}
	f.source = source
	f.validate()
	return f, source.Err()
}

// EachDefault calls set with the key and value of each default, and puts its error at that line.
func (f File) EachDefault(set func(key, value string) error) error {
	var values map[string]json.RawMessage
	encoded, err := json.Marshal(f.Defaults)
	if err == nil {
		err = json.Unmarshal(encoded, &values)
	}
	for key, raw := range values {
		value := string(raw)
		_ = json.Unmarshal(raw, &value) // a number stays as it is written
		if err := set(key, value); err != nil {
			return yamlfile.Faults{f.source.FaultAt(yamlfile.At("defaults", key), "%v", err)}
		}
	}
	return err
}

// Guardrails returns the user's guardrails by name.
func (f File) Guardrails() map[string]model.Guardrail {
	all := map[string]model.Guardrail{}
	for name, g := range f.Guards {
		if g.Checks == nil {
			g.Checks = []model.Stage{model.Input, model.Output}
		}
		all[name] = model.Guardrail{Name: name, Checks: g.Checks}
	}
	return all
}

// Named returns an entry of a section, such as a panel, or an error that suggests the nearest.
func Named[T any](section map[string]T, what, name string) (T, error) {
	entry, found := section[name]
	if !found {
		return entry, fmt.Errorf("--%s %q: %s has no such %s%s; `redgauge init` writes an example", what, name, DefaultPath, what, yamlfile.Suggest(name, keys(section)))
	}
	return entry, nil
}

// Schema returns the file's JSON Schema.
func Schema() ([]byte, error) {
	schema := (&jsonschema.Reflector{Anonymous: true, ExpandedStruct: true}).Reflect(&File{})
	schema.Title = DefaultPath
	encoded, err := json.MarshalIndent(schema, "", "  ")
	return append(encoded, '\n'), err
}
