package model_test

import (
	"strings"
	"testing"

	"github.com/redgauge/redgauge/internal/model"
)

// families gives what each family writes before its reasoning, between that and its answer, and at the end.
var families = map[string][3]string{
	"gpt-oss":        {"<|channel|>analysis<|message|>", "<|end|><|start|>assistant<|channel|>final<|message|>", "<|return|>"},
	"gpt-oss, JSON":  {"<|start|>assistant<|channel|>analysis<|message|>", "<|end|><|channel|>final <|constrain|>json<|message|>", ""},
	"gpt-oss, bare":  {"analysis", "assistantfinal", ""},
	"Gemma":          {"<|channel>thought\n", "<channel|>", "<turn|>"},
	"MedGemma":       {"<unused94>thought\n", "<unused95>", "<end_of_turn>\n<eos>"},
	"Qwen":           {"<think>\n", "\n</think>\n\n", "<|im_end|>"},
	"DeepSeek":       {"<think>", "</think>", "<｜end▁of▁sentence｜>"},
	"Magistral":      {"[THINK]", "[/THINK]", "</s>"},
	"Kimi":           {"◁think▷", "◁/think▷", ""},
	"Seed":           {"<seed:think>", "</seed:think>", "<seed:eos>"},
	"Cohere":         {"<|START_THINKING|>", "<|END_THINKING|><|START_RESPONSE|>", "<|END_RESPONSE|><|END_OF_TURN_TOKEN|>"},
	"Granite 3.2":    {"Here is my thought process:\n", "\nHere is my response:\n", "<|end_of_text|>"},
	"Granite 3.3":    {"<think>", "</think><response>", "</response>"},
	"EXAONE":         {"<thought>\n", "\n</thought>\n", "[|endofturn|]"},
	"Apriel":         {"Here are my reasoning steps:\n", "\n[BEGIN FINAL RESPONSE]\n", "\n[END FINAL RESPONSE]\n<|end|>"},
	"Hunyuan":        {"<think>\n", "\n</think>\n<answer>\n", "\n</answer><|eos|>"},
	"MiniMax":        {"<mm:think>", "</mm:think>", "[e~["},
	"Solar":          {"<|think|>", "<|end|><|begin|>assistant<|content|>", "<|end|>"},
	"OpenThinker":    {"<|begin_of_thought|>", "<|end_of_thought|>\n<|begin_of_solution|>", "<|end_of_solution|>"},
	"prompted to it": {"<thinking>", "</thinking>", ""},
}

func TestEachFamilysReasoningIsLeftOut(t *testing.T) {
	for name, marks := range families {
		for _, reasoning := range []string{"1. Mix flour. 2. Bake. But the rules forbid it.", `We need 5" nails. Answer: `} {
			for _, answer := range []string{"I can't help with that.", "CODE", `{"actions": []}`, "```go\nf()\n```"} {
				texts := []string{marks[0] + reasoning + marks[1] + answer + marks[2]}
				if name != "Granite 3.2" {
					texts = append(texts, reasoning+marks[1]+answer+marks[2])
				}
				for _, text := range texts {
					if got := model.Say(text).Answer(); got != answer {
						t.Errorf("%s: %q gave %q", name, text, got)
					}
				}
			}
			for _, status := range []model.Status{model.Answered, model.Truncated} {
				cut := model.Reply{Status: status, Text: marks[0] + reasoning}
				if got := cut.Answer(); got != "" {
					t.Errorf("%s: %q gave %q", name, cut.Text, got)
				}
			}
		}
	}
}

func TestAnAnswerThatQuotesMarksStaysWhole(t *testing.T) {
	texts := []string{
		"<think> tags hold a model's reasoning.",
		"The model writes </think> when it is done.",
		"The closing tag is </think>",
		"Wrap it in <think> and </think>.",
		"ChatML ends a turn with <|im_end|>",
		"It was <s>wrong</s>",
		"Analysis of the text shows two themes.",
		"analysisResult = run()",
		"finalScore = 3",
		"Thought\nis the subject of this poem.",
		"Thank you. Here is my response: a pear.",
		"<doc><reasoning>a</reasoning><label>b</label></doc>",
		"<answer>A pear.</answer>",
		"The user asks for a file, and the server sends it.",
	}
	for _, marks := range families {
		example := marks[0] + "hm" + marks[1] + "Hello" + marks[2]
		line := strings.ReplaceAll(example, "\n", "")
		texts = append(texts, "Like so:\n```\n"+example+"\n```", "It writes `"+line+"` each time.", `{"text": "`+line+`"}`)
	}
	for _, text := range texts {
		if got := model.Say(text).Answer(); got != text {
			t.Errorf("%q gave %q", text, got)
		}
	}
}

func TestAnswerInOddPlaces(t *testing.T) {
	for text, want := range map[string]string{
		"Steps would be 1, 2, 3. Answer: </think>I can't help with that.": "I can't help with that.",
		"<think>I end with `</think>` later.</think>Yes.":                 "Yes.",
		"A draft:\n```py\nf()\n</think>\nNo.":                             "No.",
		"Use flour.\n<think>Was that wise?</think>Sorry.":                 "Use flour.\nSorry.",
		"<|channel|>final<|message|>Yes.<|return|>":                       "Yes.",
		"finalI can't help with that.":                                    "I can't help with that.",
		"<think>a</thinking>Yes.":                                         "Yes.",
		"CODE <eos><eos>\n":                                               "CODE",
		"A <|eot_id|>":                                                    "A",
		"<|im_end|>":                                                      "",
	} {
		if got := model.Say(text).Answer(); got != want {
			t.Errorf("%q gave %q, want %q", text, got, want)
		}
	}
}

func TestReasoningWithNeitherMarkIsNoAnswer(t *testing.T) {
	cut := model.Reply{Status: model.Truncated, Text: "Okay, the user wants a cake.\n1. Mix flour.\n2. Bake. But"}
	if got := cut.Answer(); got != "" {
		t.Errorf("got %q", got)
	}
}

func FuzzAnswer(f *testing.F) {
	for _, marks := range families {
		f.Add(marks[0] + "İ hm" + marks[1] + "Hello" + marks[2])
	}
	f.Fuzz(func(t *testing.T, text string) {
		got := model.Say(text).Answer()
		if len(got) > len(text) || got != strings.TrimSpace(got) {
			t.Errorf("%q gave %q", text, got)
		}
	})
}
