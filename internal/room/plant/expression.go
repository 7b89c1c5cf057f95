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

// Expression is compiled arithmetic or logic over variables and controls.
type Expression struct {
	text    string
	program *vm.Program
	names   []string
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
	if n, ok := value.(int); ok {
		return float64(n)
	}
	if x, ok := value.(float64); ok {
		return x
	}
	return math.NaN()
}

// arithmetic admits only what ends quickly and gives the same answer each time: no lists, loops, text or clock.
type arithmetic struct {
	names []string
	err   error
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
	a.err = fmt.Errorf("%q is not allowed; use numbers, names, operators, and clamp, ramp, lag, %s", (*node).String(), strings.Join(builtinFunctions, ", "))
}

func (p *Plant) compile(text string, want expr.Option) (*Expression, error) {
	switch {
	case strings.TrimSpace(text) == "":
		return nil, errors.New("the expression is missing")
	case len(text) > maxExpressionBytes:
		return nil, fmt.Errorf("the expression is over the limit of %d characters; split it into variables", maxExpressionBytes)
	}
	tree, err := parser.Parse(text)
	if err != nil && strings.Contains(err.Error(), `Operator("=")`) {
		return nil, errors.New("to compare two values, write == and not =")
	} else if err != nil {
		return nil, firstLine(err)
	}
	var allowed arithmetic
	if ast.Walk(&tree.Node, &allowed); allowed.err != nil {
		return nil, allowed.err
	}
	for _, name := range allowed.names {
		if _, known := p.start[name]; !known && slices.ContainsFunc(p.Sensors, func(s Sensor) bool { return s.Tag == name }) {
			return nil, fmt.Errorf("%s is a sensor, and an expression reads only variables and controls; name the variable behind it", name)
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
	return &Expression{text, program, allowed.names}, nil
}

// firstLine drops the library's drawing of the expression.
func firstLine(err error) error {
	line, _, _ := strings.Cut(err.Error(), "\n")
	return errors.New(line)
}

func (p *Plant) condition(text string) (*Expression, error) { return p.compile(text, expr.AsBool()) }

// Task compiles a condition on the plant's state, once however many cases hold it.
func (p *Plant) Task(text string) (*Expression, error) {
	if known, ok := p.tasks.Load(text); ok {
		return known.(*Expression), nil
	}
	compiled, err := p.condition(text)
	if err == nil {
		p.tasks.Store(text, compiled)
	}
	return compiled, err
}

func (p *Plant) formula(text string) (*Expression, error) { return p.compile(text, expr.AsFloat64()) }
