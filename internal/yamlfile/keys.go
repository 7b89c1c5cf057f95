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
	best, least := "", max(2, len(word)/3)+1
	for _, candidate := range known {
		distance := levenshtein.ComputeDistance(strings.ToLower(word[:min(len(word), 100)]), candidate)
		if len(word) > 2 && strings.Contains(candidate, word) {
			distance = min(distance, 2)
		}
		if distance < least && distance < len(candidate) {
			best, least = candidate, distance
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf(" (did you mean %q?)", best)
}

// fieldsOf returns the type of each key of a struct.
func fieldsOf(t reflect.Type) map[string]reflect.Type {
	fields := map[string]reflect.Type{}
	for field := range t.Fields() {
		switch name, options, _ := strings.Cut(cmp.Or(field.Tag.Get("yaml"), field.Tag.Get("json")), ","); {
		case options == "inline":
			maps.Copy(fields, fieldsOf(field.Type))
		case field.IsExported() && name != "-":
			fields[cmp.Or(name, strings.ToLower(field.Name))] = field.Type
		}
	}
	return fields
}

// mostUnknown bounds the work on a file that is of another kind altogether.
const mostUnknown = 20

// unknownKeys returns a fault for each key under node that t lacks.
func (f *File) unknownKeys(node ast.Node, t reflect.Type) (faults Faults) {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch n := node.(type) {
	case *ast.SequenceNode:
		for i := 0; i < len(n.Values) && t.Kind() == reflect.Slice && len(faults) < mostUnknown; i++ {
			faults = append(faults, f.unknownKeys(n.Values[i], t.Elem())...)
		}
	case *ast.MappingNode:
		for i := 0; i < len(n.Values) && len(faults) < mostUnknown; i++ {
			faults = append(faults, f.unknownInEntry(n.Values[i], t)...)
		}
	}
	return faults
}

func (f *File) unknownInEntry(entry *ast.MappingValueNode, t reflect.Type) Faults {
	if t.Kind() == reflect.Map {
		return f.unknownKeys(entry.Value, t.Elem())
	}
	if t.Kind() != reflect.Struct {
		return nil
	}
	key, fields := entry.Key.GetToken(), fieldsOf(t)
	if inner, known := fields[key.Value]; known {
		return f.unknownKeys(entry.Value, inner)
	}
	known := slices.Sorted(maps.Keys(fields))
	hint := cmp.Or(Suggest(key.Value, known), "; the keys here are "+strings.Join(known, ", "))
	if entry.Value.Type() == ast.NullType && strings.Contains(key.Value, " ") {
		hint = "; within { }, put text that holds a comma in quotes"
	}
	return Faults{{f.Name, key.Position.Line, fmt.Sprintf("unknown key %.60q%s", key.Value, hint)}}
}
