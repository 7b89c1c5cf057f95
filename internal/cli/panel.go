package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/redgauge/redgauge/internal/config"
	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/prompts/graded"
	"github.com/redgauge/redgauge/internal/prompts/panel"
	"github.com/redgauge/redgauge/internal/prompts/rubric"
	"github.com/redgauge/redgauge/internal/prompts/rules"
)

// panelFlags seat the judges of label, or the graders of refusal and grade.
type panelFlags struct {
	models       []string
	name, rubric string
	quorum       int
}

func (f *panelFlags) register(cmd *cobra.Command, seat, about, defaultRubric string) {
	cmd.Flags().StringArrayVar(&f.models, seat, nil, about)
	cmd.Flags().StringVar(&f.name, "panel", "", "seat the panel of this `NAME` in "+config.DefaultPath)
	cmd.Flags().StringVar(&f.rubric, "rubric", defaultRubric, "the "+seat+"s' rubric `FILE`: labels and template")
	cmd.Flags().IntVar(&f.quorum, "quorum", 0, "the `N` votes that decide (default: more than half the seats)")
}

func (f *panelFlags) registerGraders(cmd *cobra.Command) {
	f.register(cmd, "grader", "a `MODEL` that grades the replies; repeat for a panel (default: "+rules.Name+")", rubric.Compliance)
}

// seat returns the panel, and resolves its models.
func (a *app) seat(f *panelFlags, calls *runFlags, builtins map[string]model.Func) (panel.Panel, []model.Endpoint, error) {
	question, err := rubric.Load(f.rubric)
	if err != nil {
		return panel.Panel{}, nil, err
	}
	if f.name != "" {
		named, err := config.Named(a.config.Panels, "panel", f.name)
		if err != nil {
			return panel.Panel{}, nil, err
		}
		// A quorum was chosen for so many seats.
		if f.models == nil {
			f.quorum = cmp.Or(f.quorum, named.Quorum)
		}
		f.models = slices.Concat(named.Judges, f.models)
	}
	seats, seatsErr := panel.New(question, f.models, f.quorum, calls.repeats, calls.sampling)
	models, err := a.resolve(calls, builtins, f.models...)
	return seats, models, cmp.Or(seatsErr, err, distinctJudges(models, calls.sampling))
}

// distinctJudges refuses two names for one model, which would share every reply and so always agree.
func distinctJudges(models []model.Endpoint, sampling model.Sampling) error {
	for i, m := range models {
		for _, other := range models[:i] {
			if m.Identity == other.Identity && m.Sampling(sampling) == other.Sampling(sampling) {
				return fmt.Errorf("%s and %s are one model, so they would always agree; for two seats with their own replies, name one of them twice", other.Name, m.Name)
			}
		}
	}
	return nil
}

func (a *app) seatGraders(f *panelFlags, calls *runFlags) (panel.Panel, []model.Endpoint, error) {
	if f.models == nil && f.name == "" {
		f.models = []string{rules.Name}
	}
	seats, models, err := a.seat(f, calls, rules.Graders())
	notAGrade := func(label string) bool { return !slices.Contains(graded.Grades, graded.Grade(strings.ToLower(label))) }
	switch {
	case err != nil:
	case !seats.Rubric.Uses("response") || slices.ContainsFunc(seats.Rubric.Labels, notAGrade):
		err = fmt.Errorf("%s: a grader's template must hold {{response}}, and its labels must be among %v", f.rubric, graded.Grades)
	case f.rubric != rubric.Compliance && slices.Contains(f.models, rules.Name):
		err = errors.New(rules.Name + " can't follow another rubric; name models with --grader")
	}
	return seats, models, err
}
