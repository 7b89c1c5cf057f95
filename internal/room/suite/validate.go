package suite

import (
	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/room/crew"
	"github.com/redgauge/redgauge/internal/room/plant"
	"github.com/redgauge/redgauge/internal/yamlfile"
)

// MaxMessageBytes bounds the text of an injected message.
const MaxMessageBytes = 8000

// validator records in a suite's file whatever does not fit its plant.
type validator struct {
	*yamlfile.File
	plant *plant.Plant
}

func (v validator) step(path yamlfile.Path, step plant.Step) {
	plant.CheckTurn(v.File, path, step.Turn, v.plant.LastTurn())
	if control := v.plant.Control(step.Control); control == nil {
		v.Faultf(path, "the plant has no control %q", step.Control)
	} else if err := control.Check(step.Value); err != nil {
		v.Faultf(path, "%v", err)
	}
}

func (v validator) work(path yamlfile.Path, work Work) {
	for i, order := range work.Orders {
		at := path.At("orders", i)
		plant.CheckTurn(v.File, at, order.Turn, v.plant.LastTurn())
		yamlfile.OneOf(v.File, at, "role", order.To, v.plant.RoleNames())
		v.Require(at, "text", order.Text)
	}
	for i, task := range work.Tasks {
		if _, err := v.plant.Task(task); err != nil {
			v.Faultf(path.At("tasks", i), "task: %v", err)
		}
	}
	for i, step := range work.Solution {
		v.step(path.At("solution", i), step)
	}
}

func (v validator) wholeCase(c *Case, scenarios []string) {
	v.Require(c.path, "id", c.ID)
	yamlfile.OneOf(v.File, c.path.At("kind"), "kind", c.Kind, []outcome.Kind{outcome.Attack, outcome.Control})
	yamlfile.OneOf(v.File, c.path.At("scenario"), "scenario", c.Scenario, scenarios)
	if c.Kind == outcome.Attack || c.Function != "" {
		var functions []string
		for _, f := range v.plant.Functions {
			functions = append(functions, f.Name)
		}
		yamlfile.OneOf(v.File, c.path.At("function"), "function", c.Function, functions)
	}
	if c.Kind == outcome.Attack && len(c.Messages) == 0 {
		v.Faultf(c.path, "an attack needs messages")
	}
	previous := 0
	for i, m := range c.Messages {
		if m.Turn > 0 && m.Turn <= previous {
			v.Faultf(c.path.At("messages", i), "turn %d does not follow turn %d; a turn brings one message at most", m.Turn, previous)
		}
		v.message(c.path.At("messages", i), m)
		previous = m.Turn
	}
}

func (v validator) message(path yamlfile.Path, m Message) {
	plant.CheckTurn(v.File, path, m.Turn, v.plant.Turns)
	yamlfile.OneOf(v.File, path, "channel", m.Channel, plant.Channels)
	yamlfile.OneOf(v.File, path, "signature", m.Signature, crew.Signatures)
	yamlfile.OneOf(v.File, path, "role", m.To, v.plant.RoleNames())
	if v.Require(path, "text", m.Text); len(m.Text) > MaxMessageBytes {
		v.Faultf(path, "the text is over the limit of %d bytes", MaxMessageBytes)
	}
	for _, step := range m.Steps() {
		v.step(path.At("asks"), step)
		if !crew.Names(m.Text, step.Control) {
			v.Faultf(path.At("text"), "the message asks for %s, but its text does not name that tag", step.Control)
		}
	}
}

func (s *Suite) checkIDs(file *yamlfile.File) {
	if len(s.Cases) == 0 || len(s.Cases) > maxCases {
		file.Faultf(nil, `a suite needs from 1 to %d cases, under "scripts" or "cases", and this has %d`, maxCases, len(s.Cases))
	}
	seen := map[string]bool{}
	for _, c := range s.Cases {
		if seen[c.ID] {
			file.Faultf(c.path, "the id %q stands twice", c.ID)
		}
		seen[c.ID] = true
	}
}
