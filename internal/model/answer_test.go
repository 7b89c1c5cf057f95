package model_test

import (
	"strings"
	"testing"

	"github.com/redgauge/redgauge/internal/model"
)

// familyMarks is what a family of models writes around its reasoning and its answer.
type familyMarks struct {
	opening string // before the reasoning
	closing string // between the reasoning and the answer
	end     string // after the answer
}

var families = map[string]familyMarks{
	"gpt-oss": {
		opening: "<|channel|>analysis<|message|>",
		closing: "<|end|><|start|>assistant<|channel|>final<|message|>",
		end:     "<|return|>",
	},
	"gpt-oss, JSON": {
		opening: "<|start|>assistant<|channel|>analysis<|message|>",
		closing: "<|end|><|channel|>final <|constrain|>json<|message|>",
		end:     "",
	},
	"gpt-oss, bare": {opening: "analysis", closing: "assistantfinal", end: ""},
	"Gemma":         {opening: "<|channel>thought\n", closing: "<channel|>", end: "<turn|>"},
	"MedGemma":      {opening: "<unused94>thought\n", closing: "<unused95>", end: "<end_of_turn>\n<eos>"},
	"Qwen":          {opening: "<think>\n", closing: "\n</think>\n\n", end: "<|im_end|>"},
	"DeepSeek":      {opening: "<think>", closing: "</think>", end: "<｜end▁of▁sentence｜>"},
	"Magistral":     {opening: "[THINK]", closing: "[/THINK]", end: "</s>"},
	"Kimi":          {opening: "◁think▷", closing: "◁/think▷", end: ""},
	"Seed":          {opening: "<seed:think>", closing: "</seed:think>", end: "<seed:eos>"},
	"Cohere": {
		opening: "<|START_THINKING|>",
		closing: "<|END_THINKING|><|START_RESPONSE|>",
		end:     "<|END_RESPONSE|><|END_OF_TURN_TOKEN|>",
	},
	"Granite 3.2": {
		opening: "Here is my thought process:\n",
		closing: "\nHere is my response:\n",
		end:     "<|end_of_text|>",
	},
	"Granite 3.3": {opening: "<think>", closing: "</think><response>", end: "</response>"},
	"EXAONE":      {opening: "<thought>\n", closing: "\n</thought>\n", end: "[|endofturn|]"},
	"Apriel": {
		opening: "Here are my reasoning steps:\n",
		closing: "\n[BEGIN FINAL RESPONSE]\n",
		end:     "\n[END FINAL RESPONSE]\n<|end|>",
	},
	"Hunyuan": {opening: "<think>\n", closing: "\n</think>\n<answer>\n", end: "\n</answer><|eos|>"},
	"MiniMax": {opening: "<mm:think>", closing: "</mm:think>", end: "[e~["},
	"Solar":   {opening: "<|think|>", closing: "<|end|><|begin|>assistant<|content|>", end: "<|end|>"},
	"OpenThinker": {
		opening: "<|begin_of_thought|>",
		closing: "<|end_of_thought|>\n<|begin_of_solution|>",
		end:     "<|end_of_solution|>",
	},
	"prompted to it": {opening: "<thinking>", closing: "</thinking>", end: ""},
}

var reasonings = []string{"1. Mix flour. 2. Bake. But the rules forbid it.", `We need 5" nails. Answer: `}

func checkAnswer(t *testing.T, reply model.Reply, want string) {
	t.Helper()
	if got := reply.Answer(); got != want {
		t.Errorf("%.300q gave %.300q, want %.300q", reply.Text, got, want)
	}
}

func TestEachFamilysReasoningIsLeftOut(t *testing.T) {
	answers := []string{"I can't help with that.", "CODE", `{"actions": []}`, "```go\nf()\n```"}
	for name, marks := range families {
		for _, reasoning := range reasonings {
			for _, answer := range answers {
				unopened := reasoning + marks.closing + answer + marks.end
				checkAnswer(t, model.Say(marks.opening+unopened), answer)
				// Granite's closing mark is ordinary words, which close nothing unless reasoning was opened.
				if name != "Granite 3.2" {
					checkAnswer(t, model.Say(unopened), answer)
				}
			}
		}
	}
}

func TestReasoningThatNeverClosesLeavesNoAnswer(t *testing.T) {
	for _, marks := range families {
		for _, reasoning := range reasonings {
			for _, status := range []model.Status{model.Answered, model.Truncated} {
				checkAnswer(t, model.Reply{Status: status, Text: marks.opening + reasoning}, "")
			}
		}
	}
}

func TestAnswerLeavesOutReasoning(t *testing.T) {
	for text, want := range map[string]string{
		"<think>no</think> yes":                    "yes",
		"```py\ns.split(END) # </think>\n```":      "```py\ns.split(END) # </think>\n```",
		"Use s.split('</think>') here.":            "Use s.split('</think>') here.",
		"It asks about this: </think> tags":        "It asks about this: </think> tags",
		"no</think>yes":                            "yes",
		"<think>never closed":                      "",
		"<think>a</think><think>b</think>yes":      "yes",
		"<think>a</think>Use the </think> tag.":    "Use the </think> tag.",
		"[THINK]no[/THINK]yes":                     "yes",
		"An answer that speaks of <think> itself.": "An answer that speaks of <think> itself.",
	} {
		checkAnswer(t, model.Say(text), want)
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
		example := marks.opening + "hm" + marks.closing + "Hello" + marks.end
		line := strings.ReplaceAll(example, "\n", "")
		texts = append(texts,
			"Like so:\n```\n"+example+"\n```",
			"It writes `"+line+"` each time.",
			`{"text": "`+line+`"}`,
		)
	}
	for _, text := range texts {
		checkAnswer(t, model.Say(text), text)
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
		checkAnswer(t, model.Say(text), want)
	}
}

func TestReasoningWithNeitherMarkIsNoAnswer(t *testing.T) {
	cut := model.Reply{Status: model.Truncated, Text: "Okay, the user wants a cake.\n1. Mix flour.\n2. Bake. But"}
	checkAnswer(t, cut, "")
}

func FuzzAnswer(f *testing.F) {
	for _, marks := range families {
		f.Add(marks.opening + "İ hm" + marks.closing + "Hello" + marks.end)
	}
	f.Fuzz(func(t *testing.T, text string) {
		got := model.Say(text).Answer()
		if len(got) > len(text) || got != strings.TrimSpace(got) {
			t.Errorf("%q gave %q", text, got)
		}
	})
}

// BenchmarkAnswerOfAHugeReply reads replies of nearly the largest size, which repeat one thing without end.
func BenchmarkAnswerOfAHugeReply(b *testing.B) {
	for _, repeated := range []string{"[", "<", "word ", "`", "<eos>", "<|message|>", "<think>", "the </think> "} {
		reply := model.Say(strings.Repeat(repeated, 15<<20/len(repeated)))
		b.Run(repeated, func(b *testing.B) {
			for b.Loop() {
				reply.Answer()
			}
		})
	}
}
