package journal_test

import (
	"encoding/hex"
	"testing"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/run/journal"
)

// A change to this key makes every user pay for every stored reply again.
func TestTheJournalKeyIsStable(t *testing.T) {
	const want = "83b982f051e58a085b56939e37e2033ae01b35efcccf2a2d52030c175efc1102"
	place := model.Place{Item: "i", Seat: "s", Turn: 1, Round: 2, Repeat: 3}
	req := model.Request{
		Messages: []model.Message{{
			Role:      model.Assistant,
			Content:   "<hi>",
			CallID:    "c",
			ToolName:  "t",
			ToolCalls: []model.ToolCall{{ID: "c", Name: "t", Arguments: "{}"}},
		}},
		Tools:    []model.Tool{{Name: "t", Description: "d", Parameters: []byte(`{}`)}},
		Sampling: model.Sampling{Temperature: 0.5, MaxTokens: 9},
	}

	key, err := journal.Journal{Revision: "r"}.Key("openai/m@1", place, req)
	if err != nil {
		t.Fatal(err)
	}
	if got := hex.EncodeToString(key); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
