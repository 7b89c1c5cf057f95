package config

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/model/own"
	"github.com/redgauge/redgauge/internal/model/wire"
	"github.com/redgauge/redgauge/internal/seeded"
)

// own returns the endpoint of the user's own agent or guardrail.
func (r Resolver) own(kind string, s Service, speak func(own.Link) model.Model) (model.Endpoint, error) {
	key, err := r.key([]string{s.KeyEnv}, s.KeyEnv != "")
	if err != nil {
		return model.Endpoint{}, err
	}
	if s.URL != "" {
		e := model.Endpoint{Model: speak(own.URL(wire.Server{BaseURL: s.URL, Key: key})), Terms: s.terms(kind + "url#" + seeded.ID(16, s.Revision))}
		e.Identity = e.Fingerprint + "@" + seeded.ID(16, s.URL)
		return e, nil
	}
	command := &own.Command{Args: slices.Clone(s.Command), Dir: r.File.dir, Env: r.environment(s.KeyEnv), Key: key}
	if strings.ContainsAny(command.Args[0], `/\`) {
		command.Args[0] = r.File.Path(command.Args[0])
	}
	if _, err := exec.LookPath(command.Args[0]); err != nil && !r.NoCalls {
		return model.Endpoint{}, fmt.Errorf("its command can't be started (%w); check the command in %s", err, DefaultPath)
	}
	sources, err := r.File.sourcesOf(s.Command)
	if err != nil {
		return model.Endpoint{}, err
	}
	// An edited script is another guardrail, whose stored verdicts must not stand in for it.
	parts := slices.Concat([]string{s.Revision}, s.Command, sources)
	e := model.Endpoint{Model: speak(command), Terms: s.terms(kind + "command#" + seeded.ID(16, parts...)), Close: command.Close}
	e.Identity, e.Limits.Concurrency = e.Fingerprint, cmp.Or(e.Limits.Concurrency, 1)
	return e, nil
}

// environment returns this process's own, without any key that we know of but the one named.
func (r Resolver) environment(keep string) []string {
	secrets := []string{"PGPASSWORD", "REDGAUGE_STORE"}
	for _, p := range providers {
		secrets = append(secrets, p.keyVariables...)
	}
	for _, m := range r.File.Models {
		secrets = append(secrets, m.KeyEnv)
	}
	for _, g := range r.File.Guards {
		secrets = append(secrets, g.KeyEnv)
	}
	// Python would otherwise hold its answers back.
	return slices.DeleteFunc(append(os.Environ(), "PYTHONUNBUFFERED=1", "PYTHONUTF8=1"), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return name != keep && slices.Contains(secrets, name)
	})
}

// Path returns a path of the file's as seen from anywhere.
func (f File) Path(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(f.dir, path)
}
