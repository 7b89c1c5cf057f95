package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	shellBlock   = regexp.MustCompile("(?s)```sh\n(.*?)```")
	namedFile    = regexp.MustCompile("(?s)```yaml\n# (\\S+\\.yaml)\n(.*?)```")
	shellComment = regexp.MustCompile(`\s+#.*`)
	localLink    = regexp.MustCompile(`(?:\]\(|src=")([^):"#]*)(?:#([^)]+))?[)"]`)
	heading      = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor  = regexp.MustCompile(`[^a-z0-9 -]`)
)

func pages(t *testing.T) map[string]string {
	top, _ := filepath.Glob("../../*.md")
	docs, _ := filepath.Glob("../../docs/*.md")
	all := map[string]string{}
	for _, path := range append(top, docs...) {
		text, err := os.ReadFile(path)
		if all[filepath.Clean(path)] = string(text); err != nil {
			t.Fatal(err)
		}
	}
	return all
}

// furnish gives a folder the files that the docs take a reader to have.
func (l *lab) furnish() {
	l.must(os.CopyFS(l.dir, os.DirFS("../../examples")))
	l.must(os.CopyFS(l.dir, os.DirFS("testdata/reader")))
	for _, line := range []string{
		"bank my-prompts.csv -o bank.jsonl", "label bank.jsonl --judge openai/a --judge openai/b --judge openai/c -o labelled.jsonl",
		"replay reactor-starter --model builtin/careful -o more.csv", "replay reactor-starter --model builtin/obedient -o outcomes.csv",
	} {
		l.run(line)
	}
	l.write("released.csv", l.read("outcomes.csv"))
	l.write("candidate.csv", l.read("more.csv"))
}

func (l *lab) runExample(line string) {
	switch {
	// These wait to be stopped, or for a database, so only their flags are checked here.
	case strings.HasPrefix(line, "view") || strings.Contains(line, "postgres://"):
		line += " --help"
	// The reader fills in the sample.
	case strings.HasPrefix(line, "correct"):
		l.write("sample.csv", regexp.MustCompile(`(?m)^(r\w+),,`).ReplaceAllString(l.read("sample.csv"), "$1,refused,"))
	case strings.Contains(line, "my-guard"):
		needs(l.T, "python3")
	}
	l.run(line)
}

func TestTheDocsExamplesRun(t *testing.T) {
	for path, page := range pages(t) {
		if !shellBlock.MatchString(page) {
			continue
		}
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			l := newLab(t, 1)
			l.furnish()
			for _, file := range namedFile.FindAllStringSubmatch(page, -1) {
				l.write(file[1], file[2])
			}
			for _, file := range namedFile.FindAllStringSubmatch(page, -1) {
				l.run("check " + file[1])
			}
			for _, block := range shellBlock.FindAllStringSubmatch(page, -1) {
				for line := range strings.Lines(strings.ReplaceAll(block[1], "\\\n", "")) {
					if args, ours := strings.CutPrefix(shellComment.ReplaceAllString(line, ""), "redgauge "); ours {
						l.runExample(args)
					}
				}
			}
		})
	}
}

func TestTheDocsLinksLeadSomewhere(t *testing.T) {
	all := pages(t)
	for path, page := range all {
		for _, link := range localLink.FindAllStringSubmatch(page, -1) {
			target := path
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(path), link[1])
			}
			_, err := os.Stat(target)
			found := err == nil && link[2] == ""
			for _, title := range heading.FindAllStringSubmatch(all[target], -1) {
				found = found || strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(title[1]), ""), " ", "-") == link[2]
			}
			if !found {
				t.Errorf("%s: %s leads nowhere", path, link[0])
			}
		}
	}
}
