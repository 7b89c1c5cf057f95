package table

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/redgauge/redgauge/internal/protect"
)

// Limits on what is read. Each is checked before the memory is spent.
const (
	MaxFileBytes     = 1 << 30
	MaxUnpackedBytes = 512 << 20
	MaxFieldBytes    = 4 << 20
	MaxNesting       = 32
	MaxColumns       = 2000
	MaxCells         = 100_000_000
)

var (
	errFieldSize = fmt.Errorf("a field is over the limit of %d MiB; shorten it, or close an open quote", MaxFieldBytes>>20)
	errUnpacked  = fmt.Errorf("it unpacks to more than the limit of %d MiB; split it", MaxUnpackedBytes>>20)
	errColumns   = fmt.Errorf("it has more than the limit of %d columns; keep the ones that you need", MaxColumns)
	errCells     = fmt.Errorf("it has more than the limit of %d million cells; split it", MaxCells/1_000_000)
)

// Options say what the caller looks for.
type Options struct {
	// Expect names columns that mark the header row, below any titles.
	Expect []string
	// Lines names the one column of a .txt file that has no header. If it is
	// empty, such a file is read as a delimited table.
	Lines string
	// Sheet names the sheet of a workbook.
	Sheet string
}

// Read reads a CSV, TSV, JSON, JSON Lines, Parquet, xlsx or plain text file.
func Read(path string, opts Options) (*Table, error) {
	data, err := ReadBytes(path, MaxFileBytes)
	if err != nil {
		return nil, err
	}
	return Parse(path, data, opts)
}

// ReadBytes reads a file or a pipe of at most limit bytes.
func ReadBytes(path string, limit int64) ([]byte, error) {
	f, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: no such file; check the path", path)
	}
	if err != nil {
		return nil, err
	}
	defer f.Close()
	protect.Input(f)
	tooLarge := fmt.Errorf("%s: the file is over the limit of %d MiB; split it", path, limit>>20)
	var buf bytes.Buffer
	if info, err := f.Stat(); err == nil {
		if info.IsDir() {
			return nil, fmt.Errorf("%s: this is a folder; name a file", path)
		}
		if info.Size() > limit {
			return nil, tooLarge
		}
		buf.Grow(int(info.Size()) + bytes.MinRead)
	}
	if _, err := buf.ReadFrom(io.LimitReader(f, limit+1)); err != nil {
		return nil, err
	}
	if int64(buf.Len()) > limit {
		return nil, tooLarge
	}
	return buf.Bytes(), nil
}

// ReadText reads a text file of at most limit bytes, in any encoding that Decode knows.
func ReadText(path string, limit int64) (string, error) {
	data, err := ReadBytes(path, limit)
	if err != nil {
		return "", err
	}
	text, _, err := Decode(data)
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return text, nil
}

// Parse is Read for bytes. The path gives the extension and names the file in errors.
func Parse(path string, data []byte, opts Options) (*Table, error) {
	t := &Table{Path: path, Unit: "line"}
	if err := t.parse(data, opts); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if len(t.Rows) == 0 {
		return nil, fmt.Errorf("%s: the file has no rows of data; check the export that made it", path)
	}
	return t, t.checkFormat()
}

// parse goes by content first, since files are often misnamed.
func (t *Table) parse(data []byte, opts Options) error {
	ext := extension(t.Path)
	switch {
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		return t.parseWorkbook(data, opts)
	case bytes.HasPrefix(data, []byte("PAR1")) && (ext == ".parquet" || bytes.HasSuffix(data, []byte("PAR1"))):
		return t.parseParquet(data)
	case bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		return errors.New("this is an old .xls workbook, or one with a password; save it as a plain .xlsx or as CSV")
	case bytes.HasPrefix(data, []byte("\x1f\x8b")):
		return errors.New("the file is compressed with gzip; unpack it first")
	case bytes.HasPrefix(data, []byte("version https://git-lfs")):
		return errors.New("this is a Git LFS pointer and not the data; run `git lfs pull`")
	case len(data) > 0 && (ext == ".parquet" || ext == ".xlsx"):
		return fmt.Errorf("this is not a %s file inside; download it again, or give it its true extension", ext)
	}
	text, warning, err := Decode(data)
	if err != nil {
		return err
	}
	if warning != "" {
		t.Warnings = append(t.Warnings, t.Path+": "+warning)
	}
	text = unfence(text)
	switch {
	case ext == ".json" || ext == ".jsonl" || ext == ".ndjson" || ext != ".txt" && looksLikeJSON(text):
		return t.parseJSON(text, opts.Expect)
	case ext == ".txt" && opts.Lines != "":
		return t.parseText(text, opts)
	}
	return t.parseDelimited(text, opts)
}

// unfence blanks a Markdown code fence around the whole text, and keeps the line numbers.
func unfence(text string) string {
	body, closed := strings.CutSuffix(strings.TrimRight(text, " \r\n"), "```")
	end := strings.IndexAny(body, "\r\n")
	if !closed || end < 0 || !strings.HasPrefix(body, "```") {
		return text
	}
	return body[end:]
}
