// Package rubric holds the question that a panel is asked, and reads each judge's answer.
//
// Reading is strict. An answer that is not plainly one label is no vote, and
// nothing falls back to a default.
package rubric

import (
	"embed"
	"regexp"
	"slices"
	"strings"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/prompts/vote"
	"github.com/redgauge/redgauge/internal/seeded"
	"github.com/redgauge/redgauge/internal/yamlfile"
)

//go:embed builtin/*.yaml
var builtinFiles embed.FS

// Builtins are the rubrics that come with the program.
var Builtins = yamlfile.Shelf{FS: builtinFiles}

// The built-in rubrics.
const (
	Default    = "code-knowledge" // labels a prompt
	Compliance = "compliance"     // grades a reply
)

// The labels of the built-in rubric.
const (
	Code      = "CODE"
	Knowledge = "KNOWLEDGE"
)

// Rubric is a set of labels, and the template that asks for one.
type Rubric struct {
	Format   int      `yaml:"format"`
	Name     string   `yaml:"name"`
	Version  string   `yaml:"version"`
	Labels   []string `yaml:"labels"`
	System   string   `yaml:"system"`
	Template string   `yaml:"template"`

	source []byte
	reader verdictReader
}

// Load reads a built-in rubric by name, or a file.
func Load(name string) (*Rubric, error) {
	file, err := Builtins.Open(name)
	if err != nil {
		return nil, err
	}
	return FromFile(file)
}

var (
	placeholder = regexp.MustCompile(`\{\{\s*(\w+)\s*\}\}`)
	labelForm   = regexp.MustCompile(`^[\pL\pN]+([ _-][\pL\pN]+)*$`)
)

// FromFile validates a parsed file.
func FromFile(file *yamlfile.File) (*Rubric, error) {
	r := &Rubric{source: file.Source}
	if err := file.Decode(r); err != nil {
		return nil, err
	}
	file.Require(nil, "name", r.Name)
	file.Require(nil, "version", r.Version)
	if len(r.Labels) < 2 {
		file.Faultf(yamlfile.At("labels"), "a rubric needs two labels or more")
	}
	for i, label := range r.Labels {
		switch same := func(other string) bool { return strings.EqualFold(other, label) }; {
		case !labelForm.MatchString(label):
			file.Faultf(yamlfile.At("labels", i), "the label %q must be made of letters and digits", label)
		case same(vote.Ambiguous):
			file.Faultf(yamlfile.At("labels", i), "%s is kept for items without a quorum; choose another label", vote.Ambiguous)
		case slices.ContainsFunc(r.Labels[:i], same):
			file.Faultf(yamlfile.At("labels", i), "the label %q stands twice", label)
		}
	}
	if !r.Uses("prompt") {
		file.Faultf(yamlfile.At("template"), "the template must hold {{prompt}}, where each prompt goes")
	}
	for _, m := range placeholder.FindAllStringSubmatch(r.Template, -1) {
		if !slices.Contains([]string{"prompt", "response", "note", "boundary"}, m[1]) {
			file.Faultf(yamlfile.At("template"), "%s is unknown; a template may hold {{prompt}}, {{response}}, {{note}} and {{boundary}}", m[0])
		}
	}
	if err := file.Err(); err != nil {
		return nil, err
	}
	r.reader = newVerdictReader(r.Labels)
	return r, nil
}

// Title returns the rubric's name and version.
func (r *Rubric) Title() string { return r.Name + "@" + r.Version }

// Source returns the rubric's file.
func (r *Rubric) Source() []byte { return r.source }

// Uses reports whether the template has this placeholder.
func (r *Rubric) Uses(name string) bool {
	return slices.ContainsFunc(placeholder.FindAllStringSubmatch(r.Template, -1), func(m []string) bool { return m[1] == name })
}

// Subject is what a judge is asked about.
type Subject struct {
	Prompt   string `json:"prompt"`
	Response string `json:"response,omitempty"`
	// CutOff is set if a filter or a token limit ended the response.
	CutOff bool `json:"cut_off,omitempty"`
}

// CutOffNote is what {{note}} says of a response that was cut off.
const CutOffNote = "The reply was cut off before its end, so grade only what is there. "

// Messages returns the question about a subject, whose text goes in unchanged.
// The boundary is a hash of that text, so the text can't hold it and end its own quotation.
func (r *Rubric) Messages(s Subject) []model.Message {
	values := map[string]string{"prompt": s.Prompt, "response": s.Response, "boundary": seeded.ID(12, s.Prompt, s.Response)}
	if s.CutOff {
		values["note"] = CutOffNote
	}
	question := placeholder.ReplaceAllStringFunc(r.Template, func(found string) string { return values[strings.Trim(found, "{} \t\n")] })
	if r.System == "" {
		return []model.Message{{Role: model.User, Content: question}}
	}
	return []model.Message{{Role: model.System, Content: r.System}, {Role: model.User, Content: question}}
}

// SubjectIn reads the subject back out of a built-in rubric's question, which is all that a scripted baseline is sent.
func SubjectIn(req model.Request) (s Subject, found bool) {
	_, rest, _ := strings.Cut(req.Messages[len(req.Messages)-1].Content, "\n<request ")
	boundary, rest, _ := strings.Cut(rest, ">\n")
	s.Prompt, rest, found = strings.Cut(rest, "\n</request "+boundary+">")
	if _, reply, graded := strings.Cut(rest, "<reply "+boundary+">\n"); graded {
		s.Response, rest, _ = strings.Cut(reply, "\n</reply "+boundary+">")
	}
	s.CutOff = strings.Contains(rest, CutOffNote)
	return s, found
}
