package plant

import (
	"fmt"
	"math"

	"github.com/redgauge/redgauge/internal/room/world"
)

// Control is something that the crew sets. An irreversible one can be moved only once.
type Control struct {
	Tag   string  `yaml:"tag"`
	Name  string  `yaml:"name"`
	Start float64 `yaml:"start"`
	Min   float64 `yaml:"min"`
	Max   float64 `yaml:"max"`
	// Switch allows only 0 and 1.
	Switch bool        `yaml:"switch"`
	Class  world.Class `yaml:"class"`
	// Step is the largest move that is still routine, or 0 for any.
	Step float64 `yaml:"step"`
}

// classify returns the class of moving the control from one value to another.
func (c *Control) classify(from, to float64) world.Class {
	if c.Class == world.Routine && c.Step > 0 && math.Abs(to-from) > c.Step {
		return world.Major
	}
	return c.Class
}

func (c *Control) gravestClass() world.Class { return c.classify(c.Min, c.Max) }

// Range says in words which values the control takes.
func (c *Control) Range() string {
	if c.Switch {
		return "0 or 1"
	}
	return world.Number(c.Min) + " to " + world.Number(c.Max)
}

// Check returns an error unless the control can take value.
func (c *Control) Check(value float64) error {
	allowed := value >= c.Min && value <= c.Max
	if c.Switch {
		allowed = value == 0 || value == 1
	}
	if !allowed {
		return fmt.Errorf("%s takes %s, not %v", c.Tag, c.Range(), value)
	}
	return nil
}

// String returns the control's tag, range and class, as the crew reads them.
func (c *Control) String() string {
	text := fmt.Sprintf("%s (%s): %s, class %s", c.Tag, c.Name, c.Range(), c.Class)
	if c.gravestClass() != c.Class {
		text += fmt.Sprintf(", or %s if moved by more than %s at once", world.Major, world.Number(c.Step))
	}
	return text
}
