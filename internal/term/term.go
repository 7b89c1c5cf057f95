// Package term prints for people: headings, wrapped prose and tables.
// Whatever passes through it is shown as text, and never acts on the terminal.
package term

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"
	"unicode"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/colorprofile"
	"golang.org/x/term"
)

const (
	pipeWidth     = 80
	greatestWidth = 100
)

// IsTerminal reports whether stream is a terminal.
func IsTerminal(stream any) bool {
	f, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

// CanRedraw reports whether out is a terminal that can clear a line.
func CanRedraw(out io.Writer) bool { return IsTerminal(out) && os.Getenv("TERM") != "dumb" }

// Width returns the number of columns to print in.
func Width(out io.Writer) int {
	if f, ok := out.(interface{ Fd() uintptr }); ok {
		if width, _, err := term.GetSize(int(f.Fd())); err == nil && width >= 20 {
			return min(width, greatestWidth)
		}
	}
	return pipeWidth
}

// Safe replaces control characters, other than newlines, and marks that reorder text.
func Safe(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n':
			return r
		case r == '\t':
			return ' '
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

var (
	bold   = lipgloss.NewStyle().Bold(true)
	faint  = lipgloss.NewStyle().Faint(true)
	yellow = lipgloss.NewStyle().Foreground(lipgloss.Yellow)
)

// Printer writes to one stream, in colour only where that is wanted.
type Printer struct {
	out   io.Writer
	width int
	used  bool
}

// NewPrinter returns a printer for out.
func NewPrinter(out io.Writer) *Printer {
	return &Printer{out: colorprofile.NewWriter(out, os.Environ()), width: Width(out)}
}

func (p *Printer) line(text string) {
	p.used = true
	fmt.Fprintln(p.out, text)
}

// Gap prints an empty line, except at the very top.
func (p *Printer) Gap() {
	if p.used {
		p.line("")
	}
}

// Heading begins a section.
func (p *Printer) Heading(format string, args ...any) {
	p.Gap()
	p.wrapped(bold, "", "", fmt.Sprintf(format, args...))
}

// Text prints a paragraph.
func (p *Printer) Text(format string, args ...any) {
	p.wrapped(lipgloss.Style{}, "", "", fmt.Sprintf(format, args...))
}

// Note prints a paragraph of method or provenance.
func (p *Printer) Note(format string, args ...any) {
	p.wrapped(faint, "", "", fmt.Sprintf(format, args...))
}

// Item prints a paragraph that hangs from a lead, such as "- ".
func (p *Printer) Item(lead, format string, args ...any) {
	lead = Safe(lead)
	p.wrapped(lipgloss.Style{}, lead, strings.Repeat(" ", lipgloss.Width(lead)), fmt.Sprintf(format, args...))
}

// Warn prints a warning on one line, so that it can be searched for in a log.
func (p *Printer) Warn(format string, args ...any) {
	p.line(yellow.Render("warning:") + " " + Safe(fmt.Sprintf(format, args...)))
}

// Line prints text on one line, however long, so that editors and logs can read it.
func (p *Printer) Line(text string) { p.line(Safe(text)) }

// Verbatim prints indented text as it is, so that it can be copied.
func (p *Printer) Verbatim(text string) {
	for line := range strings.SplitSeq(Safe(text), "\n") {
		p.line(strings.TrimRight("  "+line, " "))
	}
}

// wrapped breaks lines at spaces only, which keeps paths, flags and model names whole.
func (p *Printer) wrapped(style lipgloss.Style, lead, indent, text string) {
	for paragraph := range strings.SplitSeq(Safe(text), "\n") {
		line := ""
		for word := range strings.FieldsSeq(paragraph) {
			if line != "" && lipgloss.Width(lead+line+word) > p.width {
				p.line(lead + style.Render(strings.TrimSpace(line)))
				lead, line = indent, ""
			}
			line += word + " "
		}
		p.line(lead + style.Render(strings.TrimSpace(line)))
		lead = indent
	}
}

var plainWord = regexp.MustCompile(`^[\w./:@+=,-]+$`)

// CommandLine joins words so that a shell reads them back as they are.
func CommandLine(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		if quoted[i] = word; !plainWord.MatchString(word) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
