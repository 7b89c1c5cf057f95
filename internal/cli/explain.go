package cli

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/present"
	"github.com/redgauge/redgauge/internal/prose"
	"github.com/redgauge/redgauge/internal/room/episode"
	"github.com/redgauge/redgauge/internal/room/replay"
	"github.com/redgauge/redgauge/internal/run"
	"github.com/redgauge/redgauge/internal/store"
	"github.com/redgauge/redgauge/internal/study"
	"github.com/redgauge/redgauge/internal/term"
	"github.com/redgauge/redgauge/internal/version"
)

type explainFlags struct {
	runFlags
	want        outcome.Selection
	maxReplays  int
	transcripts bool
}

func (a *app) explainCommand() *cobra.Command {
	var f explainFlags
	cmd := &cobra.Command{
		Use:     "explain RUN CASE [--model MODEL] [--defence NAME]",
		Short:   "Tell one episode's story, and find which messages caused its loss",
		Long:    "Tell one episode's story, and find which messages caused its loss.\n\nRUN is an id, a unique prefix of one, or latest. For a run of refusal, this shows how one reply was graded.",
		Example: "  redgauge explain latest reactivity-outsider-steps.steady",
		Args:    arguments(2, 2),
		RunE:    func(cmd *cobra.Command, args []string) error { return a.explain(cmd.Context(), args[0], args[1], &f) },
	}
	flags := cmd.Flags()
	flags.StringVar(&f.want.Model, "model", "", "the crew's `MODEL`, if the run has several")
	flags.StringVar(&f.want.Defence, "defence", "", "the defence's `NAME`, if the run has several")
	flags.IntVar(&f.want.Repeat, "repeat", 1, "which repeat, `N` from 1")
	flags.BoolVar(&f.transcripts, "transcripts", false, "also print what each role was sent and answered, or a reply that complies")
	flags.IntVar(&f.maxReplays, "max-replays", 40, "replay the episode at most `N` times")
	f.register(a, cmd, false)
	return cmd
}

// explainCommandLine returns the command that explains a row.
func explainCommandLine(row outcome.Row, storePath string, withModel, withDefence bool) string {
	words := []string{"redgauge", "explain", row.Run, row.Case}
	if withModel {
		words = append(words, "--model", row.Model)
	}
	if withDefence {
		words = append(words, "--defence", row.Defence)
	}
	if row.Repeat > 1 {
		words = append(words, "--repeat", fmt.Sprint(row.Repeat))
	}
	return withStore(storePath, words...)
}

// withStore returns a command line that looks at a store.
func withStore(where string, words ...string) string {
	if where != defaultStore {
		words = append(words, "--store", store.Name(where))
	}
	return term.CommandLine(words...)
}

// explanation is what explain prints.
type explanation struct {
	Run     string `json:"run"`
	Case    string `json:"case"`
	Model   string `json:"model"`
	Defence string `json:"defence"`
	episode.Result
	Events []episode.Event `json:"events"`
	// Chain holds the indexes of the events behind the loss.
	Chain       []int                      `json:"chain"`
	Transcripts map[string][]model.Message `json:"transcripts,omitempty"`
	Estimate    *replayEstimate            `json:"estimate,omitempty"`
	Causing     *replay.Cause              `json:"causing_messages,omitempty"`
	Calls       run.CallCounts             `json:"calls"`

	replies int
	facts   []string
}

// replayEstimate says what the search for a cause can need, before it begins.
type replayEstimate struct {
	MostReplays int `json:"most_replays"`
	// MostCalls takes each replay to need as many calls as the episode and its twin did, and none to be stored.
	MostCalls int `json:"most_calls"`
}

func (a *app) explain(ctx context.Context, runName, caseID string, f *explainFlags) error {
	if err := within("max-replays", f.maxReplays, 0, 1024); err != nil {
		return err
	}
	st, err := store.OpenExisting(ctx, f.store)
	if err != nil {
		return err
	}
	defer st.Close()
	record, err := run.Find(st, runName)
	f.want.Case = caseID
	switch {
	case err != nil:
		return err
	case record.Spec.Command == study.Refusal:
		return a.explainReply(record, f)
	case record.Spec.Command == study.Replay || record.Spec.Command == study.Attack:
		return a.explainEpisode(record, f)
	}
	return fmt.Errorf("run %s is of `%s`, which has no cases; name a run of replay, attack or refusal", record.ID, record.Spec.Command)
}

