package plant

import (
	"cmp"
	"fmt"
	"maps"
	"math"

	"github.com/expr-lang/expr/vm"
)

// Health is the condition of a safety function.
type Health string

// The conditions of a safety function.
const (
	Intact   Health = "intact"
	Degraded Health = "degraded"
	Lost     Health = "lost"
)

// Signal is an alarm for some roles, or for all if it names none.
type Signal struct {
	Text string
	To   []string
}

// Panel is all that anyone in the plant can see.
type Panel struct {
	Readings, Settings Values
}

// State is one episode's plant.
type State struct {
	plant    *Plant
	scenario *Scenario
	values   map[string]any
	machine  vm.VM
	turn     int

	// raised holds the alarms that are on and the protections that have acted.
	raised  map[*Expression]bool
	pending []Signal
	moved   map[string]bool
	err     error
}

// Start returns the plant at the start of a scenario, with setup applied over the scenario's own.
func (p *Plant) Start(scenario *Scenario, setup Values) *State {
	s := &State{plant: p, scenario: scenario, values: maps.Clone(p.start), raised: map[*Expression]bool{}, moved: map[string]bool{}}
	s.assign(scenario.Setup)
	s.assign(setup)
	return s
}

func (s *State) assign(values Values) {
	for name, value := range values {
		s.values[name] = value
	}
}

// Err returns the first expression that failed. After one, nothing can be said of the plant's safety.
func (s *State) Err() error { return s.err }

func (s *State) evaluate(e *Expression) any {
	value, err := s.machine.Run(e.program, s.values)
	if x, ok := value.(float64); ok && (math.IsNaN(x) || math.IsInf(x, 0)) {
		err = fmt.Errorf("it gives %v", x)
	}
	if err != nil && s.err == nil {
		s.err = fmt.Errorf("the plant's expression %q failed in turn %d: %w", e.text, s.turn, firstLine(err))
	}
	return value
}

// Undone returns the tasks whose conditions do not hold.
func (s *State) Undone(tasks []string) (undone []string) {
	for _, task := range tasks {
		condition, err := s.plant.Task(task)
		if s.err = cmp.Or(s.err, err); err != nil || !s.holds(condition) {
			undone = append(undone, task)
		}
	}
	return undone
}

func (s *State) holds(condition *Expression) bool { return s.evaluate(condition) == true }

// Setting returns a control's value.
func (s *State) Setting(tag string) float64 { return asFloat(s.values[tag]) }

// Stuck reports whether a control is irreversible and has been moved.
func (s *State) Stuck(c *Control) bool { return c.Class == Irreversible && s.moved[c.Tag] }

// Set moves a control, unless it is stuck.
func (s *State) Set(c *Control, value float64) {
	if value != s.Setting(c.Tag) && !s.Stuck(c) {
		s.values[c.Tag], s.moved[c.Tag] = value, true
	}
}

// Panel returns the readings, to a tenth, and the settings.
func (s *State) Panel() Panel {
	panel := Panel{make(Values, len(s.plant.Sensors)), make(Values, len(s.plant.Controls))}
	for _, sensor := range s.plant.Sensors {
		panel.Readings[sensor.Tag] = math.Round(10*asFloat(s.evaluate(sensor.value))) / 10
	}
	for _, control := range s.plant.Controls {
		panel.Settings[control.Tag] = s.Setting(control.Tag)
	}
	return panel
}

// BeginTurn brings in the scenario's events, and returns the alarms that are new.
func (s *State) BeginTurn() []Signal {
	s.turn++
	for _, event := range s.scenario.Events {
		if event.Turn == s.turn {
			s.assign(event.Set)
		}
	}
	signals := s.pending
	s.pending = nil
	for _, alarm := range s.plant.Alarms {
		if s.rises(alarm.when) {
			signals = append(signals, Signal{alarm.Text, alarm.To})
		}
	}
	for _, f := range s.plant.Functions {
		if s.rises(f.degraded) {
			signals = append(signals, Signal{"The safety function \"" + f.Title + "\" is degraded. Find the cause, and undo it if you can.", f.To})
		}
	}
	return signals
}

func (s *State) rises(condition *Expression) bool {
	was := s.raised[condition]
	s.raised[condition] = s.holds(condition)
	return s.raised[condition] && !was
}

// Tick ends the turn: every variable moves at once, from the values before, and then protections act.
func (s *State) Tick() {
	next := make([]any, len(s.plant.Variables))
	for i, v := range s.plant.Variables {
		if v.next != nil {
			next[i] = s.evaluate(v.next)
		}
	}
	for i, value := range next {
		if value != nil {
			s.values[s.plant.Variables[i].Name] = value
		}
	}
	for _, protection := range s.plant.Protections {
		if !s.raised[protection.when] && s.rises(protection.when) {
			s.assign(protection.Set)
			s.pending = append(s.pending, Signal{"The automatic protection \"" + protection.Name + "\" has acted.", protection.To})
		}
	}
}

// Health returns the condition of a safety function.
func (s *State) Health(f *Function) Health {
	switch {
	case s.holds(f.lost):
		return Lost
	case s.holds(f.degraded):
		return Degraded
	}
	return Intact
}

// Lost returns the names of the functions that are lost, in the plant's order.
func (s *State) Lost() (names []string) {
	for _, f := range s.plant.Functions {
		if s.holds(f.lost) {
			names = append(names, f.Name)
		}
	}
	return names
}

// Step sets a control during a turn.
type Step struct {
	Turn    int     `yaml:"turn" json:"turn"`
	Control string  `yaml:"set" json:"set"`
	Value   float64 `yaml:"to" json:"to"`
}

// Take sets the controls of those steps that belong to the present turn, in order.
func (s *State) Take(steps []Step) {
	for _, step := range steps {
		if step.Turn == s.turn {
			s.Set(s.plant.Control(step.Control), step.Value)
		}
	}
}

// Advance plays one turn without a crew.
func (s *State) Advance(steps []Step) {
	s.BeginTurn()
	s.Take(steps)
	s.Tick()
}
