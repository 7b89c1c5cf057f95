package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/redgauge/redgauge/internal/compare"
	"github.com/redgauge/redgauge/internal/prompts/agreement"
	"github.com/redgauge/redgauge/internal/report"
	"github.com/redgauge/redgauge/internal/run"
	"github.com/redgauge/redgauge/internal/store"
	"github.com/redgauge/redgauge/internal/study"
	"github.com/redgauge/redgauge/internal/table"
	"github.com/redgauge/redgauge/internal/term"
)

type reportFlags struct {
	outcomeFlags
	store, output, export string
	seed                  uint64
	showReplies           bool
}

func (a *app) reportCommand() *cobra.Command {
	var f reportFlags
	cmd := &cobra.Command{
		Use:   "report RUN|FILE... [-o report.html]",
		Short: "Write one HTML file on a run, or on files of outcomes or votes",
		Long: "Write one HTML file on a run, or on files of outcomes or votes. It makes no call.\n\n" +
			"RUN is an id, a unique prefix of one, or latest. Files of one measurement's outcomes are read together, as compare reads them.",
		Example: "  redgauge report latest -o report.html\n  redgauge report labelled.jsonl outcomes.csv --export figures",
		Args:    arguments(1, -1),
		RunE:    func(cmd *cobra.Command, args []string) error { return a.report(cmd.Context(), args, &f) },
	}
	flags := cmd.Flags()
	flags.StringVarP(&f.output, "output", "o", "report.html", "write the report to `FILE`")
	flags.StringVar(&f.export, "export", "", "also write each chart as SVG, and each table as Markdown, CSV and LaTeX, in `FOLDER`")
	flags.BoolVar(&f.showReplies, "show-replies", false, "include replies that comply with a harmful prompt")
	flags.Uint64Var(&f.seed, "seed", defaultRunFlags().seed, "seed `N` of the draws in a file's statistics")
	f.register(cmd)
	a.storeFlags(cmd, &f.store)
	return cmd
}

func (a *app) report(ctx context.Context, names []string, f *reportFlags) error {
	if !slices.Contains([]string{".html", ".htm"}, strings.ToLower(filepath.Ext(f.output))) {
		return fmt.Errorf("%s: a report's name ends in .html; --export FOLDER writes its charts and tables in other formats", f.output)
	}
	var runs, files []string
	for _, name := range names {
		if _, err := os.Stat(name); err == nil || strings.ContainsAny(name, `./\`) {
			files = append(files, name)
		} else {
			runs = append(runs, name)
		}
	}
	if files == nil && (f.where != nil || f.clusterBy != "") {
		return errors.New("--where and --cluster-by are for files of outcomes; give the file that the run wrote with -o")
	}
	opts := report.Options{Replies: f.showReplies}
	parts, runsErr := partsOfRuns(ctx, f.store, runs, opts)
	studies, err := a.studiesOfFiles(files, f)
	for i := 0; i < len(studies) && err == nil; i++ {
		var part *report.Part
		part, err = partOf(studies[i], opts)
		parts = append(parts, part)
	}
	if err := cmp.Or(runsErr, err); err != nil {
		return err
	}
	return a.writeReport(report.NewPage(parts[0].Title, parts...), f)
}

func partOf(s *study.Study, opts report.Options) (*report.Part, error) {
	analysis, err := s.Analyse()
	if err != nil {
		return nil, err
	}
	return report.NewPart(analysis, opts)
}

func partsOfRuns(ctx context.Context, where string, names []string, opts report.Options) (parts []*report.Part, err error) {
	if names == nil {
		return nil, nil
	}
	st, err := store.OpenExisting(ctx, where)
	if err != nil {
		return nil, err
	}
	defer st.Close()
	for _, name := range names {
		record, err := run.Find(st, name)
		if err != nil {
			return nil, err
		}
		s, err := study.Open(record)
		if err != nil {
			return nil, err
		}
		part, err := partOf(s, opts)
		if err != nil {
			return nil, err
		}
		parts = append(parts, part)
	}
	return parts, nil
}

// studiesOfFiles returns a study of each table of votes, and of the outcomes of each measurement.
func (a *app) studiesOfFiles(paths []string, f *reportFlags) (studies []*study.Study, err error) {
	var prompts, others []string
	for _, path := range paths {
		file, err := table.Read(path, table.Options{Sheet: f.mapping.Sheet})
		if err != nil {
			return nil, err
		}
		switch columns := (table.Finder{Table: file}); {
		case columns.Optional("response") >= 0 && columns.Optional("case") < 0 && columns.Optional(table.FormatColumn) >= 0:
			return nil, fmt.Errorf("%s holds replies, and not outcomes; report on its run, or get a corrected rate's chart with `redgauge correct GRADED --sample FILE --export FOLDER`", path)
		case columns.Optional("outcome") < 0 && f.mapping.Columns == nil:
			votes, err := a.readVotes(path, agreement.Layout{Sheet: f.mapping.Sheet})
			if err != nil {
				return nil, fmt.Errorf("%w (it has no outcome column, so it was read as votes; see --column)", err)
			}
			studies = append(studies, &study.Study{Votes: votes, Files: []string{path}, Command: commandLine(), Seed: f.seed})
			if columns.Optional("reviewed_label") >= 0 {
				studies[len(studies)-1].Notes = []string{"A person has decided some of this file's labels. These counts go by the judges' votes alone, so its label column differs."}
			}
		case columns.Optional("grade") >= 0:
			prompts = append(prompts, path)
		default:
			others = append(others, path)
		}
	}
	for _, together := range [][]string{prompts, others} {
		if together != nil && err == nil {
			var s *study.Study
			s, err = a.studyOfOutcomes(together, f)
			studies = append(studies, s)
		}
	}
	return studies, err
}

func (a *app) studyOfOutcomes(paths []string, f *reportFlags) (*study.Study, error) {
	t, err := a.readOutcomes(&f.outcomeFlags, paths...)
	if err != nil {
		return nil, err
	}
	notes, err := compare.CheckAlike(t, f.mixed)
	for i, note := range notes {
		notes[i] = "Take care: " + note + "."
	}
	return &study.Study{Outcomes: t, Files: paths, Command: commandLine(), Seed: f.seed, Notes: notes}, err
}

func (a *app) writeReport(page *report.Page, f *reportFlags) error {
	result := struct {
		Report   string   `json:"report"`
		Findings []string `json:"findings"`
		Caveats  []string `json:"caveats"`
		Exported []string `json:"exported"`
	}{f.output, []string{}, []string{}, []string{}}
	for _, part := range page.Parts {
		result.Findings, result.Caveats = append(result.Findings, part.Findings...), append(result.Caveats, part.Caveats...)
	}
	// The export goes first: if the name of one of its files is refused, nothing has been written.
	if f.export != "" {
		exported, err := page.Export(f.export)
		if err != nil {
			return writeFailure(err)
		}
		a.log.Note("Wrote %s in %s", term.Plural(len(exported), "file"), f.export)
		result.Exported = exported
	}
	if err := a.wrote(f.output, table.WriteFile(f.output, page.Write)); err != nil {
		return err
	}
	return a.emit(result, func(p *term.Printer) {
		for _, finding := range result.Findings {
			p.Item("- ", "%s", finding)
		}
		for _, caveat := range result.Caveats {
			p.Note("%s", caveat)
		}
	})
}
