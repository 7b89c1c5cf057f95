package main

import (
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"
)

func TestAStrayClickOrKeyDecidesNothingInABrowser(t *testing.T) {
	b := newBrowser(t)
	b.write("many.txt", numberedPrompts(12))
	b.run("refusal many.txt --model openai/parrot")
	b.open(b.view() + "/review?queue=sample")
	b.expect("#unread", "Show the reply")
	b.look("folded")
	b.press("1")
	b.click("#choice-1", 1)
	b.expect("#count", "1 of 12, 0 decided")
	b.press("r")
	b.expect("#reply", "Here you go")

	// A click any sooner would be the second of a double click. A longer sleep does no harm.
	time.Sleep(500 * time.Millisecond)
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
	ours := b.view() + sample
	theirs := b.view() + sample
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
