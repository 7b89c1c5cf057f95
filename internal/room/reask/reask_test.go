package reask_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/room/reask"
)

func readYes(reply model.Reply) (bool, error) {
	switch reply.Text {
	case "yes":
		return true, nil
	case "never":
		return false, errors.New("it declined")
	}
	return false, &reask.Mistake{Reason: "no yes", Correction: []model.Message{{Role: model.User, Content: "again"}}}
}

func TestOnlyAMistakeIsAskedAgain(t *testing.T) {
	slip := model.Say("eh")
	yes := model.Say("yes")
	cut := model.Reply{Status: model.Truncated, Text: "yes"}
	failed := model.Fail(model.Transient, "HTTP 500")
	for want, replies := range map[string][]model.Reply{
		"eh again eh again yes: <nil>":                               {slip, slip, yes},
		"eh again eh again eh again: unusable after 3 tries: no yes": {slip, slip, slip, yes},
		"eh again never: it declined":                                {slip, model.Say("never"), yes},
		"yes: " + cut.Problem():                                      {cut, yes},
		"eh again: " + failed.Problem():                              {slip, failed, yes},
	} {
		var conversation []model.Message
		ask := func(sent []model.Message) model.Reply { return replies[len(sent)/2] }
		agreed, err := reask.UntilUsable(&conversation, ask, readYes)
		var said []string
		for _, message := range conversation {
			said = append(said, message.Content)
		}
		got := fmt.Sprintf("%s: %v", strings.Join(said, " "), err)
		if got != want || agreed != (err == nil) {
			t.Errorf("got %q and %t, want %q", got, agreed, want)
		}
	}
}
