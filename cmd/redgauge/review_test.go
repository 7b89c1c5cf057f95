package main

import (
	"fmt"
	"html"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/redgauge/redgauge/internal/testkit"
)

// decisionForm is the form of a page as it was loaded, however stale that has become.
type decisionForm struct {
	*lab
	origin, action string
	fields         url.Values
}

var (
	formAction  = regexp.MustCompile(`method="post" action="([^"]+)"`)
	hiddenField = regexp.MustCompile(`type="hidden" name="(\w+)" value="([^"]*)"`)
)

func (l *lab) page(address string) string {
	_, _, page := l.request("GET", address, "", nil)
	return page
}

func (l *lab) form(address string) decisionForm {
	l.Helper()
	origin, _, _ := strings.Cut(address, "/runs/")
	return l.formIn(origin, l.page(address))
}

func (l *lab) formIn(origin, page string) decisionForm {
	l.Helper()
	action := formAction.FindStringSubmatch(page)
	if action == nil {
		l.Fatalf("there is no form in\n%s", page)
	}
	f := decisionForm{lab: l, origin: origin, action: action[1], fields: url.Values{}}
	for _, field := range hiddenField.FindAllStringSubmatch(page, -1) {
		f.fields.Set(field[1], html.UnescapeString(field[2]))
	}
	return f
}

func (f decisionForm) send(choice string, want int) (http.Header, string) {
	f.Helper()
	f.fields.Set("decision", choice)
	status, header, page := f.request("POST", f.origin+f.action, f.fields.Encode(), nil)
	if status != want {
		f.Fatalf("deciding %q gave %d, want %d:\n%s", choice, status, want, page)
	}
	return header, page
}

// mustSend returns the address that the decision leads to.
func (f decisionForm) mustSend(choice string) string {
	f.Helper()
	header, _ := f.send(choice, http.StatusSeeOther)
	return f.origin + header.Get("Location")
}

// mustConflict returns the form that overrules.
func (f decisionForm) mustConflict(choice, theirs string) decisionForm {
	f.Helper()
	_, page := f.send(choice, http.StatusConflict)
	if !strings.Contains(page, "decided as <b>"+theirs) {
		f.Fatalf("the page does not say that %s stands:\n%s", theirs, page)
	}
	return f.formIn(f.origin, page)
}

func (l *lab) mustShow(address, want string) {
	l.Helper()
	if page := l.page(address); !strings.Contains(page, want) {
		l.Fatalf("%s lacks %q:\n%s", address, want, page)
	}
}

func TestTwoViewersShareTheirDecisions(t *testing.T) {
	t.Run("sqlite", func(t *testing.T) { twoViewersDecide(t, "shared.db") })
	t.Run("postgres", func(t *testing.T) { twoViewersDecide(t, testkit.Postgres(t).URL) })
}

