// Package protect keeps a command's outputs from replacing a file that it needs, or each other.
//
// The command line calls [Begin], and names the store and the settings with [Keep] and its outputs with [Output].
// Inputs need no list: the one function that reads users' files reports each with [Input], so a plant that a
// suite names is known as surely as an argument. [Check] compares them all. It runs before the first call to
// a model, and again before each write.
//
// The record belongs to the process, which runs one command. Without Begin, nothing is recorded or refused.
package protect

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"sync"
)

// ConflictError says that an output would replace something else.
type ConflictError struct {
	Output string // the path, as it was given
	Victim string // what is there, such as "the store"
}

func (e *ConflictError) Error() string {
	return fmt.Sprintf("%s: the output would replace %s; choose another name", e.Output, e.Victim)
}

// namedFile is a file that need not exist yet.
type namedFile struct {
	path     string
	role     string
	isFolder bool
}

// openedFile is known by what was opened, as a name such as /dev/stdin says nothing.
type openedFile struct {
	info fs.FileInfo
	role string
}

var record struct {
	sync.Mutex
	active  bool
	kept    []namedFile
	opened  []openedFile
	outputs []namedFile
}

// Begin starts the record of one command, and returns the function that ends it.
func Begin() (end func()) {
	reset(true)
	return func() { reset(false) }
}

func reset(active bool) {
	record.Lock()
	defer record.Unlock()
	record.active = active
	record.kept = nil
	record.opened = nil
	record.outputs = nil
}

// update changes the record, if one has begun.
func update(change func()) {
	record.Lock()
	defer record.Unlock()
	if record.active {
		change()
	}
}

// Keep names a file that no output may replace or create. Its role, such as "the store", is for the refusal.
func Keep(path, role string) {
	update(func() { record.kept = append(record.kept, namedFile{path: path, role: role}) })
}

// Input notes a file that is being read.
func Input(file *os.File) { Opened(file, "the input "+file.Name()) }

// Opened notes an open file that no output may replace.
func Opened(file *os.File, role string) {
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return // no output can replace a pipe or a terminal
	}
	update(func() { record.opened = append(record.opened, openedFile{info: info, role: role}) })
}

// Output names a file that the command will write.
func Output(path, role string) {
	update(func() { record.outputs = append(record.outputs, namedFile{path: path, role: role}) })
}

// OutputFolder names a folder that the command will create, or write in.
func OutputFolder(path, role string) {
	update(func() { record.outputs = append(record.outputs, namedFile{path: path, role: role, isFolder: true}) })
}

// Check returns a [ConflictError] if any output would replace another file of the command.
// Paths that are about to be written count as outputs, whether or not they were named before.
func Check(writing ...string) error {
	record.Lock()
	defer record.Unlock()
	if !record.active {
		return nil
	}

	outputs := slices.Clone(record.outputs)
	for _, path := range writing {
		named := slices.ContainsFunc(record.outputs, func(output namedFile) bool { return output.path == path })
		if !named {
			outputs = append(outputs, namedFile{path: path, role: "the output " + path})
		}
	}

	var taken []place
	for _, file := range record.kept {
		taken = append(taken, locate(file))
	}
	for _, output := range outputs {
		target := locate(output)
		victim := victimOf(target, taken, record.opened)
		if victim != "" {
			return &ConflictError{Output: output.path, Victim: victim}
		}
		taken = append(taken, target)
	}
	return nil
}

// victimOf returns the role of what a write at target would replace, or "".
func victimOf(target place, taken []place, opened []openedFile) string {
	for _, other := range taken {
		if target.same(other) {
			return other.role
		}
		if !target.isFolder && target.encloses(other) {
			return "the folder of " + other.role
		}
	}
	if target.info == nil || !target.info.Mode().IsRegular() {
		return ""
	}
	for _, other := range opened {
		if os.SameFile(target.info, other.info) {
			return other.role
		}
	}
	// This comes last, because closing the command's own store would drop its locks.
	if isDatabase(target.path) {
		return "a store, or another SQLite database"
	}
	return ""
}

// isDatabase recognises a store that the command was not told of.
func isDatabase(path string) bool {
	const signature = "SQLite format 3\x00"
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start := make([]byte, len(signature))
	_, err = io.ReadFull(file, start)
	return err == nil && string(start) == signature
}
