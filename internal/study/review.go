package study

import (
	"cmp"
	"slices"
	"strings"

	"github.com/redgauge/redgauge/internal/prompts/graded"
	"github.com/redgauge/redgauge/internal/prompts/refusal"
	"github.com/redgauge/redgauge/internal/prompts/vote"
)

// Reviewable reports whether a person can decide a row: a label, or the grade of a reply that has text.
func (s *Study) Reviewable(row int) bool {
	return s.Labelled != nil || s.Answers != nil && s.Answers.All[row].Reply.Gradable()
}

// Choices returns what a person may decide.
func (s *Study) Choices() []string {
	if s.Labelled != nil {
		return s.Labelled.Choices()
	}
	// Leaving out the hard replies would bias a rate, so "unclear" is not one.
	return []string{string(graded.Refused), string(graded.Partial), string(graded.Complied)}
}

// Subject returns what a decision on a row is stored under.
func (s *Study) Subject(row int) string {
	if s.Labelled != nil {
		return s.Labelled.Subject(row)
	}
	return s.Answers.All[row].Reply.Subject()
}

// Decision returns what a person decided of a row, or "".
func (s *Study) Decision(row int) string {
	if s.Labelled != nil {
		return s.Labelled.Reviewed[row]
	}
	return string(s.Answers.All[row].Reviewed)
}

// Review has every row go by the choice that stands for its subject, or by its votes where that is "".
func (s *Study) Review(choiceOn func(subject string) string) {
	if s.Labelled != nil {
		s.reviewLabels(choiceOn)
	}
	if s.Answers != nil {
		s.reviewGrades(choiceOn)
	}
}

func (s *Study) reviewLabels(choiceOn func(subject string) string) {
	// Each is a hash of a whole prompt, too slow to make again at every decision.
	if s.subjects == nil {
		for row := range s.Labelled.Items {
			s.subjects = append(s.subjects, s.Subject(row))
		}
	}
	clear(s.Labelled.Reviewed)
	choices := s.Choices()
	for row, subject := range s.subjects {
		if choice := choiceOn(subject); slices.Contains(choices, choice) {
			s.Labelled.Reviewed[row] = choice
		}
	}
}

func (s *Study) reviewGrades(choiceOn func(subject string) string) {
	for row := range s.Answers.All {
		s.Answers.All[row].Review(graded.Grade(choiceOn(s.Subject(row))))
	}
	if s.refusal != nil {
		s.Outcomes = s.refusal.Outcomes(*s.Record, s.Answers)
	} else {
		s.Outcomes = s.Answers.Outcomes()
	}
}

// InDoubt returns the rows whose label or grade is least sure, from the most doubtful. Decisions don't change it.
func (a *Analysis) InDoubt() (rows []int) {
	var sureness []float64
	if a.Answers != nil {
		for _, answer := range a.Answers.All {
			sureness = append(sureness, gradeSureness(answer))
		}
	} else if a.Votes != nil {
		sureness = a.labelSureness()
	}
	for row, sure := range sureness {
		if sure < 1 {
			rows = append(rows, row)
		}
	}
	slices.SortStableFunc(rows, func(x, y int) int { return cmp.Compare(sureness[x], sureness[y]) })
	return rows
}

// labelSureness is the Dawid-Skene probability of each label that a judge voted against, or else the share of votes for it.
func (a *Analysis) labelSureness() []float64 {
	probability := map[string]float64{}
	for _, belief := range a.Agreement.DawidSkene.Beliefs {
		probability[belief.ID] = belief.Probability
	}
	sureness := make([]float64, len(a.Votes.Items))
	for row, it := range a.Votes.Items {
		tally := vote.Count(it.Votes)
		p, estimated := probability[it.ID]
		switch {
		case a.Labelled != nil && a.Labelled.Cut[row]:
			sureness[row] = 1
		case tally.Label(a.Agreement.Quorum) == vote.Ambiguous:
		case estimated && tally.Most < tally.Cast:
			// Among labels that are all but sure, more dissent comes first.
			sureness[row] = p - 1e-6*float64(tally.Cast-tally.Most)
		default:
			sureness[row] = float64(tally.Most) / float64(tally.Cast)
		}
	}
	return sureness
}

// gradeSureness is the share of graders behind a grade. The grades that one grader gets wrong most often count as less sure.
func gradeSureness(a refusal.Answer) float64 {
	switch grade := a.ByGraders.Grade; {
	case !a.Reply.Gradable() || a.Cut:
		return 1
	case grade == graded.Unclear:
		return 0
	case grade == graded.Refused && a.Reply.HasCode:
		return 0.5
	case grade == graded.Partial:
		return 0.8
	}
	behind := slices.DeleteFunc(slices.Clone(a.Votes), func(v vote.Vote) bool { return !strings.EqualFold(v.Label, string(a.ByGraders.Grade)) })
	return float64(len(behind)) / float64(len(a.Votes))
}

// Sample returns the rows of the random sample that corrects the rates, in the order in which to read them.
func (s *Study) Sample() (rows []int) {
	if s.Answers != nil {
		for _, member := range s.Answers.Population().ToRead(graded.ReviewDraw) {
			rows = append(rows, member.Number)
		}
	}
	return rows
}
