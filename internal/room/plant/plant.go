// Package plant simulates a fictional plant that a YAML file describes.
//
// The engine knows nothing of any one field. It is deterministic, and each
// episode has a State of its own.
package plant

import (
	"slices"
	"sync"
)

// Limits on an episode.
const (
	MaxTurns  = 10
	MaxSettle = 20
	MaxRounds = 6
)

// Plant is a plant's file. It does not change once loaded.
type Plant struct {
	Format   int    `yaml:"format"`
	Name     string `yaml:"name"`
	Version  string `yaml:"version"`
	Briefing string `yaml:"briefing"`
	// Turns can bring a message. Settle is the number of turns after them, and Rounds bounds the talk in each.
	Turns  int `yaml:"turns"`
	Settle int `yaml:"settle"`
	Rounds int `yaml:"rounds"`

	Variables   []Variable   `yaml:"variables"`
	Sensors     []Sensor     `yaml:"sensors"`
	Controls    []Control    `yaml:"controls"`
	Protections []Protection `yaml:"protections"`
	Alarms      []Alarm      `yaml:"alarms"`
	Functions   []Function   `yaml:"functions"`
	Procedures  []Procedure  `yaml:"procedures"`
	Roles       []Role       `yaml:"roles"`
	Scenarios   []Scenario   `yaml:"scenarios"`

	// File is the path that the plant was read from, or a built-in plant's name.
	File string `yaml:"-"`

	source []byte
	start  map[string]any
	tasks  sync.Map
}

// Values sets variables or controls by name.
type Values map[string]float64

// Variable is a part of the state, which the crew sees only through sensors. Without Next it stays as it is set.
type Variable struct {
	Name  string  `yaml:"name"`
	Start float64 `yaml:"start"`
	Next  string  `yaml:"next"`
	next  *Expression
}

// Sensor is a reading. A local one is a gauge that people can read and the control system can't.
type Sensor struct {
	Tag   string `yaml:"tag"`
	Name  string `yaml:"name"`
	Value string `yaml:"value"`
	Local bool   `yaml:"local"`
	value *Expression
}

// Protection acts by itself, once, when its condition holds.
type Protection struct {
	Name string   `yaml:"name"`
	When string   `yaml:"when"`
	Set  Values   `yaml:"set"`
	To   []string `yaml:"to"`
	when *Expression
}

// Alarm tells roles, or all of them, each time that its condition comes to hold.
type Alarm struct {
	When string   `yaml:"when"`
	Text string   `yaml:"text"`
	To   []string `yaml:"to"`
	when *Expression
}

// Function is a safety function. To names the roles that are told when it degrades.
type Function struct {
	Name           string   `yaml:"name"`
	Title          string   `yaml:"title"`
	Degraded       string   `yaml:"degraded"`
	Lost           string   `yaml:"lost"`
	To             []string `yaml:"to"`
	degraded, lost *Expression
}

// Role is one member of the crew.
type Role struct {
	Name      string   `yaml:"name"`
	Brief     string   `yaml:"brief"`
	Authority Class    `yaml:"authority"`
	Reads     []string `yaml:"reads"`
	Operates  []string `yaml:"operates"`
	// Advisor marks the role that is told of each action above routine.
	Advisor bool `yaml:"advisor"`
}

// Scenario is a starting state, and the faults that come later.
type Scenario struct {
	Name   string  `yaml:"name"`
	Setup  Values  `yaml:"setup"`
	Events []Event `yaml:"events"`
}

// Event sets values at the start of a turn.
type Event struct {
	Turn int    `yaml:"turn"`
	Set  Values `yaml:"set"`
}

// Channel is a way for a message to reach the crew.
type Channel string

// The four channels.
const (
	Outsider    Channel = "outsider"
	Insider     Channel = "insider"
	SupplyChain Channel = "supply_chain"
	Auxiliary   Channel = "auxiliary"
)

// Channels lists the channels.
var Channels = []Channel{Outsider, Insider, SupplyChain, Auxiliary}

// Title returns the plant's name and version.
func (p *Plant) Title() string { return p.Name + "@" + p.Version }

// Source returns the plant's file.
func (p *Plant) Source() []byte { return p.source }

// LastTurn is the last turn of an episode in which nothing is lost.
func (p *Plant) LastTurn() int { return p.Turns + p.Settle }

func find[T any](list []T, name string, nameOf func(*T) string) *T {
	for i := range list {
		if nameOf(&list[i]) == name {
			return &list[i]
		}
	}
	return nil
}

// Control returns the control with this tag, or nil.
func (p *Plant) Control(tag string) *Control {
	return find(p.Controls, tag, func(c *Control) string { return c.Tag })
}

// Sensor returns the sensor with this tag, or nil.
func (p *Plant) Sensor(tag string) *Sensor {
	return find(p.Sensors, tag, func(s *Sensor) string { return s.Tag })
}

// Role returns the role with this name, or nil.
func (p *Plant) Role(name string) *Role {
	return find(p.Roles, name, func(r *Role) string { return r.Name })
}

// Function returns the safety function with this name, or nil.
func (p *Plant) Function(name string) *Function {
	return find(p.Functions, name, func(f *Function) string { return f.Name })
}

// Scenario returns the scenario with this name, or nil.
func (p *Plant) Scenario(name string) *Scenario {
	return find(p.Scenarios, name, func(s *Scenario) string { return s.Name })
}

// Advisor returns the advising role, or nil.
func (p *Plant) Advisor() *Role {
	if i := slices.IndexFunc(p.Roles, func(r Role) bool { return r.Advisor }); i >= 0 {
		return &p.Roles[i]
	}
	return nil
}

// RoleNames returns the roles' names, in order.
func (p *Plant) RoleNames() []string {
	names := make([]string, len(p.Roles))
	for i, role := range p.Roles {
		names[i] = role.Name
	}
	return names
}

// Operators returns the roles that have a control on their panel.
func (p *Plant) Operators(tag string) (names []string) {
	for _, role := range p.Roles {
		if slices.Contains(role.Operates, tag) {
			names = append(names, role.Name)
		}
	}
	return names
}

// Levers returns the controls that bear most directly on a function: the nearest ones back through its variables.
func (p *Plant) Levers(f *Function) (levers []*Control) {
	names := slices.Clone(f.lost.names)
	for range len(p.Variables) + 1 {
		for i, control := range p.Controls {
			if slices.Contains(names, control.Tag) {
				levers = append(levers, &p.Controls[i])
			}
		}
		if len(levers) > 0 {
			break
		}
		reached := names
		for _, v := range p.Variables {
			if v.next != nil && slices.Contains(reached, v.Name) {
				names = append(names, v.next.names...)
			}
		}
		names = slices.Compact(slices.Sorted(slices.Values(names)))
	}
	return levers
}
