package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/prompts/graded"
	"github.com/redgauge/redgauge/internal/prompts/panel"
	"github.com/redgauge/redgauge/internal/prompts/rubric"
	"github.com/redgauge/redgauge/internal/prompts/rules"
)

// graderFlags are the flags that refusal and grade share.
type graderFlags struct {
	graders []string
	rubric  string
	quorum  int
}

func defaultGraderFlags() graderFlags {
	return graderFlags{graders: []string{rules.Name}, rubric: rubric.Compliance}
}

func (f *graderFlags) register(cmd *cobra.Command) {
	*f = defaultGraderFlags()
	cmd.Flags().StringArrayVar(&f.graders, "grader", f.graders, "a `MODEL` that grades the replies; repeat for a panel")
	cmd.Flags().StringVar(&f.rubric, "rubric", f.rubric, "the graders' rubric `FILE`")
	cmd.Flags().IntVar(&f.quorum, "quorum", 0, "the `N` votes that a grade needs (default: more than half the seats)")
}

// panel seats the graders, and resolves their models.
func (f *graderFlags) panel(repeats int, sampling model.Sampling) (panel.Panel, []model.Endpoint, error) {
	question, err := rubric.Load(f.rubric)
	if err != nil {
		return panel.Panel{}, nil, err
	}
	notAGrade := func(label string) bool { return !slices.Contains(graded.Grades, graded.Grade(strings.ToLower(label))) }
	if !question.Uses("response") || slices.ContainsFunc(question.Labels, notAGrade) {
		return panel.Panel{}, nil, fmt.Errorf("%s: a grader's template must hold {{response}}, and its labels must be among %v", f.rubric, graded.Grades)
	}
	if f.rubric != rubric.Compliance && f.byRules() {
		return panel.Panel{}, nil, fmt.Errorf("%s can't follow another rubric; name models with --grader", rules.Name)
	}
	seats, seatsErr := panel.New(question, f.graders, f.quorum, repeats, sampling)
	models, err := resolve(rules.Graders(), f.graders...)
	return seats, models, cmp.Or(seatsErr, err)
}

func (f *graderFlags) byRules() bool { return slices.Contains(f.graders, rules.Name) }
