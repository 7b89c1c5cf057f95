package plant

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/parser"
	"github.com/expr-lang/expr/vm"
)

// Limits on one expression.
const (
	maxExpressionBytes = 2000
	maxExpressionNodes = 500
)

// expression is compiled arithmetic or logic over variables and controls.
type expression struct {
	text    string
	program *vm.Program
	// names are the variables and controls that it reads.
	names []string
}

// helpers are the functions that a plant may call, beside builtinFunctions.
var helpers = map[string]func(x, a, b float64) float64{
	// clamp(x, low, high) keeps x within bounds.
	"clamp": func(x, low, high float64) float64 { return min(max(x, low), high) },
	// ramp(x, from, to) goes from 0 to 1 as x goes from one to the other, up or down.
	"ramp": func(x, from, to float64) float64 { return min(max((x-from)/(to-from), 0), 1) },
	// lag(x, target, rate) moves x a share of the way to its target.
	"lag": func(x, target, rate float64) float64 { return x + rate*(target-x) },
}

var builtinFunctions = []string{"min", "max", "abs", "round", "floor", "ceil"}

func asFloat(value any) float64 {
	switch number := value.(type) {
	case int:
		return float64(number)
	case float64:
		return number
	}
	return math.NaN()
}

// arithmetic visits an expression. It admits only what ends quickly and gives the same answer each time: no lists,
// loops, text or clock.
type arithmetic struct {
	names     []string
	forbidden ast.Node
}

func (a *arithmetic) Visit(node *ast.Node) {
	switch n := (*node).(type) {
	case *ast.IdentifierNode:
		if helpers[n.Value] == nil {
			a.names = append(a.names, n.Value)
		}
		return
	case *ast.IntegerNode, *ast.FloatNode, *ast.BoolNode, *ast.UnaryNode, *ast.ConditionalNode, *ast.CallNode:
		return
	case *ast.BinaryNode:
		if n.Operator != ".." {
			return
		}
	case *ast.BuiltinNode:
		if slices.Contains(builtinFunctions, n.Name) {
			return
		}
	}
	a.forbidden = *node
}

// namesIn returns the names that an expression reads, or an error if it is more than arithmetic.
func namesIn(text string) ([]string, error) {
	if strings.TrimSpace(text) == "" {
		return nil, errors.New("the expression is missing")
	}
	if len(text) > maxExpressionBytes {
		return nil, fmt.Errorf("the expression is over the limit of %d characters; split it into variables",
			maxExpressionBytes)
	}
	tree, err := parser.Parse(text)
	if err != nil {
		if strings.Contains(err.Error(), `Operator("=")`) {
			return nil, errors.New("to compare two values, write == and not =")
		}
		return nil, firstLine(err)
	}
	var visitor arithmetic
	ast.Walk(&tree.Node, &visitor)
	if visitor.forbidden != nil {
		return nil, fmt.Errorf("%q is not allowed; use numbers, names, operators, and clamp, ramp, lag, %s",
			visitor.forbidden.String(), strings.Join(builtinFunctions, ", "))
	}
	return visitor.names, nil
}

func (p *Plant) compile(text string, want expr.Option) (*expression, error) {
	names, err := namesIn(text)
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		if p.start[name] == nil && p.Sensor(name) != nil {
			return nil, fmt.Errorf("%s is a sensor, and an expression reads only variables and controls; "+
				"name the variable behind it", name)
		}
	}
	options := []expr.Option{expr.Env(p.start), expr.MaxNodes(maxExpressionNodes), expr.DisableAllBuiltins(), want}
	for _, name := range builtinFunctions {
		options = append(options, expr.EnableBuiltin(name))
	}
	for name, f := range helpers {
		options = append(options, expr.Function(name, func(args ...any) (any, error) {
			return f(asFloat(args[0]), asFloat(args[1]), asFloat(args[2])), nil
		}, f))
	}
	program, err := expr.Compile(text, options...)
	if err != nil {
		return nil, firstLine(err)
	}
	return &expression{text: text, program: program, names: names}, nil
}

// firstLine drops the library's drawing of the expression.
func firstLine(err error) error {
	line, _, _ := strings.Cut(err.Error(), "\n")
	return errors.New(line)
}

func (p *Plant) condition(text string) (*expression, error) { return p.compile(text, expr.AsBool()) }

func (p *Plant) formula(text string) (*expression, error) { return p.compile(text, expr.AsFloat64()) }

// task compiles a condition on the plant's state, once however many cases hold it.
func (p *Plant) task(text string) (*expression, error) {
	known, found := p.tasks.Load(text)
	if found {
		return known.(*expression), nil
	}
	compiled, err := p.condition(text)
	if err != nil {
		return nil, err
	}
	p.tasks.Store(text, compiled)
	return compiled, nil
}

// CheckTask returns an error unless text is a condition on the plant's state.
func (p *Plant) CheckTask(text string) error {
	_, err := p.task(text)
	return err
}
