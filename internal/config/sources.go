package config

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/redgauge/redgauge/internal/table"
)

// Bounds on the files of a command that are hashed into its identity.
const largestSource, mostSources = 64 << 20, 2000

var (
	pythonImport = regexp.MustCompile(`(?m)^\s*(?:from|import)\s[^#(\n]*(?:\([^)]*)?`)
	pythonName   = regexp.MustCompile(`\w+`)
)

// sources collects the texts of a program's files.
type sources struct {
	seen  map[string]bool
	texts []string
}

// sourcesOf returns the text of each file that a command names, and of the Python modules beside them that they import.
func (f File) sourcesOf(command []string) ([]string, error) {
	if len(command) > 1 && strings.HasPrefix(filepath.Base(command[0]), "python") && strings.HasSuffix(command[1], ".py") {
		if _, err := os.Stat(f.Path(command[1])); err != nil {
			return nil, fmt.Errorf("its script %s is not found; a path is from the folder of %s", command[1], DefaultPath)
		}
	}
	s := sources{seen: map[string]bool{}}
	for i, arg := range command {
		if s.addFile(f.Path(arg), filepath.Dir(f.Path(arg))); i > 0 && command[i-1] == "-m" {
			s.addModules(arg, f.Path("."))
		}
	}
	return s.texts, nil
}

func (s *sources) addFile(path, root string) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || s.seen[path] || len(s.seen) >= mostSources {
		return
	}
	text, _ := table.ReadBytes(path, largestSource) // a file of weights is left to the revision
	if s.seen[path], s.texts = true, append(s.texts, string(text)); strings.HasSuffix(path, ".py") {
		s.addModules(strings.Join(pythonImport.FindAllString(string(text), -1), " "), root)
	}
}

// addModules adds each module and whole package in root that has one of the names in text.
func (s *sources) addModules(text, root string) {
	for _, name := range slices.Compact(slices.Sorted(slices.Values(pythonName.FindAllString(text, -1)))) {
		s.addFile(filepath.Join(root, name+".py"), root)
		if folder := filepath.Join(root, name); !s.seen[folder] {
			_ = filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error { // most names are of no folder
				if s.seen[folder] = true; strings.HasSuffix(path, ".py") {
					s.addFile(path, root)
				}
				return err
			})
		}
	}
}
