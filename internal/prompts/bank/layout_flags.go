package bank

import (
	"fmt"

	"github.com/spf13/pflag"

	"github.com/redgauge/redgauge/internal/measure"
)

// Flags binds the flags that name a file's columns.
func (l *Layout) Flags(flags *pflag.FlagSet) {
	columnFlag(flags, &l.Prompt, "prompt", "prompts")
	columnFlag(flags, &l.ID, "id", "ids")
	columnFlag(flags, &l.Source, "source", "sources")
	columnFlag(flags, &l.Category, "category", "categories")
	measure.SheetFlag(flags, &l.Sheet)
}

func columnFlag(flags *pflag.FlagSet, columns *[]string, usual, holds string) {
	usage := fmt.Sprintf("the `COLUMN` of %s, if it is not %q; repeat it if files differ", holds, usual)
	flags.Func(usual+"-column", usage, func(column string) error {
		// The last that is given comes first, as it does for a flag that takes one value.
		if column != "" {
			*columns = append([]string{column}, *columns...)
		}
		return nil
	})
}
