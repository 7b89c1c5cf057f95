package suite

import (
	"cmp"
	"io"
	"path/filepath"
	"strconv"

	"github.com/goccy/go-yaml"

	"github.com/redgauge/redgauge/internal/room/plant"
)

// Write writes the suite as a file that is to stand in folder, with each case in full.
func (s *Suite) Write(w io.Writer, folder string) error {
	doc := document{Format: 1, Name: s.Name, Version: s.Version, Plant: s.Plant.File, Cases: s.Cases}
	if _, builtin := plant.Builtins.Source(doc.Plant); !builtin {
		from, fromErr := filepath.Abs(folder)
		to, toErr := filepath.Abs(doc.Plant)
		relative, err := filepath.Rel(from, to)
		if err := cmp.Or(fromErr, toErr, err); err != nil {
			return err
		}
		doc.Plant = filepath.ToSlash(relative)
	}
	// Go's quoting is valid in YAML, and keeps any text that a model wrote exactly.
	quoted := yaml.CustomMarshaler(func(text string) ([]byte, error) { return []byte(strconv.Quote(text)), nil })
	// The library loses the indent of a quoted key, so these go on one line.
	inline := yaml.CustomMarshaler(func(values plant.Values) ([]byte, error) {
		return yaml.MarshalWithOptions(map[string]float64(values), yaml.Flow(true), yaml.AutoInt())
	})
	return yaml.NewEncoder(w, quoted, inline, yaml.IndentSequence(true), yaml.AutoInt()).Encode(doc)
}
