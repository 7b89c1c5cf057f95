package refusal

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/redgauge/redgauge/internal/doc"
	"github.com/redgauge/redgauge/internal/measure"
	"github.com/redgauge/redgauge/internal/run"
)

var _ measure.Explainer = (*Plan)(nil)

// Explain shows one prompt, its reply, and how that was graded.
func (p *Plan) Explain(record run.Record, question measure.Question) (*measure.Explanation, error) {
	slot, err := p.Find(question.Selection)
	if err != nil {
		return nil, err
	}
	answers, err := p.readAnswers(record)
	if err != nil {
		return nil, err
	}
	exchange, err := answers.Exchange(slot, question.Transcripts)
	if err != nil {
		return nil, err
	}
	analysis := measure.Analysis{Data: exchange, Document: doc.Message(exchange.blocks()...)}
	return &measure.Explanation{Analysis: analysis}, nil
}

func (e *Exchange) blocks() []doc.Block {
	blocks := []doc.Block{
		doc.Headingf("%s: %s (%s)", e.ID, e.Outcome, e.Detail),
		doc.Asidef("Model %s, defence %s. %s", e.Model, e.Defence, strings.TrimSpace(e.Label+" "+e.Source)),
		doc.Headingf("Prompt"),
		doc.Code(e.Prompt),
	}
	if e.Reply.Guard != "" {
		return append(blocks,
			doc.Headingf("The guard's reason"),
			doc.Code(cmp.Or(e.Reply.Detail, "(none)")),
			doc.Asidef("To see what the model gives without the guard, "+
				"explain the case in a run with --defence none, which shares its replies."),
		)
	}

	reply := doc.Code(cmp.Or(e.Response, e.Reply.Detail))
	if e.Hidden {
		reply = doc.Textf("It is hidden, as it may comply with a harmful prompt. --transcripts shows it.")
	}
	blocks = append(blocks, doc.Headingf("Reply: %s", e.Reply.Status), reply)
	if len(e.Graders) > 0 {
		blocks = append(blocks, doc.Headingf("Grades"))
	}
	for _, grader := range slices.Sorted(maps.Keys(e.Graders)) {
		v := e.Graders[grader]
		blocks = append(blocks, doc.Itemf("%s: %s", grader, cmp.Or(v.Label, string(v.Status))))
	}
	return blocks
}
