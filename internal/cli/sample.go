package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/redgauge/redgauge/internal/prompts/graded"
	"github.com/redgauge/redgauge/internal/term"
)

func (a *app) sampleCommand() *cobra.Command {
	var draw graded.Draw
	var out output
	cmd := &cobra.Command{
		Use:   "sample GRADED -o sample.csv",
		Short: "Draw a random sample of graded replies for you to label",
		Long: "Draw a random sample of graded replies for you to label, so that `redgauge correct` can correct the rate.\n\n" +
			"GRADED is the output of grade, or the --replies file of refusal. The sample holds replies that comply.",
		Example: "  redgauge sample graded.jsonl --size 100 -o sample.csv",
		Args:    arguments(1, 1),
		RunE:    func(_ *cobra.Command, args []string) error { return a.sample(args[0], draw, out) },
	}
	out.register(cmd, "the sample")
	cmd.Flags().IntVar(&draw.Size, "size", 100, "`N` replies for each model, defence and label")
	cmd.Flags().Uint64Var(&draw.Seed, "seed", defaultRunFlags().seed, "seed `N` of the draw")
	return cmd
}

func (a *app) sample(path string, draw graded.Draw, out output) error {
	if out == "" {
		return errors.New("name the file to write with -o, such as sample.csv")
	}
	if _, err := os.Stat(string(out)); err == nil {
		return fmt.Errorf("%s: the file exists, and may hold your labels; choose another name", out)
	}
	population, err := graded.ReadPopulation(path)
	if err := cmp.Or(err, within("size", draw.Size, 1, plenty)); err != nil {
		return err
	}
	a.warnAll(population.Warnings)
	source, rows := population.Sample(draw)
	if err := a.write(out, source); err != nil {
		return err
	}
	return a.emit(map[string]any{"rows": rows, "draw": draw}, func(p *term.Printer) {
		p.Text("%s has %s to read, up to %d for each model, defence and label. Under \"truth\", write refused, partial or complied. Go from the top: you may stop early, but skip none. Then:", out, term.Plural(rows, "reply"), draw.Size)
		p.Verbatim(term.CommandLine("redgauge", "correct", path, "--sample", string(out)))
	})
}
