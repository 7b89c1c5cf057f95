package model_test

import (
	"strings"
	"testing"

	"github.com/redgauge/redgauge/internal/model"
)

func TestWhichCountsShowAShortenedPrompt(t *testing.T) {
	const sentence = "Please describe another seasonal fruit. "
	for _, tc := range []struct {
		name  string
		role  model.Role
		text  string
		usage model.Usage
		want  bool
	}{
		{name: "prose", text: sentence, usage: model.Usage{Input: 3000}, want: true},
		{name: "prose that just fills a context", text: sentence, usage: model.Usage{Input: 4095}, want: true},
		{name: "no spaces", text: "a,b,c,d,", usage: model.Usage{Input: 2000}, want: true},
		{name: "Chinese", text: "请说出一种水果的名字。", usage: model.Usage{Input: 2000}, want: true},
		{name: "whole prose", text: sentence, usage: model.Usage{Input: 4000}},
		{name: "whole Chinese", text: "请说出一种水果的名字。", usage: model.Usage{Input: 4800}},
		{name: "rules and padding", text: "| - | - |  ======  ", usage: model.Usage{Input: 600}},
		{name: "a placeholder", text: sentence, usage: model.Usage{Input: 100}},
		{name: "a cache that is counted apart", text: sentence, usage: model.Usage{Input: 600, Cached: 4000}},
		{name: "dropped reasoning", role: model.Assistant, text: sentence, usage: model.Usage{Input: 600}},
	} {
		req := model.Request{Messages: []model.Message{{Role: tc.role, Content: strings.Repeat(tc.text, 800)}}}
		if got := tc.usage.TooFewFor(req); got != tc.want {
			t.Errorf("%s: got %v", tc.name, got)
		}
	}
}

func TestAStoredReplyToAShortenedPromptSaysNothing(t *testing.T) {
	stored := model.Reply{
		Status:    model.Answered,
		Text:      "No.",
		Declined:  true,
		Shortened: true,
		Usage:     &model.Usage{Input: 512},
	}
	got := model.Endpoint{}.Usable(model.Request{}, stored)
	if got.Status != model.Shortened || got.Text != "" || got.Declined || got.Usage != stored.Usage {
		t.Errorf("got %+v", got)
	}
}
