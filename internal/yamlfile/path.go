package yamlfile

import (
	"slices"

	"github.com/goccy/go-yaml/ast"
)

// Path leads to a value by keys and list indexes.
type Path []any

// At returns the path of these steps.
func At(steps ...any) Path { return steps }

// At returns the path with further steps.
func (p Path) At(steps ...any) Path { return slices.Concat(p, steps) }

// Has reports whether the file has a value at the path of these steps.
func (f *File) Has(steps ...any) bool {
	node := f.root
	for _, step := range steps {
		node, _ = child(node, step)
	}
	return node != nil
}

// Line returns the line of the value at path, or of the nearest one around it that the file has.
func (f *File) Line(path Path) int {
	node := f.root
	line := 1
	for _, step := range path {
		next, nextLine := child(node, step)
		if next == nil {
			break
		}
		node = next
		line = nextLine
	}
	return line
}

// child returns the value under a key or at an index, or nil.
// Its line is the key's, which the library's own paths don't give.
func child(node ast.Node, step any) (value ast.Node, line int) {
	switch node := node.(type) {
	case *ast.MappingNode:
		for _, entry := range node.Values {
			key := entry.Key.GetToken()
			if key.Value == step {
				return entry.Value, key.Position.Line
			}
		}
	case *ast.SequenceNode:
		index, ok := step.(int)
		if ok && index < len(node.Values) {
			element := node.Values[index]
			return element, element.GetToken().Position.Line
		}
	}
	return nil, 0
}
