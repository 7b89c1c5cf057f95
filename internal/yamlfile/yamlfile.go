// Package yamlfile reads settings, rubrics, plants and suites strictly, and points at the line of each fault.
package yamlfile

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"

	"github.com/redgauge/redgauge/internal/table"
)

// Limits on a file.
const (
	MaxBytes   = 4 << 20
	MaxNesting = 32
	// MaxKeys is for one set of keys and values, which the parser reads in quadratic time.
	MaxKeys = 1000
)

// newestFormat is the highest value of a file's "format" key that this version reads.
const newestFormat = 1

// File is a parsed file, and the faults found in it so far.
type File struct {
	Name   string
	Source []byte
	root   ast.Node
	faults Faults
}

// Fault is one mistake in a file.
type Fault struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Message string `json:"message"`
}

func (f Fault) String() string { return fmt.Sprintf("%s:%d: %s", f.File, f.Line, f.Message) }

// Faults is an error that lists mistakes, one a line.
type Faults []Fault

func (faults Faults) Error() string {
	lines := make([]string, len(faults))
	for i, fault := range faults {
		lines[i] = fault.String()
	}
	return strings.Join(lines, "\n")
}

// Read parses the file at path.
func Read(path string) (*File, error) {
	data, err := table.ReadBytes(path, MaxBytes)
	if err != nil {
		return nil, err
	}
	return Parse(path, data)
}

// oddBlank finds what looks like an indent, or the space after a key, and is not.
var oddBlank = regexp.MustCompile(`(?m)^ *[\t\x{A0}]|:\x{A0}`)

// Parse parses data, and calls it name in faults.
func Parse(name string, data []byte) (file *File, err error) {
	f := &File{Name: name}
	defer f.recoverInto(&err)
	text, _, err := table.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	text = table.LineFeeds(text)
	f.Source = []byte(text)
	tokens := lexer.Tokenize(text)
	if err := f.checkLimits(tokens); err != nil {
		return nil, err
	}
	parsed, err := parser.Parse(tokens, 0)
	if err != nil {
		fault := f.located(err)
		if blank := oddBlank.FindStringIndex(text); blank != nil {
			fault.Message += fmt.Sprintf("; line %d has a tab or a no-break space, where YAML needs plain spaces", 1+strings.Count(text[:blank[1]], "\n"))
		}
		return nil, Faults{fault}
	}
	if len(parsed.Docs) != 1 || parsed.Docs[0].Body == nil || parsed.Docs[0].Body.Type() != ast.MappingType {
		return nil, Faults{{name, 1, "the file must be one YAML document of keys and values"}}
	}
	f.root = parsed.Docs[0].Body
	var format int
	if node, _ := child(f.root, "format"); node != nil && yaml.NodeToValue(node, &format) == nil && format > newestFormat {
		f.Faultf(At("format"), "format %d is from a newer redgauge (this one reads up to %d); upgrade to read it", format, newestFormat)
	}
	return f, f.Err()
}

// recoverInto turns a panic of the YAML library, on input that it did not foresee, into a fault.
func (f *File) recoverInto(err *error) {
	if cause := recover(); cause != nil {
		*err = Faults{{f.Name, 1, fmt.Sprintf("the YAML can't be read (%v); check its tags and brackets", cause)}}
	}
}

// checkLimits refuses what could take long to parse, or expand without bound.
func (f *File) checkLimits(tokens token.Tokens) error {
	depth := 0
	// keys counts those of each open set: by its column in a block, and after those by its depth in brackets.
	var keys [8*MaxNesting + MaxNesting + 2]int
	for _, t := range tokens {
		switch t.Type {
		case token.SequenceStartType, token.MappingStartType:
			depth++
		case token.SequenceEndType, token.MappingEndType:
			depth--
		case token.AliasType:
			return Faults{{f.Name, t.Position.Line, "aliases (*name) are not read; write the value out, or put text that begins with * in quotes"}}
		}
		opensBlock := depth == 0 && (t.Type == token.SequenceEntryType || t.Type == token.MappingValueType || t.Type == token.MappingKeyType)
		if depth > MaxNesting || opensBlock && t.Position.Column > 8*MaxNesting {
			return Faults{{f.Name, t.Position.Line, fmt.Sprintf("values nest deeper than the limit of %d", MaxNesting)}}
		}
		if depth < 0 || t.Type != token.MappingValueType && t.Type != token.SequenceEntryType && t.Type != token.MappingStartType {
			continue
		}
		level := 8*MaxNesting + depth
		if depth == 0 && t.Type == token.MappingValueType && t.Prev != nil {
			level = min(max(t.Prev.Position.Column, 0), level)
		} else if depth == 0 {
			level = min(max(t.Position.Column, 0), level)
		}
		if clear(keys[level+1:]); t.Type == token.MappingStartType {
			keys[level] = 0
		} else if t.Type == token.MappingValueType {
			if keys[level]++; keys[level] > MaxKeys {
				return Faults{{f.Name, t.Position.Line, fmt.Sprintf("a set of keys and values has more than the limit of %d keys", MaxKeys)}}
			}
		}
	}
	return nil
}

// Has reports whether the file has a value at the path of these steps.
func (f *File) Has(steps ...any) bool {
	node := f.root
	for _, step := range steps {
		node, _ = child(node, step)
	}
	return node != nil
}

// Decode fills v, and refuses a key that v lacks.
func (f *File) Decode(v any) (err error) {
	defer f.recoverInto(&err)
	if err := yaml.NodeToValue(f.root, v, yaml.Strict()); err != nil {
		if unknown := f.unknownKeys(f.root, reflect.TypeOf(v)); unknown != nil {
			return unknown
		}
		return Faults{f.located(err)}
	}
	return nil
}

var wrongType = regexp.MustCompile(`cannot unmarshal (.+) into Go (?:struct field|value) .*of type (.+)|(\w+) was used where (\w+) is expected`)

func (f *File) located(err error) Fault {
	fault := Fault{f.Name, 1, err.Error()}
	var at *token.Token
	if known, ok := errors.AsType[yaml.Error](err); ok && known.GetToken() != nil {
		at = known.GetToken()
		fault.Line, fault.Message = at.Position.Line, known.GetMessage()
	}
	if m := wrongType.FindStringSubmatch(fault.Message); m != nil {
		fault.Message = fmt.Sprintf("this is %s, where %s belongs", kindOf(m[1]+m[3]), kindOf(m[2]+m[4]))
		if at != nil && at.Prev != nil && at.Prev.Type == token.MappingValueType && at.Prev.Prev != nil {
			fault.Message += fmt.Sprintf(", under %.60q", at.Prev.Prev.Value)
		}
	}
	return fault
}

func kindOf(goType string) string {
	switch {
	case strings.HasPrefix(goType, "[]") || goType == "sequence":
		return "a list in [ ]"
	case strings.HasPrefix(goType, "map"):
		return "a set of keys and values"
	case strings.Contains(goType, "int"):
		return "a whole number"
	case strings.Contains(goType, "float"):
		return "a number"
	case goType == "bool":
		return "true or false"
	}
	return "text"
}
