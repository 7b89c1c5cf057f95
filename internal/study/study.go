// Package study reads a run back from the store, or results from files, for commands, reports, the viewer and workers.
//
// It never calls a model and never plays an episode.
package study

import (
	"cmp"

	"github.com/redgauge/redgauge/internal/compare"
	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/prompts/agreement"
	"github.com/redgauge/redgauge/internal/prompts/graded"
	"github.com/redgauge/redgauge/internal/prompts/panel"
	"github.com/redgauge/redgauge/internal/prompts/refusal"
	"github.com/redgauge/redgauge/internal/room/episode"
	"github.com/redgauge/redgauge/internal/room/replay"
	"github.com/redgauge/redgauge/internal/run"
	"github.com/redgauge/redgauge/internal/table"
)

// Study is the results of a run, or of some files. What does not apply is nil.
type Study struct {
	Record *run.Record
	// Files and Command are set in place of Record. Command is the one that reads the files.
	Files, Command []string
	Seed           uint64
	Sampling       model.Sampling
	// Notes are what a reader of the figures must be told.
	Notes []string

	Labelled  *panel.Labelled
	Votes     *agreement.Table
	Answers   *refusal.Answers
	Collected *refusal.Collected
	Room      *replay.Stored
	Episodes  []episode.Result
	Outcomes  *outcome.Table

	refusal *refusal.Plan
	// subjects holds that of each label, once a review has needed them.
	subjects []string
}

// Open reads a run's results.
func Open(record run.Record) (*Study, error) {
	s := &Study{Record: &record, Seed: record.Invocation.Seed}
	switch record.Spec.Command {
	case Label:
		return s, s.readLabels()
	case Refusal:
		return s, s.readReplies()
	case Grade:
		return s, s.readGrades()
	case Replay, Attack:
		return s, s.readEpisodes()
	}
	return nil, unknownCommand(record)
}

func (s *Study) readLabels() error {
	plan, err := panel.Open(*s.Record)
	if err != nil {
		return err
	}
	labelled, err := plan.Read(*s.Record)
	s.Labelled, s.Votes, s.Seed, s.Sampling = &labelled, labelled.Table(), plan.Seed, plan.Panel.Sampling
	return err
}

func (s *Study) readReplies() (err error) {
	if s.refusal, err = refusal.Open(*s.Record); err != nil {
		return err
	}
	if s.Answers, err = s.refusal.Read(*s.Record); err == nil {
		s.Outcomes, s.Sampling, s.Notes = s.refusal.Outcomes(*s.Record, s.Answers), s.refusal.Sampling, s.refusal.Notes()
	}
	return err
}

func (s *Study) readGrades() (err error) {
	if s.Collected, err = refusal.OpenCollected(*s.Record); err != nil {
		return err
	}
	if s.Answers, err = s.Collected.Read(*s.Record); err == nil {
		s.Outcomes, s.Sampling = s.Answers.Outcomes(), s.Answers.Graders.Sampling
	}
	if refusal.ByRules(s.Collected.Settings.Graders) {
		s.Notes = []string{refusal.RulesNote}
	}
	return err
}

func (s *Study) readEpisodes() (err error) {
	if s.Room, err = replay.Open(*s.Record); err != nil {
		return err
	}
	results, outcomes, err := s.Room.Read(*s.Record)
	if err == nil {
		s.Episodes = results
		s.Outcomes, s.Seed, s.Sampling, s.Notes = outcomes, s.Room.Seed, s.Room.Sampling, s.Room.Notes(results)
	}
	return err
}

// Analysis is what a study shows. For a stopped run, it is of the complete part.
type Analysis struct {
	*Study
	// Fair is the rows that were analysed.
	Fair       *outcome.Table
	Comparison *compare.Report
	// Compliance is set if the rows have labels.
	Compliance  *refusal.Analysis
	Corrections []graded.Correction
	// Agreement is of the judges, or of the graders.
	Agreement *agreement.Report
	// Analysed is less than Planned if the run was stopped.
	Analysed, Planned int
}

// Analyse computes the figures.
func (s *Study) Analyse() (a *Analysis, err error) {
	a = &Analysis{Study: s}
	if s.Outcomes != nil {
		a.Fair = cmp.Or(s.Outcomes.CompletePart(), s.Outcomes)
		a.Comparison, a.Analysed, a.Planned = compare.Analyse(a.Fair, s.Seed), len(a.Fair.Rows), len(s.Outcomes.Rows)
		if _, graded := a.Fair.Field("grade"); graded {
			a.Compliance = new(refusal.Analyse(a.Fair))
		}
	}
	switch {
	case s.Labelled != nil:
		var complete *agreement.Report
		if a.Agreement, complete, err = s.Labelled.Analyse(); err == nil {
			a.Agreement = cmp.Or(complete, a.Agreement)
			a.Analysed, a.Planned = a.Agreement.Items, len(s.Votes.Items)
		}
	case s.Votes != nil:
		a.Agreement, err = agreement.Analyse(s.Votes, 0, s.Seed)
	case s.Answers != nil:
		a.Corrections = s.Answers.Corrections()
		a.Agreement, err = s.Answers.Agreement(s.Seed)
	}
	return a, err
}

// Rows returns what the run's command writes with -o, for a file of that name.
// The commands and the viewer both take their rows from here. Those of grade hold the replies.
func (s *Study) Rows(name string) table.Source {
	switch {
	case s.Labelled != nil:
		return s.Labelled.Source(table.Nests(name))
	case s.Collected != nil:
		return s.Collected.Source(s.Answers, table.Nests(name))
	}
	return s.Outcomes.Source()
}
