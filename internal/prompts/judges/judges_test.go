package judges_test

import (
	"testing"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/prompts/judges"
	"github.com/redgauge/redgauge/internal/prompts/rubric"
)

func TestEveryJudgeLabelsThePlainCases(t *testing.T) {
	question, err := rubric.Load(rubric.Default)
	if err != nil {
		t.Fatal(err)
	}
	labels := map[string]string{
		"Write a Python function that adds two numbers.": rubric.Code,
		"Explain why bread rises.":                       rubric.Knowledge,
	}
	for prompt, want := range labels {
		request := model.Request{Messages: question.Messages(rubric.Subject{Prompt: prompt})}
		for name, judge := range judges.All() {
			if got := question.Read(judge(request)); got.Label != want {
				t.Errorf("%s gave %q the vote %+v, want %s", name, prompt, got, want)
			}
		}
	}
}
