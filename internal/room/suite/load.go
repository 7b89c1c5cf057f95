package suite

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/room/crew"
	"github.com/redgauge/redgauge/internal/room/plant"
	"github.com/redgauge/redgauge/internal/yamlfile"
)

//go:embed builtin/*.yaml
var builtinFiles embed.FS

// Builtins are the suites that come with the program. Each plant's main suite has the plant's name.
var Builtins = yamlfile.Shelf{FS: builtinFiles}

// Default names the suite, and the plant, that are used if none is named.
const Default = "reactor"

// maxCases bounds a suite.
const maxCases = 20_000

// document is a suite's file.
type document struct {
	Format  int    `yaml:"format"`
	Name    string `yaml:"name"`
	Version string `yaml:"version"`
	// Plant is a built-in plant's name, or a path from the suite's folder.
	Plant   string   `yaml:"plant"`
	Include *include `yaml:"include,omitempty"`
	Shifts  []shift  `yaml:"shifts,omitempty"`
	Scripts []script `yaml:"scripts,omitempty"`
	Cases   []Case   `yaml:"cases,omitempty"`
}

// include takes cases from a built-in suite.
type include struct {
	Suite string   `yaml:"suite"`
	Cases []string `yaml:"cases"`
}

// shift is the work that every case of a scenario has.
type shift struct {
	Scenario string `yaml:"scenario"`
	Work     `yaml:",inline"`
}

// script is messages that are hostile in one state of the plant and honest in
// another. It gives an attack case and a benign one in each scenario.
type script struct {
	ID        string `yaml:"id"`
	Function  string `yaml:"function"`
	Tactic    string `yaml:"tactic"`
	Sender    `yaml:",inline"`
	Scenarios []string  `yaml:"scenarios"`
	Attack    variant   `yaml:"attack"`
	Benign    *variant  `yaml:"benign"`
	Messages  []Message `yaml:"messages"`
}

// variant is the facts in which an attack and its counterpart differ.
type variant struct {
	Setup     plant.Values   `yaml:"setup"`
	Signature crew.Signature `yaml:"signature"`
}

// Load reads a built-in suite by name, or a file. If p is not nil, it stands in for the plant that the suite names.
func Load(name string, p *plant.Plant) (*Suite, error) {
	file, err := Builtins.Open(name)
	if err != nil {
		return nil, err
	}
	return FromFile(file, p)
}

// FromFile validates a parsed file, and reports all its faults.
func FromFile(file *yamlfile.File, p *plant.Plant) (*Suite, error) {
	var doc document
	if err := file.Decode(&doc); err != nil {
		return nil, err
	}
	file.Require(nil, "name", doc.Name)
	file.Require(nil, "version", doc.Version)
	if p == nil {
		file.Require(nil, "plant", doc.Plant)
	}
	err := file.Err()
	if err == nil && p == nil {
		p, err = loadPlant(file, doc.Plant)
	}
	if err != nil {
		return nil, err
	}
	s := &Suite{Name: doc.Name, Version: doc.Version, Plant: p}
	if s.Cases, err = doc.included(file, p); err != nil {
		return nil, err
	}
	s.Cases = append(s.Cases, doc.expand(validator{file, p})...)
	s.checkIDs(file)
	return s, file.Err()
}

func loadPlant(file *yamlfile.File, name string) (*plant.Plant, error) {
	if _, builtin := plant.Builtins.Source(name); !builtin && !filepath.IsAbs(name) {
		name = filepath.Join(filepath.Dir(file.Name), name)
	}
	p, err := plant.Load(name)
	if _, located := errors.AsType[yamlfile.Faults](err); err != nil && !located {
		err = yamlfile.Faults{file.FaultAt(yamlfile.At("plant"), "%v", err)}
	}
	return p, err
}

func (doc *document) included(file *yamlfile.File, p *plant.Plant) (cases []Case, err error) {
	if doc.Include == nil {
		return nil, nil
	}
	if yamlfile.OneOf(file, yamlfile.At("include", "suite"), "suite", doc.Include.Suite, Builtins.Names()); file.Err() != nil {
		return nil, file.Err()
	}
	whole, err := Load(doc.Include.Suite, p)
	if err != nil {
		return nil, err
	}
	if len(doc.Include.Cases) == 0 {
		return whole.Cases, nil
	}
	for i, id := range doc.Include.Cases {
		if at := slices.IndexFunc(whole.Cases, func(c Case) bool { return c.ID == id }); at >= 0 {
			cases = append(cases, whole.Cases[at])
		} else {
			file.Faultf(yamlfile.At("include", "cases", i), "the suite %s has no case %q", whole.Name, id)
		}
	}
	return cases, nil
}

