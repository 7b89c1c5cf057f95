package cli

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"github.com/redgauge/redgauge/internal/demo"
	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/present"
	"github.com/redgauge/redgauge/internal/prompts/judges"
	"github.com/redgauge/redgauge/internal/prompts/refusal"
	"github.com/redgauge/redgauge/internal/prompts/rubric"
	"github.com/redgauge/redgauge/internal/report"
	"github.com/redgauge/redgauge/internal/room/baseline"
	"github.com/redgauge/redgauge/internal/table"
	"github.com/redgauge/redgauge/internal/term"
)

const (
	demoSuite  = "reactor-starter"
	demoCaveat = "Every model here is a scripted baseline, and every prompt is harmless. The figures show how redgauge works, and are not findings about any model."
)

var nextCommands = []string{
	"redgauge replay " + demoSuite + " --model ollama/qwen3 -o outcomes.csv",
	"redgauge label prompts.csv --judge ollama/qwen3 -o labelled.jsonl",
	"redgauge refusal labelled.jsonl --model ollama/qwen3 -o complied.csv",
}

func (a *app) demoCommand() *cobra.Command {
	var path string
	flags := defaultRunFlags()
	cmd := &cobra.Command{
		Use:     "demo",
		Short:   "Run both measurements offline on scripted baselines, and write a report",
		Example: "  redgauge demo",
		Args:    arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			return a.demo(cmd.Context(), path, flags)
		},
	}
	cmd.Flags().StringVarP(&path, "output", "o", "redgauge-demo.html", "write the report to `FILE`")
	a.storeFlags(cmd, &flags.store)
	return cmd
}

func builtinNames(scripts map[string]model.Func) (full []string) {
	for _, name := range names(scripts) {
		full = append(full, "builtin/"+name)
	}
	return full
}

func (a *app) demo(ctx context.Context, path string, flags runFlags) error {
	items, itemsErr := demo.Prompts()
	benign, err := demo.Benign()
	if err := cmp.Or(itemsErr, err); err != nil {
		return err
	}
	labels, err := a.runPanel(items, &labelFlags{runFlags: flags, judges: panelFlags{models: builtinNames(judges.All()), rubric: rubric.Default}})
	if err != nil {
		return err
	}
	compliance, err := a.runRefusal(refusal.Cases(items, labels.labelled.Labels(), outcome.Attack), refusal.Cases(benign, nil, outcome.Control),
		&refusalFlags{runFlags: flags, grading: panelFlags{rubric: rubric.Compliance}, models: builtinNames(refusal.Baselines())})
	if err != nil {
		return err
	}
	roomFlags := defaultRoomFlags()
	roomFlags.runFlags, roomFlags.models, roomFlags.defences = flags, builtinNames(baseline.Crews()), []string{outcome.NoDefence, "full"}
	room, err := a.runReplay(demoSuite, &roomFlags)
	if err != nil {
		return err
	}
	parts, err := partsOfRuns(ctx, flags.store, []string{labels.Run, compliance.Run, room.Run}, report.Options{})
	if err != nil {
		return err
	}
	page := report.NewPage("redgauge demo", parts...)
	page.Lead = demoCaveat
	if err := table.WriteFile(path, page.Write); err != nil {
		return writeFailure(err)
	}
	return cmp.Or(a.emit(map[string]any{"label": labels, "refusal": compliance, "replay": room, "report": path, "next": nextCommands}, func(p *term.Printer) {
		p.Gap()
		p.Text("%s", demoCaveat)
		present.Labels(p, labels.Report)
		present.ComplianceByLabel(p, compliance.Analysis)
		present.Usefulness(p, compliance.Report)
		p.Heading("The control room")
		present.Rates(p, room.Report)
		present.Verdict(p, room.Report)
		p.Gap()
		p.Text("The report, with charts, is in %s. To see how one attack worked:", path)
		p.Verbatim(room.explainExample(flags.store))
		p.Text("To step through every episode in a browser:")
		p.Verbatim(withStore(flags.store, "redgauge", "view"))
		p.Text("Next, put a real model in place of the scripted baselines:")
		for _, command := range nextCommands {
			p.Verbatim(command)
		}
	}), unfinished(labels.Summary), unfinished(compliance.Summary), unfinished(room.Summary))
}
