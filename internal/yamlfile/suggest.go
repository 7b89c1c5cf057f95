package yamlfile

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/goccy/go-yaml/ast"
)

// Suggest returns the end of a sentence that names the nearest of known to word, or "" if none is near.
func Suggest(word string, known []string) string {
	const longestWord = 100
	typed := strings.ToLower(word[:min(len(word), longestWord)])
	best := ""
	bestDistance := max(2, len(word)/3) + 1
	for _, candidate := range known {
		distance := levenshtein.ComputeDistance(typed, candidate)
		if len(word) > 2 && strings.Contains(candidate, word) {
			distance = min(distance, 2) // a part of a name is near it
		}
		if distance < bestDistance && distance < len(candidate) {
			best = candidate
			bestDistance = distance
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf(" (did you mean %q?)", best)
}

// typeAt returns the type that a node is decoded into, or nil. The library's errors don't name it.
func (f *File) typeAt(node ast.Node, root reflect.Type) reflect.Type {
	if node == f.root {
		return withoutPointers(root)
	}
	parent := ast.Parent(f.root, node)
	if parent == nil || parent == node {
		return nil
	}
	outer := f.typeAt(parent, root)
	if outer == nil {
		return nil
	}

	entry, isValue := parent.(*ast.MappingValueNode)
	_, isElement := parent.(*ast.SequenceNode)
	switch {
	case isValue && outer.Kind() == reflect.Struct:
		return withoutPointers(fieldsOf(outer)[entry.Key.GetToken().Value])
	case isValue && outer.Kind() == reflect.Map, isElement && outer.Kind() == reflect.Slice:
		return withoutPointers(outer.Elem())
	}
	return outer
}

func withoutPointers(t reflect.Type) reflect.Type {
	for t != nil && t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return t
}

// keysOf returns the keys of a struct in order, and none for another type.
func keysOf(t reflect.Type) []string {
	if t == nil || t.Kind() != reflect.Struct {
		return nil
	}
	return slices.Sorted(maps.Keys(fieldsOf(t)))
}

// fieldsOf returns the type of each key of a struct.
func fieldsOf(t reflect.Type) map[string]reflect.Type {
	fields := map[string]reflect.Type{}
	for field := range t.Fields() {
		tag := cmp.Or(field.Tag.Get("yaml"), field.Tag.Get("json"))
		name, options, _ := strings.Cut(tag, ",")
		switch {
		case options == "inline":
			maps.Copy(fields, fieldsOf(field.Type))
		case field.IsExported() && name != "-":
			fields[cmp.Or(name, strings.ToLower(field.Name))] = field.Type
		}
	}
	return fields
}