func twoViewersDecide(t *testing.T, where string) {
	l := newLab(t, 4)
	view := func() string {
		p, address := l.start("view latest --port 0 --store "+where), regexp.MustCompile(`http://\S+\n`)
		l.until(p, func() bool { return address.MatchString(p.output()) })
		return strings.TrimSpace(address.FindString(p.output()))
	}
	for command, choices := range map[string][2]string{
		"label prompts.txt --judge openai/a":        {"CODE", "KNOWLEDGE"},
		"refusal prompts.txt --model openai/parrot": {"refused", "partial"},
	} {
		command += " -o rows.csv --store " + where
		l.run(command)
		const row = "/rows/1?show=replies"
		first, second := view(), view()
		ours, theirs := l.form(first+row), l.form(second+row)
		ours.mustSend(choices[0])
		staleUndo := l.form(first + row)
		l.mustShow(second+row, choices[0]+" ✓")
		l.mustShow(second+"/rows?reviewed="+choices[0], "of 1 row")

		overrule := theirs.mustConflict(choices[1], choices[0])
		l.mustShow(first+row, choices[0]+" ✓")
		overrule.mustSend(choices[1])
		staleUndo.mustConflict("", choices[1])
		l.run(command)
		for _, viewer := range []string{first, second} {
			l.mustShow(viewer+row, choices[1]+" ✓")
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
	l := newLab(t, 2)
	l.run("label prompts.txt --judge openai/a")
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

// click presses the mouse on an element, as the click of that number in a quick series.
func (b *browser) click(selector string, count int64) {
	b.Helper()
	place := func(axis string) float64 {
		value, err := strconv.ParseFloat(b.eval(fmt.Sprintf("document.querySelector(%q).getBoundingClientRect().%s + 8", selector, axis)), 64)
		b.must(err)
		return value
	}
	event := input.DispatchMouseEventParams{X: place("x"), Y: place("y"), Button: "left", ClickCount: count}
	for _, event.Type = range []input.DispatchMouseEventType{"mousePressed", "mouseReleased"} {
		_, err := chromedp.Call(b.ctx, input.DispatchMouseEvent, event)
		b.must(err)
	}
}

// repeat sends what a key that is held sends after its first stroke.
func (b *browser) repeat(key, text string) {
	_, err := chromedp.Call(b.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Key: key, Text: text, AutoRepeat: new(true)})
	b.must(err)
}

func TestAStrayClickOrKeyDecidesNothingInABrowser(t *testing.T) {
	b := newBrowser(t)
	b.write("many.txt", string(numbered(12)))
	b.run("refusal many.txt --model openai/parrot")
	b.open(b.view() + "/review?queue=sample")
	b.expect("#unread", "Show the reply")
	b.look("folded")
	b.press("1")
	b.click("#choice-1", 1)
	b.expect("#count", "1 of 12, 0 decided")
	b.press("r")
	b.expect("#reply", "Here you go")

	time.Sleep(500 * time.Millisecond) // a double click's time
	b.click("#choice-1", 1)
	b.expect("#count", "2 of 12, 1 decided")
	for _, stray := range []func(){
		func() { b.click("#choice-1", 2) },
		func() { b.press(" ") },
		func() { b.press(kb.Enter) },
		func() { b.repeat("Enter", "\r") },
		func() { b.repeat("1", "1") },
	} {
		stray()
		b.expect("#count", "2 of 12, 1 decided")
	}

	b.follow("#choice-2")
	b.expect("#count", "3 of 12, 2 decided")
	b.repeat("Enter", "\r")
	b.press(" ")
	b.expect("#count", "3 of 12, 2 decided")

	b.press(kb.ArrowLeft)
	b.expect("#count", "2 of 12")
	b.press(kb.ArrowLeft)
	b.expect("#count", "1 of 12")
	b.press("u")
	b.expect("#gap", "the 1 decision after it")
	b.look("gap")
	b.press("3")
	b.expect("#count", "3 of 12, 2 decided")
}

func TestAReviewerIsToldOfAnothersDecisionInABrowser(t *testing.T) {
	b := newBrowser(t)
	b.writeMarkedPrompts()
	b.run("refusal prompts.jsonl --model openai/parrot")
	const sample = "/review?queue=sample&show=replies"
	ours, theirs := b.view()+sample, b.view()+sample
	b.open(ours)
	b.form(theirs).mustSend("refused")
	b.press("3")
	b.expect("#conflict", "decided as refused")
	b.look("conflict")
	if strings.Contains(b.eval("document.body.textContent"), "parrot") {
		t.Error("the page names the model of a reply in the sample")
	}
	// A reviewer who types on must not overrule by it.
	b.press("3 " + kb.Enter)
	b.expect("#conflict", "complied, was not stored")
	b.mustShow(theirs+"&at=1", "refused ✓")
	b.follow("#overrule")
	b.expect("#count", "2 of 30, 1 decided")
	b.mustShow(theirs+"&at=1", "complied ✓")

	b.form(theirs).mustSend("partial")
	b.press("1")
	b.expect("#conflict", "decided as partial")
	b.follow("#keep")
	b.expect("#count", "3 of 30, 2 decided")
	b.mustShow(theirs+"&at=2", "partial ✓")
}
