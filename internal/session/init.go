package session

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/redgauge/redgauge/internal/config"
	"github.com/redgauge/redgauge/internal/doc"
	"github.com/redgauge/redgauge/internal/measure"
	"github.com/redgauge/redgauge/internal/table"
)

// Init writes a starter redgauge.yaml, unless there is one.
func (*Session) Init() (*measure.Analysis, error) {
	const path = config.DefaultPath
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: the file exists, and was left as it is; move it away to get a new one", path)
	}
	if err := table.WriteBytes(path, config.Starter); err != nil {
		return nil, err
	}
	d := doc.Message(
		doc.Textf("Wrote %s. Edit it, validate it with `redgauge check`, and see what a run would need:", path),
		doc.Code("redgauge label bank.jsonl --panel paper --dry-run"),
	)
	return &measure.Analysis{Data: map[string]string{"wrote": path}, Document: d}, nil
}
