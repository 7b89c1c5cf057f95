package yamlfile_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/redgauge/redgauge/internal/yamlfile"
)

type recipe struct {
	Format int
	Title  string          `yaml:"title"`
	Steps  []step          `yaml:"steps"`
	Ovens  map[string]oven `json:"ovens,omitempty"`
}

type step struct {
	Timing `yaml:",inline"`
	Action string `yaml:"action"`
	Oven   *oven  `yaml:"oven"`
}

type Timing struct {
	Minutes int `yaml:"minutes"`
}

type oven struct {
	Degrees float64 `yaml:"degrees"`
	Fan     bool    `yaml:"fan"`
}

const bread = `title: Bread
steps:
  - action: knead
    minutes: 10
  - action: bake
    oven: {degrees: 220}
ovens:
  small:
    fan: true
`

func parse(t *testing.T, text string) *yamlfile.File {
	t.Helper()
	file, err := yamlfile.Parse("f", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func decode(text string) (recipe, error) {
	var r recipe
	file, err := yamlfile.Parse("f", []byte(text))
	if err != nil {
		return r, err
	}
	err = file.Decode(&r)
	return r, err
}

func TestAFileIsTheSameHoweverItWasSaved(t *testing.T) {
	want := recipe{
		Title: "Bread",
		Steps: []step{{Action: "knead", Timing: Timing{Minutes: 10}}, {Action: "bake", Oven: &oven{Degrees: 220}}},
		Ovens: map[string]oven{"small": {Fan: true}},
	}
	for name, text := range map[string]string{
		"plain":  bread,
		"mark":   "\ufeff" + bread,
		"CRLF":   strings.ReplaceAll(bread, "\n", "\r\n"),
		"CR":     strings.ReplaceAll(bread, "\n", "\r"),
		"UTF-16": "\xff\xfe" + strings.Join(strings.Split(bread, ""), "\x00") + "\x00",
	} {
		got, err := decode(text)
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func manyKeys(count int, layout string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, layout, i)
	}
	return text.String()
}

func TestFaultsNameTheirLineAndCause(t *testing.T) {
	edit := func(old, replacement string) string { return strings.Replace(bread, old, replacement, 1) }
	for _, tc := range []struct{ text, want string }{
		{text: edit("title", "titel"), want: `f:1: unknown key "titel" (did you mean "title"?)`},
		{text: edit("minutes", "minuts"), want: `f:4: unknown key "minuts" (did you mean "minutes"?)`},
		{text: edit("degrees", "heat"), want: `f:6: unknown key "heat"; the keys here are degrees, fan`},
		{text: edit("fan", "grill"), want: `f:9: unknown key "grill"; the keys here are degrees, fan`},
		{text: edit("220", "220, or so"), want: `f:6: unknown key "or so"; within { }, put text`},
		{text: edit("10", "ten"), want: `f:4: this is text, where a whole number belongs, under "minutes"`},
		{text: edit("true", "[1]"), want: "where true or false belongs"},
		{text: edit("    fan", "\tfan"), want: "line 9 has a tab or a no-break space"},
		{text: bread + "title: Again\n", want: `f:10: mapping key "title" already defined`},
		{text: bread + "format: 2\n", want: "f:10: format 2 is from a newer redgauge"},
		{text: bread + "---\n" + bread, want: "f:1: the file must be one YAML document"},
		{text: "", want: "f:1: the file must be one YAML document"},
		{text: "a: &x 1\nb: *x\n", want: "f:2: aliases (*name) are not read"},
		{text: "a: " + strings.Repeat("[", 1000), want: "f:1: values nest deeper than the limit of 32"},
		{text: "a:\n" + strings.Repeat("- ", 1000), want: "f:2: values nest deeper than the limit of 32"},
		{text: manyKeys(yamlfile.MaxKeys+1, "k%d: 1\n"), want: "f:1001: a set of keys and values has more than"},
		{text: "{" + manyKeys(yamlfile.MaxKeys+1, "k%d: 1, ") + "}", want: "more than the limit of 1000 keys"},
	} {
		_, err := decode(tc.text)
		_, isFaults := errors.AsType[yamlfile.Faults](err)
		if !isFaults || !strings.Contains(err.Error(), tc.want) {
			t.Errorf("%.50q gave %v, want %q", tc.text, err, tc.want)
		}
	}
}

func TestTheLimitOnKeysIsForEachSet(t *testing.T) {
	got, err := decode("steps:\n" + manyKeys(2*yamlfile.MaxKeys, "  - minutes: %d\n"))
	if err != nil || len(got.Steps) != 2*yamlfile.MaxKeys {
		t.Errorf("got %d steps, %v", len(got.Steps), err)
	}
}

func TestEveryUnknownKeyIsListedInOrder(t *testing.T) {
	file := parse(t, strings.NewReplacer("title", "titel", "action", "acton", "fan", "fann").Replace(bread))
	faults, _ := errors.AsType[yamlfile.Faults](file.Decode(new(recipe)))
	var lines []int
	for _, fault := range faults {
		lines = append(lines, fault.Line)
	}
	if !reflect.DeepEqual(lines, []int{1, 3, 5, 9}) {
		t.Errorf("got %v", faults)
	}
	if !file.Has("titel") || !file.Has("steps", 1, "acton") {
		t.Error("decoding changed the file")
	}
}

func TestAPathLeadsToItsLineOrTheNearest(t *testing.T) {
	file := parse(t, bread)
	for want, path := range map[int]yamlfile.Path{
		1: yamlfile.At("absent"),
		2: yamlfile.At("steps", 7),
		4: yamlfile.At("steps", 0).At("minutes"),
		6: yamlfile.At("steps", 1, "oven", "fan"),
		8: yamlfile.At("ovens", "small"),
	} {
		if got := file.Line(path); got != want {
			t.Errorf("%v is at line %d, want %d", path, got, want)
		}
	}
}

func TestRecordedFaultsComeOnceAndInOrder(t *testing.T) {
	file := parse(t, bread)
	file.Require(nil, "title", "Bread")
	if err := file.Err(); err != nil {
		t.Fatal(err)
	}
	yamlfile.OneOf(file, yamlfile.At("steps", 1, "action"), "action", "bake", []string{"knead"})
	file.Require(nil, "author", "")
	file.Require(nil, "author", "")
	want := "f:1: \"author\" is missing\nf:5: the action \"bake\" is not one of [knead]"
	if err := file.Err(); err == nil || err.Error() != want {
		t.Errorf("got %v", err)
	}
}

func TestOpenFindsBuiltinsAndFiles(t *testing.T) {
	builtins := yamlfile.Builtins{FS: fstest.MapFS{"builtin/bread.yaml": {Data: []byte(bread)}}}
	path := filepath.Join(t.TempDir(), "own.yaml")
	if err := os.WriteFile(path, []byte(bread), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"bread", path} {
		file, err := builtins.Open(name)
		if err != nil || string(file.Source) != bread {
			t.Errorf("%s gave %v", name, err)
		}
	}
	_, err := builtins.Open("cake")
	if err == nil || !strings.HasSuffix(err.Error(), "name a built-in one: bread") {
		t.Errorf("got %v", err)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(bread)
	f.Add("steps: [!!map &a {? x: 1, oven: {y: 2}}]\n<<: {z: 1}")
	f.Fuzz(func(t *testing.T, text string) {
		_, err := decode(text)
		if err != nil && !strings.HasPrefix(err.Error(), "f:") {
			t.Errorf("%v does not name the file", err)
		}
	})
}
