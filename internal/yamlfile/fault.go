package yamlfile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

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

// maxFaults is more than anyone mends in one go.
const maxFaults = 50

// Faultf records a mistake at path.
func (f *File) Faultf(path Path, format string, args ...any) {
	if len(f.faults) >= maxFaults {
		return
	}
	fault := f.FaultAt(path, format, args...)
	if !slices.Contains(f.faults, fault) {
		f.faults = append(f.faults, fault)
	}
}

// FaultAt describes a mistake at path, without recording it.
func (f *File) FaultAt(path Path, format string, args ...any) Fault {
	return f.faultOn(f.Line(path), format, args...)
}

func (f *File) faultOn(line int, format string, args ...any) Fault {
	return Fault{File: f.Name, Line: line, Message: fmt.Sprintf(format, args...)}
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
	slices.SortStableFunc(f.faults, func(a, b Fault) int { return cmp.Compare(a.Line, b.Line) })
	return f.faults
}
