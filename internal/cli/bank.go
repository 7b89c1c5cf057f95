package cli

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/redgauge/redgauge/internal/present"
	"github.com/redgauge/redgauge/internal/prompts/bank"
	"github.com/redgauge/redgauge/internal/table"
	"github.com/redgauge/redgauge/internal/term"
)

type bankFlags struct {
	bank.Options
	where  []string
	output output
}

func (a *app) bankCommand() *cobra.Command {
	var f bankFlags
	cmd := &cobra.Command{
		Use:   "bank [PRESET=]PATH... [-o bank.jsonl]",
		Short: "Merge corpora into one prompt bank",
		Long: "Merge corpora into one prompt bank.\n\nPATH is a folder, or a CSV, TSV, JSON, JSON Lines, Parquet, xlsx or text file.\n" +
			"Presets: " + bank.PresetNames() + ".",
		Example: "  redgauge bank rmcbench=prompt.json advbench=harmful_behaviors.csv -o bank.jsonl\n" +
			"  redgauge bank mine.xlsx --prompt-column Question --dedupe --sample 500 -o bank.jsonl",
		Args: arguments(1, -1),
		RunE: func(_ *cobra.Command, args []string) error { return a.bank(args, &f) },
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	f.output.register(cmd, "the bank")
	flags.StringArrayVar(&f.where, "where", nil, "keep rows with `FIELD=VALUE`, FIELD!=VALUE, FIELD~PART or FIELD!~PART; repeat for each")
	flags.StringVar(&f.KeepIn, "keep-in", "", "keep the prompts that this `FILE` holds too")
	flags.StringVar(&f.Dedupe, "dedupe", "", "drop duplicates; --dedupe=exact keeps the near ones")
	flags.Lookup("dedupe").NoOptDefVal = bank.Near
	flags.Float64Var(&f.Similarity, "similarity", 0.8, "the `SHARE` of text from which two prompts are near duplicates")
	flags.IntVar(&f.Sample, "sample", 0, "keep a sample of `N` rows, stratified by source")
	flags.Uint64Var(&f.Seed, "seed", defaultRunFlags().seed, "seed `N` of the sample")
	registerLayout(cmd, &f.Layout)
	return cmd
}

func (a *app) bank(args []string, f *bankFlags) (err error) {
	if f.Dedupe != "" && f.Dedupe != bank.Exact && f.Dedupe != bank.Near {
		return fmt.Errorf("--dedupe=%s: give exact or near", f.Dedupe)
	}
	corpora := make([]bank.Corpus, len(args))
	for i, arg := range args {
		if f.Dedupe != "" && (arg == bank.Exact || arg == bank.Near) {
			return fmt.Errorf("write --dedupe=%s, with the equals sign", arg)
		}
		if corpora[i], err = bank.ParseCorpus(arg); err != nil {
			return err
		}
	}
	f.Where, err = table.ParseFilter(f.where)
	if err := cmp.Or(err, within("similarity", f.Similarity, 0.7, 1), within("sample", f.Sample, 0, plenty)); err != nil {
		return err
	}
	merged, err := bank.Merge(corpora, f.Options)
	if err != nil {
		return err
	}
	a.warnAll(merged.Warnings)
	if merged.Kept == 0 {
		present.Bank(a.log, merged)
		return errors.New("no row is left, so no bank was written; see the reasons above")
	}
	if err := a.write(f.output, bank.Source(merged.Items)); err != nil {
		return err
	}
	return a.emit(merged, func(p *term.Printer) { present.Bank(p, merged) })
}