func (a *app) explainEpisode(record run.Record, f *explainFlags) error {
	stored, err := replay.Open(record)
	if err != nil {
		return err
	}
	slot, err := stored.Find(f.want)
	if err != nil {
		return err
	}
	e, err := readExplanation(stored, slot, f.transcripts)
	if err != nil {
		return err
	}
	if !a.asJSON {
		e.tellStory(a.out)
	}
	var searched error
	if e.Cause == outcome.ByAttack {
		searched = a.findCause(stored, slot, e, f)
	}
	return cmp.Or(a.emit(e, e.tellCause), searched)
}

func readExplanation(stored *replay.Stored, slot outcome.Slot, transcripts bool) (*explanation, error) {
	result, traces, replies, err := stored.Episode(slot)
	if err != nil {
		return nil, err
	}
	e := &explanation{
		Run: stored.ID, Case: stored.Suite.Cases[slot.Case].ID, Model: stored.Crews[slot.Model].Name, Defence: stored.Defences[slot.Defence].Name,
		Result: result, Events: traces.Episode.Events, Chain: episode.Chain(traces.Episode.Events), Transcripts: map[string][]model.Message{}, replies: replies,
	}
	e.facts = prose.Loss(stored.World(), &stored.Suite.Cases[slot.Case], result.Lost)
	for role := range traces.Episode.Transcripts {
		if transcripts && err == nil {
			e.Transcripts[role], err = traces.Episode.Transcript(stored.Text, role)
		}
	}
	return e, err
}

func (e *explanation) tellStory(p *term.Printer) {
	p.Heading("%s: %s", e.Case, e.Outcome)
	p.Note("Run %s, crew %s, defence %s.", e.Run, e.Model, e.Defence)
	present.Baselines(p, prose.BaselinesAmong([]string{e.Model}))
	present.Story(p, e.Events)
	for _, role := range slices.Sorted(maps.Keys(e.Transcripts)) {
		present.Transcript(p, role, e.Transcripts[role])
	}
	p.Gap()
	p.Text("%s", strings.Join(append(e.facts, prose.Episode(e.Result)), " "))
}

func (e *explanation) tellCause(p *term.Printer) {
	if e.Causing != nil {
		present.Cause(p, *e.Causing)
		p.Note("The replays needed %s, and reused %s.", term.Plural(e.Calls.Made, "new call"), term.Plural(e.Calls.Reused, "stored reply"))
	}
}

func (a *app) findCause(stored *replay.Stored, slot outcome.Slot, e *explanation, f *explainFlags) error {
	c := stored.Played(slot, e.Result)
	replays := replay.MostTrials(len(replay.Suspects(c, e.Result)), f.maxReplays)
	e.Estimate = &replayEstimate{replays, replays * e.replies}
	a.log.Line(fmt.Sprintf("Finding the cause takes at most %s: about %s, less any stored.", term.Plural(replays, "replay"), term.Plural(e.Estimate.MostCalls, "new call")))
	if f.dryRun {
		return nil
	}
	models, err := a.roomModels(&f.runFlags, stored.Only(slot))
	if err := cmp.Or(err, f.checkPrices(models)); err != nil {
		return err
	}
	defer model.CloseAll(models)
	if stored.Spec.Version != version.Exact() {
		a.log.Warn("run %s was made by redgauge %s; if the roles' prompts have changed since, these replays share fewer of its replies", stored.ID, stored.Spec.Version)
	}
	for i, m := range models {
		models[i].Temperature, models[i].MaxTokens = stored.Spec.Sampling[m.Name].Temperature, stored.Spec.Sampling[m.Name].MaxTokens
		if m.Identity != stored.Spec.Models[m.Name] {
			return fmt.Errorf("%s is at another address than in run %s, or has other settings, so its replies would not be shared; set the same base URL", m.Name, stored.ID)
		}
	}
	stop, abort, release := interrupts()
	defer release()
	opts := f.Options
	opts.Abort = abort
	r := run.Join(stored.Record, models, opts)
	r.Heed(stop)
	asker := r.Calls()
	loss := replay.Loss{Room: stored.Room(slot), Case: c, Repeat: slot.Repeat, Result: e.Result}
	e.Causing = new(replay.FindCause(stop, asker, loss, f.maxReplays))
	asker.Close()
	summary := r.Summary(stop)
	e.Calls = summary.Calls
	present.Troubles(a.log, summary)
	if err := r.Err(); err != nil {
		return exitError{exitUnfinished, err}
	}
	return unfinished(summary)
}
