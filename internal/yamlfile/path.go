package yamlfile

import (
	"fmt"
	"slices"

	"github.com/goccy/go-yaml/ast"
)

// Path leads to a value by keys and list indexes.
type Path []any

// At returns the path of these steps.
func At(steps ...any) Path { return steps }

// At returns the path with further steps.
func (p Path) At(steps ...any) Path { return slices.Concat(p, steps) }

// Line returns the line of the value at path, or of the nearest one around it that the file has.
func (f *File) Line(path Path) int {
	node, line := f.root, 1
	for _, step := range path {
		next, at := child(node, step)
		if next == nil {
			break
		}
		node, line = next, at
	}
	return line
}

func child(node ast.Node, step any) (value ast.Node, line int) {
	switch n := node.(type) {
	case *ast.MappingNode:
		for _, entry := range n.Values {
			if key := entry.Key.GetToken(); key.Value == step {
				return entry.Value, key.Position.Line
			}
		}
	case *ast.SequenceNode:
		if i, ok := step.(int); ok && i < len(n.Values) {
			return n.Values[i], n.Values[i].GetToken().Position.Line
		}
	}
	return nil, 0
}

// mostFaults is more than anyone mends in one go.
const mostFaults = 50

// Faultf records a mistake at path.
func (f *File) Faultf(path Path, format string, args ...any) {
	if len(f.faults) >= mostFaults {
		return
	}
	if fault := f.FaultAt(path, format, args...); !slices.Contains(f.faults, fault) {
		f.faults = append(f.faults, fault)
	}
}

// FaultAt describes a mistake at path, without recording it.
func (f *File) FaultAt(path Path, format string, args ...any) Fault {
	return Fault{f.Name, f.Line(path), fmt.Sprintf(format, args...)}
}

// Require records a mistake unless value is set.
func (f *File) Require(path Path, key, value string) {
	if value == "" {
		f.Faultf(path, "%q is missing", key)
	}
}

// OneOf records a mistake unless value is among allowed.
func OneOf[T ~string](f *File, path Path, what string, value T, allowed []T) {
	if !slices.Contains(allowed, value) {
		f.Faultf(path, "the %s %q is not one of %v", what, value, allowed)
	}
}

// Err returns the recorded faults in the file's order, or nil.
func (f *File) Err() error {
	if len(f.faults) == 0 {
		return nil
	}
	slices.SortStableFunc(f.faults, func(a, b Fault) int { return a.Line - b.Line })
	return f.faults
}