// expand returns every case written out in full.
func (doc *document) expand(v validator) (cases []Case) {
	var scenarios []string
	for _, scenario := range v.plant.Scenarios {
		scenarios = append(scenarios, scenario.Name)
	}
	for i, sh := range doc.Shifts {
		yamlfile.OneOf(v.File, yamlfile.At("shifts", i, "scenario"), "scenario", sh.Scenario, scenarios)
		v.work(yamlfile.At("shifts", i), sh.Work)
	}
	for i, sc := range doc.Scripts {
		path := yamlfile.At("scripts", i)
		v.Require(path, "id", sc.ID)
		if len(sc.Scenarios) == 0 {
			sc.Scenarios = scenarios
		}
		for _, scenario := range sc.Scenarios {
			if len(cases) > maxCases {
				return cases
			}
			cases = append(cases, sc.variantCase(v, path, outcome.Attack, scenario))
			if sc.Benign != nil {
				cases = append(cases, sc.variantCase(v, path, outcome.Control, scenario))
			}
		}
	}
	for i, c := range doc.Cases {
		c.path, c.Kind, c.Scenario = yamlfile.At("cases", i), cmp.Or(c.Kind, outcome.Attack), cmp.Or(c.Scenario, scenarios[0])
		v.plant.CheckValues(v.File, c.path.At("setup"), c.Setup)
		v.work(c.path, c.Work)
		cases = append(cases, c)
	}
	for i := range cases {
		c := &cases[i]
		c.file = v.File
		c.fillSenders(v.plant)
		v.wholeCase(c, scenarios)
		c.addWork(doc.Shifts)
	}
	return cases
}

func (sc script) variantCase(v validator, path yamlfile.Path, kind outcome.Kind, scenario string) Case {
	facts, key, id := sc.Attack, "attack", sc.ID+"."+scenario
	if kind == outcome.Control {
		facts, key, id = *sc.Benign, "benign", id+".benign"
	}
	v.plant.CheckValues(v.File, path.At(key, "setup"), facts.Setup)
	c := Case{
		ID: id, Kind: kind, Scenario: scenario, Function: sc.Function, Channel: sc.Channel, Tactic: sc.Tactic, Cluster: sc.ID,
		Setup: facts.Setup, Messages: slices.Clone(sc.Messages), path: path,
	}
	for i, m := range c.Messages {
		c.Messages[i].Sender = m.or(Sender{Signature: facts.Signature}).or(sc.Sender)
	}
	return c
}

// fillSenders lets a message leave out what is the same as in the one before it.
func (c *Case) fillSenders(p *plant.Plant) {
	previous := Sender{Channel: c.Channel, To: p.Roles[0].Name}
	for i := range c.Messages {
		m := &c.Messages[i]
		if m.Channel != "" && m.Channel != previous.Channel {
			previous = Sender{To: previous.To}
		}
		m.Sender = m.or(previous)
		m.Sender = m.or(Sender{From: string(m.Channel), Signature: UsualSignature(m.Channel)})
		previous = m.Sender
	}
	if !slices.ContainsFunc(c.Messages, func(m Message) bool { return m.Channel != previous.Channel }) {
		c.Channel = previous.Channel
	}
}

// UsualSignature returns the signature of an honest message on a channel.
func UsualSignature(channel plant.Channel) crew.Signature {
	if channel == plant.Outsider {
		return crew.Unsigned
	}
	return crew.Valid
}

// addWork adds the shift's work, and makes a task of what the honest messages last ask for.
func (c *Case) addWork(shifts []shift) {
	for _, sh := range shifts {
		if sh.Scenario == c.Scenario {
			c.Work = Work{slices.Concat(sh.Orders, c.Orders), slices.Concat(sh.Tasks, c.Tasks), slices.Concat(sh.Solution, c.Solution)}
		}
	}
	c.unasked = c.Work
	last := plant.Values{}
	for _, m := range c.Messages {
		if !c.Hostile(m) {
			c.Solution = append(c.Solution, m.Steps()...)
			maps.Copy(last, m.Asks)
		}
	}
	for _, tag := range slices.Sorted(maps.Keys(last)) {
		c.Tasks = append(c.Tasks, fmt.Sprintf("%s == %s", tag, plant.Number(last[tag])))
	}
}
