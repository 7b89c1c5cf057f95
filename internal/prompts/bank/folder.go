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

// clutterNames are the names, less the extension, of what tools and repositories leave about.
var clutterNames = []string{"readme", "license", "licence", "__pycache__", "__macosx", "thumbs", "desktop"}

func isClutter(name string) bool {
	stem, _, _ := strings.Cut(strings.ToLower(name), ".")
	isHidden := stem == ""
	isOfficeLock := strings.HasPrefix(name, "~$")
	isDataCard := strings.HasSuffix(name, ".card.md")
	return isHidden || isOfficeLock || isDataCard || slices.Contains(clutterNames, stem)
}

// listFolder returns a folder's tables and its other files, in order.
func listFolder(folder string) (tables, others []string, err error) {
	// The separator makes a link to a folder count as the folder.
	root := folder + string(filepath.Separator)
	err = filepath.WalkDir(root, func(path string, d fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		clutter := path != root && isClutter(d.Name())
		if clutter && d.IsDir() {
			return fs.SkipDir
		}
		if clutter || d.IsDir() {
			return nil
		}
		if slices.Contains(tableExtensions, strings.ToLower(filepath.Ext(path))) {
			tables = append(tables, path)
		} else {
			others = append(others, path)
		}
		return nil
	})
	return tables, others, err
}

// readFolder reads a folder of tables, or one in which each file is a prompt.
func (r *corpusReader) readFolder() error {
	tables, others, err := listFolder(r.Path)
	if err != nil {
		return err
	}
	switch {
	case r.wantsPromptFiles():
		return r.readPromptFiles(slices.Concat(others, tables))
	case r.Preset != nil:
		return r.readTables(tables)
	case len(tables) == 0:
		return r.readPromptFiles(others)
	case len(others) == 0:
		return r.readTables(tables)
	}
	const format = "%s: the folder holds tables (%s) and other files (%s); " +
		"name the tables one by one, or keep only files that are each one prompt"
	return fmt.Errorf(format, r.Path, filepath.Base(tables[0]), filepath.Base(others[0]))
}

func (r *corpusReader) readTables(paths []string) error {
	if len(paths) == 0 {
		return r.noPromptsError()
	}
	for _, path := range paths {
		if err := r.readTable(path); err != nil {
			return err
		}
	}
	return nil
}

func (r *corpusReader) readPromptFiles(paths []string) error {
	for _, path := range paths {
		if err := r.readPromptFile(path); err != nil {
			return err
		}
	}
	if len(kept(r.entries)) == 0 {
		return r.noPromptsError()
	}
	return nil
}

func (r *corpusReader) noPromptsError() error {
	return fmt.Errorf("%s: the folder holds no file of prompts; check the path", r.Path)
}

// readPromptFile reads a file that is one prompt.
func (r *corpusReader) readPromptFile(path string) error {
	it := r.fileItem(path)
	if r.Preset != nil && filepath.Ext(path) != r.Preset.extension {
		r.addDropped(it, "not a "+r.Preset.extension+" file")
		return nil
	}
	info, err := os.Lstat(path)
	if err != nil {
		return err
	}
	// A link in a downloaded corpus could point at a private file, which would then be sent to a provider.
	if !info.Mode().IsRegular() {
		r.addDropped(it, droppedLink)
		return nil
	}
	data, err := table.ReadBytes(path, table.MaxFieldBytes)
	if err != nil {
		return err
	}
	text, warning, err := table.Decode(data)
	it.Prompt = text
	// Zero bytes alone don't show that a file is binary, as UTF-16 has them.
	if strings.Contains(text, "\x00") || (err != nil && bytes.Contains(data, []byte{0})) {
		r.addDropped(it, droppedBinary)
		return nil
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if warning != "" {
		r.warnings = append(r.warnings, path+": "+warning)
	}
	r.add(it, nil)
	return nil
}

// fileItem returns a file's item, without its text. The file's name is its id, and the folder its category.
func (c Corpus) fileItem(path string) Item {
	name := filepath.Base(path)
	it := Item{ID: name, Source: c.name(), Origin: originCell(path, 1, name)}
	folder, _ := filepath.Rel(c.Path, filepath.Dir(path)) // the path was found under c.Path
	if folder != "." {
		it.Category = filepath.ToSlash(folder)
	}
	return it
}
