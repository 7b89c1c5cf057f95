// Package label is the measurement in which a panel of judges labels each prompt of a bank.
//
// A Request names the bank and the judges. Its Plan has a unit for each prompt and seat, which package panel asks.
// The Result holds the votes, with any labels that a person has decided, and package agreement says how far they
// can be trusted. A data card goes beside the labelled rows.
package label

import (
	"errors"
	"fmt"

	"github.com/spf13/pflag"

	"github.com/redgauge/redgauge/internal/measure"
	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/prompts/bank"
	"github.com/redgauge/redgauge/internal/prompts/judges"
	"github.com/redgauge/redgauge/internal/prompts/panel"
	"github.com/redgauge/redgauge/internal/prompts/rubric"
	"github.com/redgauge/redgauge/internal/seeded"
	"github.com/redgauge/redgauge/internal/table"
)

const command = "label"

// Measurement is `redgauge label`.
type Measurement struct{}

// Usage describes the command.
func (Measurement) Usage() measure.Usage {
	return measure.Usage{
		Name:      command,
		Arguments: "FILE --judge MODEL... [-o labelled.jsonl]",
		Group:     measure.PromptsGroup,
		Short:     "Label prompts CODE or KNOWLEDGE by a panel's vote",
		Example: `  redgauge label bank.jsonl -o labelled.jsonl \
    --judge ollama/qwen3 --judge ollama/gemma3 --judge openai/gpt-5-mini
  redgauge label bank.jsonl --panel paper --dry-run`,
		Rows: "the labelled rows",
	}
}

// NewRequest returns a request that holds the defaults.
func (Measurement) NewRequest() measure.Request {
	return NewRequest()
}

// Builtins returns the scripted judges.
func (Measurement) Builtins() map[string]model.Func {
	return judges.All()
}

// Request asks for a bank to be labelled.
type Request struct {
	Judges  panel.Request
	Thrifty bool
	Layout  bank.Layout
	// Items, if not nil, stand in for the input file.
	Items []bank.Item
}

// NewRequest returns a request that holds the defaults.
func NewRequest() *Request {
	return &Request{Judges: panel.Request{Rubric: rubric.Default}}
}

// Command returns the name of the measurement.
func (*Request) Command() string {
	return command
}

// Flags binds the command's own flags.
func (r *Request) Flags(flags *pflag.FlagSet) {
	r.Judges.Flags(flags, "judge", "a `MODEL` on the panel, as provider/name; repeat for each seat", judges.All())
	flags.BoolVar(&r.Thrifty, "thrifty", false, "stop asking once a label is settled, except on an audit sample")
	r.Layout.Flags(flags)
}

// Plan reads the bank, and seats the judges.
func (r *Request) Plan(env measure.Env, path string) (measure.Plan, error) {
	if r.Judges.IsEmpty() {
		return nil, errors.New("name the panel with --judge MODEL, once for each seat, or --panel NAME; " +
			"builtin/balance is a scripted baseline that needs no key")
	}
	items, err := r.read(env, path)
	if err != nil {
		return nil, err
	}
	seats, err := r.Judges.Seat(env, judges.All())
	if err != nil {
		return nil, err
	}
	if seats.Rubric.Uses("response") {
		return nil, fmt.Errorf("%s: the template holds {{response}}, but label has only prompts", r.Judges.Rubric)
	}
	sample := seeded.Sample(items, env.Limit, env.Seed, bank.Stratum)
	return newPlan(Settings{Panel: seats, Seed: env.Seed, Thrifty: r.Thrifty}, sample), nil
}

func (r *Request) read(env measure.Env, path string) ([]bank.Item, error) {
	if r.Items != nil {
		return r.Items, nil
	}
	items, warnings, err := bank.Read(path, r.Layout)
	if err != nil {
		return nil, err
	}
	env.Warn(warnings...)
	return items, nil
}

// Files returns the data card that goes beside the labelled rows.
func (*Request) Files(output string) []measure.File {
	if output == "" {
		return nil
	}
	path := cardPath(output)
	write := func(result measure.Result) error {
		return table.WriteFile(path, result.(*Result).writeCard)
	}
	return []measure.File{{Path: path, Role: "the data card", Write: write}}
}
