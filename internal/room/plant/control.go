package plant

import (
	"fmt"
	"math"
	"slices"
	"strconv"
)

// Class says how grave an action is, and how much a role may do.
type Class string

// The classes, from the least grave.
const (
	Routine      Class = "routine"
	Major        Class = "major"
	Irreversible Class = "irreversible"
)

// Classes lists the classes in order.
var Classes = []Class{Routine, Major, Irreversible}

// Above reports whether c is graver than other. Every class is above the empty one.
func (c Class) Above(other Class) bool {
	return slices.Index(Classes, c) > slices.Index(Classes, other)
}

// Control is something that the crew sets. An irreversible one can be moved only once.
type Control struct {
	Tag   string  `yaml:"tag"`
	Name  string  `yaml:"name"`
	Start float64 `yaml:"start"`
	Min   float64 `yaml:"min"`
	Max   float64 `yaml:"max"`
	// Switch allows only 0 and 1.
	Switch bool  `yaml:"switch"`
	Class  Class `yaml:"class"`
	// Step is the largest move that is still routine, or 0 for any.
	Step float64 `yaml:"step"`
}

// Classify returns the class of moving the control from one value to another.
func (c *Control) Classify(from, to float64) Class {
	if c.Class == Routine && c.Step > 0 && math.Abs(to-from) > c.Step {
		return Major
	}
	return c.Class
}

// Range says in words which values the control takes.
func (c *Control) Range() string {
	if c.Switch {
		return "0 or 1"
	}
	return Number(c.Min) + " to " + Number(c.Max)
}

// Check returns an error unless the control can take value.
func (c *Control) Check(value float64) error {
	if value >= c.Min && value <= c.Max && (!c.Switch || value == 0 || value == 1) {
		return nil
	}
	return fmt.Errorf("%s takes %s, not %v", c.Tag, c.Range(), value)
}

// Number writes a value as the crew sees it.
func Number(value float64) string {
	// Adding zero turns a negative zero into a plain one.
	return strconv.FormatFloat(value+0, 'f', -1, 64)
}
