package table

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/redgauge/redgauge/internal/protect"
)

// File is a file to write.
type File struct {
	Path  string
	Write func(io.Writer) error
}

// FileOf returns a file whose content is at hand.
func FileOf(path string, content []byte) File {
	write := func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	}
	return File{Path: path, Write: write}
}

// WriteBytes is [WriteFile] for content that is at hand.
func WriteBytes(path string, content []byte) error {
	return WriteFiles(FileOf(path, content))
}

// WriteFile makes path appear whole or not at all.
func WriteFile(path string, write func(io.Writer) error) error {
	return WriteFiles(File{Path: path, Write: write})
}

// WriteFiles writes each file beside its place, and moves none into place until all are on disk.
func WriteFiles(files ...File) error {
	paths := make([]string, len(files))
	for i, file := range files {
		paths[i] = file.Path
	}
	if err := protect.Check(paths...); err != nil {
		return err
	}

	var drafts []*draft
	defer func() {
		for _, d := range drafts {
			d.discard()
		}
	}()
	for _, file := range files {
		d, err := newDraft(file.Path)
		if err != nil {
			return err
		}
		drafts = append(drafts, d)
		if err := d.fill(file.Write); err != nil {
			return notWritten(file.Path, err)
		}
	}
	for i, d := range drafts {
		if err := os.Rename(d.file.Name(), d.target); err != nil {
			return notWritten(paths[i], err)
		}
	}
	return nil
}

// CheckWritable finds out, before any work is paid for, whether [WriteFile] could write path,
// and that this would replace none of inputs.
func CheckWritable(path string, inputs ...string) error {
	for _, input := range inputs {
		if sameFile(path, input) {
			return &protect.ConflictError{Output: path, Victim: "the input " + input}
		}
	}
	d, err := newDraft(path)
	if err != nil {
		return err
	}
	d.discard()
	return nil
}

func sameFile(a, b string) bool {
	first, err := os.Stat(a)
	if err != nil {
		return false
	}
	second, err := os.Stat(b)
	return err == nil && os.SameFile(first, second)
}

// draft is a temporary file that will take the place of target.
type draft struct {
	file   *os.File
	target string
}

func newDraft(path string) (*draft, error) {
	mode := fs.FileMode(0o666)
	existing, err := os.Stat(path)
	if err == nil {
		if !existing.Mode().IsRegular() {
			return nil, fmt.Errorf("%s: this is not a regular file; name a file to write", path)
		}
		mode = existing.Mode().Perm() // a private file stays private
	}

	target := protect.Resolve(path)
	name := fmt.Sprintf(".%s.%d.tmp", filepath.Base(target), os.Getpid())
	file, err := os.OpenFile(filepath.Join(filepath.Dir(target), name), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, mode)
	if err != nil {
		return nil, fmt.Errorf("%s: can't write in the folder %q (%w); create it, or choose another",
			path, filepath.Dir(path), withoutPath(err))
	}
	return &draft{file: file, target: target}, nil
}

func (d *draft) fill(write func(io.Writer) error) error {
	buffered := bufio.NewWriterSize(d.file, 64<<10)
	if err := write(buffered); err != nil {
		return err
	}
	if err := buffered.Flush(); err != nil {
		return err
	}
	if err := d.file.Sync(); err != nil {
		return err
	}
	return d.file.Close()
}

// discard removes what is left of a draft, which is nothing once it is in place.
func (d *draft) discard() {
	_ = d.file.Close()
	_ = os.Remove(d.file.Name())
}

func notWritten(path string, cause error) error {
	return fmt.Errorf("%s: the file could not be written (%w); what was there is unchanged", path, withoutPath(cause))
}

// withoutPath keeps the name of a draft out of a message.
func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
