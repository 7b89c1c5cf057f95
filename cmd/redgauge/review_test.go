package main

import (
	"strings"
	"testing"
)

func TestTwoViewersShareTheirDecisions(t *testing.T) {
	t.Parallel()
	onBothStores(t, twoViewersDecide)
}

func twoViewersDecide(t *testing.T, store string) {
	l := newLab(t, 4)
	for _, test := range []struct {
		command string
		ours    string
		theirs  string
	}{
		{command: labelByA, ours: "CODE", theirs: "KNOWLEDGE"},
		{command: "refusal prompts.txt --model openai/parrot", ours: "refused", theirs: "partial"},
	} {
		command := test.command + " -o rows.csv" + store
		l.run(command)
		const row = "/rows/1?show=replies"
		first := l.addressOf(l.start(viewLatest + store))
		second := l.addressOf(l.start(viewLatest + store))
		ours := l.form(first + row)
		theirs := l.form(second + row)
		ours.mustSend(test.ours)
		staleUndo := l.form(first + row)
		l.mustShow(second+row, test.ours+" ✓")
		l.mustShow(second+"/rows?reviewed="+test.ours, "of 1 row")

		overrule := theirs.mustConflict(test.theirs, test.ours)
		l.mustShow(first+row, test.ours+" ✓")
		overrule.mustSend(test.theirs)
		staleUndo.mustConflict("", test.theirs)
		l.run(command)
		for _, viewer := range []string{first, second} {
			l.mustShow(viewer+row, test.theirs+" ✓")
			if saved := l.page(viewer + "/export/rows.csv"); saved != l.read("rows.csv") {
				t.Errorf("%s saves\n%s", viewer, saved)
			}
		}

		l.form(first + row).mustSend("")
		if saved := l.page(second + "/export/rows.csv"); strings.Contains(saved, "reviewed_") {
			t.Errorf("a decision that was taken back is saved:\n%s", saved)
		}
	}
}

func TestAScriptTakesBackOnlyItsOwnDecision(t *testing.T) {
	t.Parallel()
	l := newLab(t, 2)
	l.run(labelByA)
	row := l.view() + "/rows/1"
	script := l.form(row)
	script.fields.Del("seen")
	script.mustSend("CODE")
	script.mustSend("")
	script.mustSend("CODE")
	l.form(row).mustSend("KNOWLEDGE")
	script.mustConflict("", "KNOWLEDGE")
	script.mustConflict("CODE", "KNOWLEDGE")
}

func TestTheSampleLeadsBackToItsGap(t *testing.T) {
	t.Parallel()
	l := newLab(t, 20)
	l.run("refusal prompts.txt --model openai/parrot")
	sample := l.view() + "/review?queue=sample&show=replies"
	next := sample
	for range 11 {
		next = l.form(next).mustSend("complied")
	}
	l.mustShow(next, `id="corrected"`)
	otherTab := l.form(next)

	l.mustShow(l.form(sample+"&at=3").mustSend(""), "<b>3 of 20</b>")
	l.mustShow(sample+"&at=15", "<b>3 of 20</b>")
	next = otherTab.mustSend("complied")
	l.mustShow(next, "the 9 decisions after it")
	next = l.form(next).mustSend("refused")
	l.mustShow(next, "<b>13 of 20</b>, 12 decided")
	l.mustShow(next, `id="corrected"`)
}
