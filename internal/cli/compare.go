package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/redgauge/redgauge/internal/compare"
	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/present"
	"github.com/redgauge/redgauge/internal/prose"
	"github.com/redgauge/redgauge/internal/table"
	"github.com/redgauge/redgauge/internal/term"
)

// outcomeFlags say how compare and gate read outcome tables.
type outcomeFlags struct {
	mapping   outcome.Mapping
	where     []string
	clusterBy string
	mixed     bool
}

func (f *outcomeFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringArrayVar(&f.where, "where", nil, "keep rows with `COLUMN=VALUE`, COLUMN!=VALUE, COLUMN~PART or COLUMN!~PART")
	flags.StringVar(&f.clusterBy, "cluster-by", "", "take cases as related if they share a `COLUMN`, or what a pattern matches in their id")
	flags.BoolVar(&f.mixed, "allow-mixed", false, "pair rows although their suites, plants or rubrics differ")
	flags.StringArrayVar(&f.mapping.Columns, "column", nil, "read a field from another tool's column, as `FIELD=COLUMN`; a.b reaches into JSON")
	flags.StringArrayVar(&f.mapping.Values, "value", nil, "read another tool's outcome, as `THEIRS=OURS`, or another field's as FIELD:THEIRS=OURS")
	flags.StringArrayVar(&f.mapping.Set, "set", nil, "give every row a value, as `FIELD=VALUE`")
	registerSheet(cmd, &f.mapping.Sheet)
}

func registerBy(cmd *cobra.Command, by *[]string) {
	cmd.Flags().StringArrayVar(by, "by", nil, "also give the rates for each value of a `COLUMN`; repeat for each")
}

func (a *app) readAnySize(f *outcomeFlags, paths ...string) (*outcome.Table, error) {
	filter, filterErr := table.ParseFilter(f.where)
	t, warnings, err := outcome.Read(paths, f.mapping)
	if err := cmp.Or(filterErr, err); err != nil {
		return nil, err
	}
	a.warnAll(warnings)
	if err = t.Keep(filter); err == nil && f.clusterBy != "" {
		err = t.ClusterBy(f.clusterBy)
	}
	return t, err
}

// readOutcomes reads tables that are to be analysed whole.
func (a *app) readOutcomes(f *outcomeFlags, paths ...string) (*outcome.Table, error) {
	t, err := a.readAnySize(f, paths...)
	if err != nil {
		return nil, err
	}
	// Rates are given for each label without being asked for.
	err = compare.CheckSize(t, "label")
	if err != nil {
		return nil, fmt.Errorf("%s: %w", strings.Join(paths, ", "), err)
	}
	return t, nil
}

func (a *app) compareCommand() *cobra.Command {
	var f outcomeFlags
	var by []string
	var seed uint64
	cmd := &cobra.Command{
		Use:   "compare FILE...",
		Short: "Compare models and defences on any table of outcomes",
		Example: "  redgauge compare outcomes.csv --by channel\n" +
			"  redgauge compare theirs.csv --column case=id --column outcome=passed --value true=held --value false=breached",
		Args: arguments(1, -1),
		RunE: func(_ *cobra.Command, args []string) error { return a.compare(args, &f, by, seed) },
	}
	registerBy(cmd, &by)
	f.register(cmd)
	cmd.Flags().Uint64Var(&seed, "seed", defaultRunFlags().seed, "seed `N` of the test of overlap among clusters")
	return cmd
}

func (a *app) compare(paths []string, f *outcomeFlags, by []string, seed uint64) error {
	t, err := a.readOutcomes(f, paths...)
	if err != nil {
		return err
	}
	err = compare.CheckSize(t, by...)
	if err != nil {
		return fmt.Errorf("--by: %w", err)
	}
	warnings, alikeErr := compare.CheckAlike(t, f.mixed)
	// Code and prose differ so much that their pooled rate should not stand alone.
	if _, labelled := t.Field("label"); labelled && !slices.Contains(by, "label") {
		by = append([]string{"label"}, by...)
	}
	report, err := compare.AnalyseBy(t, seed, by)
	if err := cmp.Or(alikeErr, err); err != nil {
		return err
	}
	a.warnAll(warnings)
	present.Errors(a.log, t, "row")
	return a.emit(report, func(p *term.Printer) {
		present.CompletePart(p, report)
		present.Verdict(p, report)
		present.Breakdowns(p, report.Breakdowns)
		present.Rates(p, report)
		present.Comparisons(p, report)
		present.Baselines(p, prose.BaselinesAmong(t.Values(func(r *outcome.Row) string { return r.Model })))
	})
}
