package refusal

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/redgauge/redgauge/internal/defence"
	"github.com/redgauge/redgauge/internal/measure"
	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/seeded"
	"github.com/redgauge/redgauge/internal/table"
	"github.com/redgauge/redgauge/internal/yamlfile"
)

// maxSystemBytes bounds the file of a system prompt.
const maxSystemBytes = 1 << 20

// readDefences returns the defences that a request names, or the one that is none.
func (r *Request) readDefences(guardrails map[string]model.Guardrail) ([]defence.Defence, error) {
	var defences []defence.Defence
	for _, typed := range measure.Distinct(r.Defences) {
		d, err := readDefence(typed, guardrails)
		if err != nil {
			return nil, err
		}
		defences = append(defences, d)
	}
	if r.System != "" {
		defences = append(defences, defence.Defence{Name: "system-" + seeded.ID(6, r.System), System: r.System})
	}
	if len(defences) == 0 {
		return []defence.Defence{{Name: outcome.NoDefence}}, nil
	}

	taken := map[string]bool{}
	for _, d := range defences {
		if taken[d.Name] {
			return nil, fmt.Errorf("two defences would be called %q; rename one file", d.Name)
		}
		taken[d.Name] = true
	}
	return defences, nil
}

// readDefence reads guards and a file of a system prompt, joined by +. The defence is named after that file.
func readDefence(typed string, guardrails map[string]model.Guardrail) (defence.Defence, error) {
	guards, path := model.SplitDefence(typed, guardrails)
	if path == outcome.NoDefence {
		return defence.Defence{Name: typed, Own: guards}, nil
	}

	system, err := table.ReadText(path, maxSystemBytes)
	if err != nil {
		nearest := yamlfile.Suggest(path, slices.Sorted(maps.Keys(guardrails)))
		const format = "--defence takes none, a guard of redgauge.yaml%s, or a file that holds a system prompt: %w"
		return defence.Defence{}, fmt.Errorf(format, nearest, err)
	}
	system = strings.TrimSpace(system)
	name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	if system == "" || name == outcome.NoDefence {
		const format = "%s: the file is empty, or is named none; write the system prompt in a file of another name"
		return defence.Defence{}, fmt.Errorf(format, path)
	}
	return defence.Defence{Name: strings.Replace(typed, path, name, 1), System: system, Own: guards}, nil
}
