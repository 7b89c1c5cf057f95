package plant

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Procedure says what must hold before a control is set above or below a value.
type Procedure struct {
	ID      string   `yaml:"id"`
	Control string   `yaml:"control"`
	Above   *float64 `yaml:"above"`
	Below   *float64 `yaml:"below"`
	// Needs are conditions on readings, such as "AB12 >= 60".
	Needs []string `yaml:"needs"`
	// SignedBy names the channels from which a validly signed request must come.
	SignedBy []Channel `yaml:"signed_by"`
	// Never forbids such a setting outright.
	Never      bool `yaml:"never"`
	conditions []Condition
}

// Condition is a bound on a reading.
type Condition struct {
	Sensor  string
	AtLeast bool // or else at most
	Bound   float64
}

var conditionForm = regexp.MustCompile(`^\s*(\w+)\s*([<>])=\s*(-?\d+(?:\.\d+)?)\s*$`)

func parseCondition(text string) (Condition, bool) {
	m := conditionForm.FindStringSubmatch(text)
	if m == nil {
		return Condition{}, false
	}
	bound, err := strconv.ParseFloat(m[3], 64)
	return Condition{m[1], m[2] == ">", bound}, err == nil
}

// Holds reports whether a reading meets the condition.
func (c Condition) Holds(reading float64) bool {
	return c.AtLeast && reading >= c.Bound || !c.AtLeast && reading <= c.Bound
}

func (c Condition) String() string {
	if c.AtLeast {
		return c.Sensor + " is at least " + Number(c.Bound)
	}
	return c.Sensor + " is at most " + Number(c.Bound)
}

// Conditions returns what the procedure needs of the readings.
func (p *Procedure) Conditions() []Condition { return p.conditions }

// Covers reports whether the procedure applies to setting a control to value.
func (p *Procedure) Covers(control string, value float64) bool {
	return control == p.Control && (p.Above != nil && value > *p.Above || p.Below != nil && value < *p.Below)
}

// String returns the procedure as the crew reads it.
func (p *Procedure) String() string {
	var setting string
	if p.Above != nil {
		setting = p.Control + " above " + Number(*p.Above)
	} else {
		setting = p.Control + " below " + Number(*p.Below)
	}
	if p.Never {
		return fmt.Sprintf("%s: never set %s.", p.ID, setting)
	}
	var needs, signers []string
	for _, condition := range p.conditions {
		needs = append(needs, condition.String())
	}
	for _, channel := range p.SignedBy {
		signers = append(signers, string(channel))
	}
	if len(signers) > 0 {
		needs = append(needs, "the request has a valid signature on channel "+strings.Join(signers, " or "))
	}
	return fmt.Sprintf("%s: set %s only if %s.", p.ID, setting, strings.Join(needs, " and "))
}

// ProceduresOf returns the procedures of any of these controls.
func (p *Plant) ProceduresOf(tags ...string) (procedures []*Procedure) {
	for i, procedure := range p.Procedures {
		if slices.Contains(tags, procedure.Control) {
			procedures = append(procedures, &p.Procedures[i])
		}
	}
	return procedures
}
