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
const (
	largestSource = 64 << 20
	mostSources   = 2000
)

var (
	pythonImport = regexp.MustCompile(`(?m)^\s*(?:from|import)\s[^#(\n]*(?:\([^)]*)?`)
	pythonName   = regexp.MustCompile(`\w+`)
)

// sources collects the texts of a program's files. They are hashed in the order in which they are found.
type sources struct {
	seen  map[string]bool
	texts []string
}

// sourcesOf returns the text of each file that a command names,
// and of the Python modules beside them that they import.
func (f File) sourcesOf(command []string) ([]string, error) {
	if script, ok := pythonScript(command); ok {
		if _, err := os.Stat(f.Path(script)); err != nil {
			return nil, fmt.Errorf("its script %s is not found; a path is from the folder of %s", script, DefaultPath)
		}
	}
	s := sources{seen: map[string]bool{}}
	for i, arg := range command {
		path := f.Path(arg)
		s.addFile(path, filepath.Dir(path))
		if i > 0 && command[i-1] == "-m" {
			s.addModules(arg, f.Path("."))
		}
	}
	return s.texts, nil
}

// pythonScript returns the script of a command such as "python3 guard.py".
func pythonScript(command []string) (script string, ok bool) {
	if len(command) < 2 || !strings.HasPrefix(filepath.Base(command[0]), "python") {
		return "", false
	}
	return command[1], strings.HasSuffix(command[1], ".py")
}

// addFile adds the file at path, if there is one, and the modules in root that it imports.
func (s *sources) addFile(path, root string) {
	if s.seen[path] || len(s.seen) >= mostSources {
		return
	}
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return
	}
	content, _ := table.ReadBytes(path, largestSource) // a file of weights is left to the revision
	text := string(content)
	s.seen[path] = true
	s.texts = append(s.texts, text)
	if strings.HasSuffix(path, ".py") {
		imports := pythonImport.FindAllString(text, -1)
		s.addModules(strings.Join(imports, " "), root)
	}
}

// addModules adds each module and whole package in root that has one of the names in text.
func (s *sources) addModules(text, root string) {
	names := pythonName.FindAllString(text, -1)
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		s.addFile(filepath.Join(root, name+".py"), root)
		s.addPackage(filepath.Join(root, name), root)
	}
}

// addPackage adds the Python files under a folder.
func (s *sources) addPackage(folder, root string) {
	if s.seen[folder] {
		return
	}
	s.seen[folder] = true
	// The error is dropped, as most names are of no folder.
	_ = filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if strings.HasSuffix(path, ".py") {
			s.addFile(path, root)
		}
		return nil
	})
}
