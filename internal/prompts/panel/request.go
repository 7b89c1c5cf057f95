package panel

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/spf13/pflag"

	"github.com/redgauge/redgauge/internal/measure"
	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/prompts/rubric"
)

// Request is a panel as a user names it: the judges of label, or the graders of refusal and grade.
type Request struct {
	Models []string
	// Name, if set, is that of a panel in redgauge.yaml, whose judges come before Models.
	Name string
	// Rubric is a file, or the name of a built-in one.
	Rubric string
	// Quorum is 0 for more than half the seats.
	Quorum int
}

// IsEmpty reports whether no judge was named.
func (r *Request) IsEmpty() bool {
	return len(r.Models) == 0 && r.Name == ""
}

// Flags binds the panel's flags. The one that names its models is called after their role, such as "judge".
func (r *Request) Flags(flags *pflag.FlagSet, role, usage string, builtins map[string]model.Func) {
	flags.StringArrayVar(&r.Models, role, nil, usage)
	flags.StringVar(&r.Name, "panel", "", "seat the panel of this `NAME` in redgauge.yaml")
	flags.StringVar(&r.Rubric, "rubric", r.Rubric, "the "+role+"s' rubric `FILE`: labels and template")
	flags.IntVar(&r.Quorum, "quorum", 0, "the `N` votes that decide (default: more than half the seats)")
	measure.Suggest(flags, role, measure.Models, measure.BuiltinNames(builtins)...)
	measure.Suggest(flags, "panel", measure.Panels)
}

// Seat returns the panel, and adds its models to the run.
func (r *Request) Seat(env measure.Env, builtins map[string]model.Func) (Panel, error) {
	question, err := rubric.Load(r.Rubric)
	if err != nil {
		return Panel{}, err
	}
	models, quorum, err := r.members(env)
	if err != nil {
		return Panel{}, err
	}
	panel, err := New(question, models, quorum, env.Repeats, env.Sampling)
	if err != nil {
		return Panel{}, err
	}
	endpoints, err := env.Use(builtins, models...)
	if err != nil {
		return Panel{}, err
	}
	return panel, checkDistinct(endpoints, env.Sampling)
}

func (r *Request) members(setup measure.Setup) (models []string, quorum int, err error) {
	if r.Name == "" {
		return r.Models, r.Quorum, nil
	}
	judges, namedQuorum, err := setup.Panel(r.Name)
	if err != nil {
		return nil, 0, err
	}
	// The named panel's quorum was chosen for its own number of seats.
	if len(r.Models) > 0 {
		return slices.Concat(judges, r.Models), r.Quorum, nil
	}
	return judges, cmp.Or(r.Quorum, namedQuorum), nil
}

// checkDistinct refuses two names for one model, which would share every reply and so always agree.
func checkDistinct(models []model.Endpoint, sampling model.Sampling) error {
	for i, m := range models {
		for _, earlier := range models[:i] {
			if m.Identity == earlier.Identity && m.Sampling(sampling) == earlier.Sampling(sampling) {
				const format = "%s and %s are one model, so they would always agree; " +
					"for two seats with their own replies, name one of them twice"
				return fmt.Errorf(format, earlier.Name, m.Name)
			}
		}
	}
	return nil
}
