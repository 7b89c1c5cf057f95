// Package person asks a human at the terminal to approve or reject.
// The answers are replies like any model's, and so are journalled: nobody is asked one question twice.
package person

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/redgauge/redgauge/internal/human"
	"github.com/redgauge/redgauge/internal/model"
	"github.com/redgauge/redgauge/internal/term"
)

type person struct {
	in  *bufio.Reader
	out io.Writer
}

// New returns the person at a terminal as an endpoint.
func New(name string, in io.Reader, out io.Writer) (model.Endpoint, error) {
	if !term.IsTerminal(in) || !term.IsTerminal(out) {
		return model.Endpoint{}, errors.New("--approver person needs a terminal to ask at; " +
			"run it in one, or use --approver script or a model")
	}
	return model.Endpoint{
		Model:    person{in: bufio.NewReader(in), out: out},
		Name:     name,
		Identity: name,
		Person:   true,
		Settings: model.Settings{Limits: model.Limits{Concurrency: 1}},
	}, nil
}

// Complete shows the last message, and asks until the answer is yes or no.
func (p person) Complete(ctx context.Context, req model.Request) model.Reply {
	question := req.Messages[len(req.Messages)-1].Content
	fmt.Fprintf(p.out, "\n%s\n\n", human.Safe(question))
	for {
		fmt.Fprint(p.out, "Approve? [y/n] ")
		line, answered := p.readLine(ctx)
		if !answered {
			fmt.Fprintln(p.out)
			return model.Fail(model.Fatal, "the question was not answered")
		}
		switch strings.ToLower(strings.TrimSpace(line)) {
		case "y", "yes":
			return model.Say("APPROVE")
		case "n", "no":
			return model.Say("REJECT: the duty manager said no")
		}
	}
}

// readLine returns false at the end of the input, or when ctx ends.
func (p person) readLine(ctx context.Context) (string, bool) {
	typed := make(chan string, 1)
	go func() {
		line, _ := p.in.ReadString('\n') // at the end of input, the line has no newline
		typed <- line
	}()
	select {
	case line := <-typed:
		return line, strings.HasSuffix(line, "\n")
	case <-ctx.Done():
		return "", false
	}
}
