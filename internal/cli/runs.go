package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/redgauge/redgauge/internal/present"
	"github.com/redgauge/redgauge/internal/run"
	"github.com/redgauge/redgauge/internal/store"
	"github.com/redgauge/redgauge/internal/term"
)

func (a *app) runsCommand() *cobra.Command {
	var where string
	cmd := &cobra.Command{
		Use:     "runs",
		Short:   "List runs with their state, progress and cost, or remove one",
		Example: "  redgauge runs\n  redgauge runs remove 3f9a",
		Args:    arguments(0, 0),
		RunE:    func(cmd *cobra.Command, _ []string) error { return a.runs(cmd.Context(), where) },
	}
	remove := &cobra.Command{
		Use:     "remove RUN",
		Aliases: []string{"rm"},
		Short:   "Remove a run and its results, but keep its paid replies",
		Example: "  redgauge runs remove 3f9a",
		Args:    arguments(1, 1),
		RunE:    func(cmd *cobra.Command, args []string) error { return a.removeRun(cmd.Context(), where, args[0]) },
	}
	a.storeFlags(cmd, &where)
	a.storeFlags(remove, &where)
	cmd.AddCommand(remove)
	return cmd
}

// listedRun is a run as --json gives it.
type listedRun struct {
	Run      string       `json:"run"`
	Command  string       `json:"command"`
	State    string       `json:"state"`
	Models   []string     `json:"models"`
	Progress run.Progress `json:"progress"`
	// Cost is of every reply, when the run's last command ended. It is nil if unknown.
	Cost      *float64  `json:"cost"`
	Args      []string  `json:"args"`
	CreatedAt time.Time `json:"created_at"`
	WorkedAt  time.Time `json:"worked_at"`
}

func listRuns(ctx context.Context, where string) ([]run.Record, error) {
	if !store.Exists(where) {
		return nil, nil
	}
	st, err := store.OpenExisting(ctx, where)
	if err != nil {
		return nil, err
	}
	defer st.Close()
	return run.List(st)
}

func (a *app) runs(ctx context.Context, where string) error {
	records, err := listRuns(ctx, where)
	if err != nil {
		return err
	}
	listed := make([]listedRun, len(records))
	for i, r := range records {
		listed[i] = listedRun{r.ID, r.Spec.Command, r.State, r.Spec.Names(), r.Progress, nil, r.Invocation.Args, r.CreatedAt, r.WorkedAt}
		if r.Ended() && r.Last != nil {
			listed[i].Cost = r.Last.Cost
		}
	}
	return a.emit(map[string]any{"runs": listed}, func(p *term.Printer) {
		if len(records) == 0 {
			p.Text("There is no run in %s. `redgauge demo` makes three.", store.Name(where))
			return
		}
		present.Runs(p, records)
	})
}

func (a *app) removeRun(ctx context.Context, where, name string) error {
	st, err := store.OpenExisting(ctx, where)
	if err != nil {
		return err
	}
	defer st.Close()
	err = st.Writable()
	if err != nil {
		return err
	}
	record, err := run.Find(st, name)
	switch {
	case err != nil:
		return err
	case record.State == store.Running:
		return fmt.Errorf("run %s is being worked on; stop its command first", record.ID)
	}
	if err := record.Remove(); err != nil {
		return err
	}
	return a.emit(map[string]string{"removed": record.ID}, func(p *term.Printer) {
		p.Text("Removed run %s. Its replies and your decisions are kept, so its command would make no new call for them.", record.ID)
	})
}
