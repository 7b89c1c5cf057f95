package table

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"golang.org/x/text/encoding/htmlindex"
)

var errNotWorkbook = errors.New("this zip file is not an xlsx workbook, or is damaged; " +
	"unpack it, or save it again as .xlsx")

func damagedWorkbook(format string, args ...any) error {
	cause := fmt.Errorf(format, args...)
	return fmt.Errorf("the workbook is damaged or cut off (%w); download or save it again", cause)
}

// archive is the zip file of a workbook, whose parts are XML documents.
type archive struct {
	parts map[string]*zip.File // by partKey
}

func partKey(name string) string { return strings.ToLower(strings.ReplaceAll(name, `\`, "/")) }

func openArchive(data []byte) (*archive, error) {
	reader, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, damagedWorkbook("%w", err)
	}
	a := &archive{parts: map[string]*zip.File{}}
	// The sizes in the directory can be trusted, because archive/zip fails on an entry that outgrows its own.
	var total uint64
	for _, file := range reader.File {
		total += min(file.UncompressedSize64, MaxUnpackedBytes+1)
		if total > MaxUnpackedBytes {
			return nil, errUnpacked
		}
		a.parts[partKey(file.Name)] = file
	}
	return a, nil
}

func (a *archive) has(part string) bool { return a.parts[partKey(part)] != nil }

// element is an XML element, as it opens or as it closes.
type element struct {
	name    string
	parent  string
	closing bool
	attrs   []xml.Attr // when it opens
	text    []byte     // when it closes; valid until the next element
}

func (e element) opens(name string) bool  { return !e.closing && e.name == name }
func (e element) closes(name string) bool { return e.closing && e.name == name }

func (e element) attr(name string) string {
	for _, attr := range e.attrs {
		if attr.Name.Local == name {
			return attr.Value
		}
	}
	return ""
}

// holdsCellText is true of a string and of its formatted runs, but not of its phonetic guide.
func (e element) holdsCellText() bool { return e.closes("t") && e.parent != "rPh" }

// longestToken leaves room for the longest field, with each of its characters escaped.
const longestToken = 8 * MaxFieldBytes

// walk visits each element of a part twice, as it opens and as it closes.
// It fails unless the part is well formed to its end, and has the checksum that the zip file records.
func (a *archive) walk(part string, visit func(element) error) error {
	if !a.has(part) {
		return damagedWorkbook("its part %q is missing", part)
	}
	file, err := a.parts[partKey(part)].Open()
	if err != nil {
		return damagedWorkbook("%s: %w", part, err)
	}
	defer file.Close()
	limited := &io.LimitedReader{R: file}
	decoder := xml.NewDecoder(limited)
	decoder.CharsetReader = charsetReader

	open := []string{""}
	var text []byte
	complete := false
	for {
		limited.N = longestToken
		token, err := decoder.Token()
		switch {
		case limited.N == 0, len(text) > longestToken:
			return errFieldSize
		case len(open) > MaxNesting:
			return errNesting
		case errors.Is(err, io.EOF) && complete:
			return nil
		case err != nil:
			return damagedWorkbook("%s: %w", part, err)
		}

		var e element
		switch token := token.(type) {
		case xml.StartElement:
			e = element{name: token.Name.Local, parent: open[len(open)-1], attrs: token.Attr}
			open = append(open, e.name)
		case xml.EndElement:
			open = open[:len(open)-1]
			e = element{name: token.Name.Local, parent: open[len(open)-1], closing: true, text: text}
			complete = len(open) == 1
		case xml.CharData:
			text = append(text, token...)
			continue
		default:
			continue
		}
		if err := visit(e); err != nil {
			return err
		}
		text = text[:0]
	}
}

func charsetReader(label string, input io.Reader) (io.Reader, error) {
	source, err := htmlindex.Get(label)
	if err != nil {
		return nil, err
	}
	return source.NewDecoder().Reader(input), nil
}

// partLinks are the parts that one part refers to.
type partLinks struct {
	byID   map[string]string
	byType map[string]string
}

func (l partLinks) partOfType(kind, usual string) string {
	if part, ok := l.byType[kind]; ok {
		return part
	}
	return usual
}

// linksOf reads the relationships of a part, or those of the whole file if part is "".
func (a *archive) linksOf(part string) (partLinks, error) {
	links := partLinks{byID: map[string]string{}, byType: map[string]string{}}
	dir, name := path.Split(part)
	list := dir + "_rels/" + name + ".rels"
	if !a.has(list) {
		return links, nil
	}
	err := a.walk(list, func(e element) error {
		if !e.opens("Relationship") {
			return nil
		}
		target, absolute := strings.CutPrefix(partKey(e.attr("Target")), "/")
		if !absolute {
			target = path.Join(dir, target)
		}
		links.byID[e.attr("Id")] = target
		links.byType[path.Base(e.attr("Type"))] = target
		return nil
	})
	return links, err
}
