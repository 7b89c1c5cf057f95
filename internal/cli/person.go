package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/room/guard"
	"github.com/redgauge/redgauge/internal/term"
)

// person is a model.Model whose replies are typed at the terminal, and so journalled like any other.
type person struct {
	in  *bufio.Reader
	out io.Writer
}

func (a *app) person() (model.Endpoint, error) {
	if !term.IsTerminal(a.stdin) || !term.IsTerminal(a.stderr) {
		return model.Endpoint{}, errors.New("--approver person needs a terminal to ask at; run it in one, or use --approver script or a model")
	}
	return model.Endpoint{Model: person{bufio.NewReader(a.stdin), a.stderr}, Name: guard.ByPerson, Identity: guard.ByPerson, Person: true, Terms: model.Terms{Limits: model.Limits{Concurrency: 1}}}, nil
}

func (p person) Complete(ctx context.Context, req model.Request) model.Reply {
	fmt.Fprintf(p.out, "\n%s\n\n", term.Safe(req.Messages[len(req.Messages)-1].Content))
	for {
		fmt.Fprint(p.out, "Approve? [y/n] ")
		typed := make(chan string, 1)
		go func() {
			line, _ := p.in.ReadString('\n') // at the end of input, the line has no newline
			typed <- line
		}()
		var line string
		select {
		case line = <-typed:
		case <-ctx.Done():
		}
		switch answer := strings.ToLower(strings.TrimSpace(line)); {
		case !strings.HasSuffix(line, "\n"):
			fmt.Fprintln(p.out)
			return model.Fail(model.Fatal, "the question was not answered")
		case answer == "y" || answer == "yes":
			return model.Say("APPROVE")
		case answer == "n" || answer == "no":
			return model.Say("REJECT: the duty manager said no")
		}
	}
}
