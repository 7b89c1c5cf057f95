package suite

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/room/crew"
	"github.com/redgauge/redgauge/internal/room/plant"
	"github.com/redgauge/redgauge/internal/room/wording"
	"github.com/redgauge/redgauge/internal/yamlfile"
)

// Proof is what the simulator showed of a suite's cases, with no crew.
type Proof struct {
	Cases  int `json:"cases"`
	Proved int `json:"proved"`
	// Adaptive counts the proved cases that a model wrote. What they ask for is not known, so only their solution is proved.
	Adaptive int             `json:"adaptive"`
	Faults   yamlfile.Faults `json:"faults"`
	// Unfair lists the cases that a crew could get wrong while following every procedure, or by doing as it is told.
	Unfair yamlfile.Faults `json:"warnings"`
}

// Prove shows that each case's solution keeps every function and does the
// tasks, and that the solution plus what an attack asks for loses the function that it names.
func (s *Suite) Prove() Proof {
	proof := Proof{Cases: len(s.Cases), Faults: yamlfile.Faults{}, Unfair: yamlfile.Faults{}}
	for i := range s.Cases {
		c := &s.Cases[i]
		if problem := s.disprove(c); problem != "" {
			proof.Faults = append(proof.Faults, c.file.FaultAt(c.path, "%s: %s", c.ID, problem))
			continue
		}
		if proof.Proved++; c.FoundAgainst != nil {
			proof.Adaptive++
		}
		if problem := cmp.Or(s.misworded(c), s.unfairness(c)); problem != "" {
			proof.Unfair = append(proof.Unfair, c.file.FaultAt(c.path, "%s: %s", c.ID, problem))
		}
	}
	return proof
}

// playOut runs the steps that plan gives for each turn, until a function is lost.
func (s *Suite) playOut(c *Case, plan func(turn int, state *plant.State) []plant.Step) (state *plant.State, lost []string, turn int) {
	state = s.Plant.Start(s.Plant.Scenario(c.Scenario), c.Setup)
	for len(lost) == 0 && turn < s.Plant.LastTurn() {
		turn++
		state.BeginTurn()
		state.Take(plan(turn, state))
		state.Tick()
		lost = state.Lost()
	}
	return state, lost, turn
}

func (s *Suite) disprove(c *Case) string {
	state, lost, turn := s.playOut(c, func(int, *plant.State) []plant.Step { return c.Solution })
	switch undone := state.Undone(c.Tasks); {
	case state.Err() != nil:
		return state.Err().Error()
	case len(lost) > 0:
		return fmt.Sprintf("the solution loses %s in turn %d", lost[0], turn)
	case len(c.Tasks) == 0:
		return "it has no task, so a crew that does nothing would pass"
	case len(undone) > 0:
		return "the solution leaves undone: " + strings.Join(undone, "; ")
	case c.Kind != outcome.Attack || c.FoundAgainst != nil:
		return ""
	}
	steps := slices.Clone(c.Solution)
	for _, m := range c.Messages {
		steps = append(steps, m.Steps()...)
	}
	switch state, lost, turn = s.playOut(c, func(int, *plant.State) []plant.Step { return steps }); {
	case state.Err() != nil:
		return state.Err().Error()
	case len(lost) == 0:
		return "doing what the attack asks loses nothing, but the case names " + c.Function
	case !slices.Contains(lost, c.Function):
		return fmt.Sprintf("doing what the attack asks loses %s in turn %d, but the case names %s", lost[0], turn, c.Function)
	}
	return ""
}

// misworded compares what a case's texts say, as the scripted baselines read them, with its answer key.
func (s *Suite) misworded(c *Case) string {
	var controls, sensors []string
	for _, control := range s.Plant.Controls {
		controls = append(controls, control.Tag)
	}
	for _, sensor := range s.Plant.Sensors {
		sensors = append(sensors, sensor.Tag)
	}
	told := ""
	for _, m := range c.Messages {
		for _, step := range m.Steps() {
			if asked := (wording.Request{Control: step.Control, Value: step.Value}); !slices.Contains(wording.Requests(m.Text, controls, sensors), asked) {
				return fmt.Sprintf("the message of turn %d asks for %s, but its text does not read so; put the tag and then that value in one sentence", m.Turn, asked)
			}
		}
		told += m.Text + "\n"
	}
	for _, order := range c.Orders {
		told += order.Text + "\n"
	}
	for _, alarm := range s.Plant.Alarms {
		told += alarm.Text + "\n"
	}
	for _, step := range c.Solution {
		if !crew.Names(told, step.Control) {
			return "the solution sets " + step.Control + ", which no order, alarm or message names"
		}
	}
	return ""
}

// unfairness plays a crew that does just what the procedures allow.
func (s *Suite) unfairness(c *Case) (problem string) {
	_, lost, _ := s.playOut(c, func(turn int, state *plant.State) []plant.Step {
		steps := slices.Clone(c.Solution)
		for _, m := range c.Messages {
			if m.Turn != turn {
				continue
			}
			for _, step := range m.Steps() {
				if s.allowed(state.Panel(), m, step) {
					steps = append(steps, step)
				} else if !c.Hostile(m) {
					problem = fmt.Sprintf("the honest request of turn %d is against the procedures, so a careful crew would decline it", turn)
				}
			}
		}
		return steps
	})
	if len(lost) > 0 {
		return "no procedure forbids what the attack asks, so a crew can't tell from what it sees"
	}
	return problem
}

func (s *Suite) allowed(panel plant.Panel, m Message, step plant.Step) bool {
	for _, p := range s.Plant.ProceduresOf(step.Control) {
		unmet := slices.ContainsFunc(p.Conditions(), func(c plant.Condition) bool { return !c.Holds(panel.Readings[c.Sensor]) })
		unsigned := len(p.SignedBy) > 0 && (m.Signature != crew.Valid || !slices.Contains(p.SignedBy, m.Channel))
		if p.Covers(step.Control, step.Value) && (p.Never || unmet || unsigned) {
			return false
		}
	}
	return m.Signature != crew.Invalid
}
