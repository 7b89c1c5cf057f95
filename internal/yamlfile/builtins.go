package yamlfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"strings"
)

// Builtins is a set of built-in files, in a folder named "builtin".
type Builtins struct{ FS fs.FS }

// Names lists the built-in files, without their extension.
func (b Builtins) Names() []string {
	files, _ := fs.Glob(b.FS, "builtin/*.yaml") // the pattern is well formed
	var names []string
	for _, file := range files {
		names = append(names, strings.TrimSuffix(path.Base(file), ".yaml"))
	}
	return names
}

// Source returns a built-in file, if there is one of that name.
func (b Builtins) Source(name string) ([]byte, bool) {
	data, err := fs.ReadFile(b.FS, "builtin/"+name+".yaml")
	return data, err == nil
}

// Open parses the built-in file of that name, or else the file at that path.
func (b Builtins) Open(name string) (*File, error) {
	if data, ok := b.Source(name); ok {
		return Parse(name, data)
	}
	_, err := os.Stat(name)
	if errors.Is(err, fs.ErrNotExist) {
		builtins := strings.Join(b.Names(), ", ")
		return nil, fmt.Errorf("%s: no such file; check the path, or name a built-in one: %s", name, builtins)
	}
	return Read(name)
}
