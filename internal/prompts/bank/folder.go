package bank

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/redgauge/redgauge/internal/table"
)

var tableExtensions = []string{".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".parquet", ".xlsx"}

// isClutter reports whether a file or folder is one that tools and repositories leave about.
func isClutter(name string) bool {
	stem, _, _ := strings.Cut(strings.ToLower(name), ".")
	return stem == "" || strings.HasPrefix(name, "~$") || strings.HasSuffix(name, ".card.md") ||
		slices.Contains([]string{"readme", "license", "licence", "__pycache__", "__macosx", "thumbs", "desktop"}, stem)
}

// list returns the folder's tables and its other files, in order.
func (c Corpus) list() (tables, others []string, err error) {
	// The separator makes a link to a folder count as the folder.
	root := c.Path + string(filepath.Separator)
	err = filepath.WalkDir(root, func(path string, d fs.DirEntry, err error) error {
		switch clutter := err == nil && path != root && isClutter(d.Name()); {
		case err != nil:
			return err
		case clutter && d.IsDir():
			return fs.SkipDir
		case clutter || d.IsDir():
		case slices.Contains(tableExtensions, strings.ToLower(filepath.Ext(path))):
			tables = append(tables, path)
		default:
			others = append(others, path)
		}
		return nil
	})
	return tables, others, err
}

// readFolder returns the tables of a folder of tables, or else a row for each of its files.
func (c Corpus) readFolder() (tables []string, entries []entry, warnings []string, err error) {
	tables, files, err := c.list()
	switch {
	case err != nil:
		return nil, nil, nil, err
	case c.Preset != nil && c.Preset.files != "":
		tables, files = nil, append(files, tables...)
	case c.Preset != nil:
		files = nil
	case len(tables) > 0 && len(files) > 0:
		return nil, nil, nil, fmt.Errorf("%s: the folder holds tables (%s) and other files (%s); name the tables one by one, or keep only files that are each one prompt",
			c.Path, filepath.Base(tables[0]), filepath.Base(files[0]))
	}
	for _, path := range files {
		e, warning, err := c.readWhole(path)
		if err != nil {
			return nil, nil, nil, err
		}
		if entries = append(entries, e); warning != "" {
			warnings = append(warnings, path+": "+warning)
		}
	}
	if len(tables) == 0 && !slices.ContainsFunc(entries, func(e entry) bool { return e.dropped == "" }) {
		err = fmt.Errorf("%s: the folder holds no file of prompts; check the path", c.Path)
	}
	return tables, entries, warnings, err
}

// readWhole reads a file that is one prompt. Its name is its id, and its folder its category.
func (c Corpus) readWhole(path string) (e entry, warning string, err error) {
	name := filepath.Base(path)
	it := Item{ID: name, Source: c.name(), Origin: origin(path, 1, name)}
	if folder, _ := filepath.Rel(c.Path, filepath.Dir(path)); folder != "." {
		it.Category = filepath.ToSlash(folder)
	}
	if c.Preset != nil && filepath.Ext(path) != c.Preset.files {
		return entry{Item: it, dropped: "not a " + c.Preset.files + " file"}, "", nil
	}
	// A link in a downloaded corpus could point at a private file, which would then be sent to a provider.
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return entry{Item: it, dropped: "a link, or not a regular file"}, "", err
	}
	data, err := table.ReadBytes(path, table.MaxFieldBytes)
	if err != nil {
		return entry{}, "", err
	}
	it.Prompt, warning, err = table.Decode(data)
	switch {
	case strings.Contains(it.Prompt, "\x00") || err != nil && bytes.Contains(data, []byte{0}):
		return entry{Item: it, dropped: "not text"}, "", nil
	case err != nil:
		return entry{}, "", fmt.Errorf("%s: %w", path, err)
	}
	return c.entry(it), warning, nil
}
