package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/make24"
	"example.com/make24/cmd/internal/ask"
	"example.com/make24/cmd/internal/phrase"
	"example.com/make24/cmd/internal/terminal"
)

var sayIllegal = phrase.New("%s is not allowed", "%s 不合规则")

// newTrace prints a line for each candidate. Postfix's starts with its program. Recursive's
// stands below the hands that led to it, as a tree: a hand that it shares with the one before is not printed again.
func newTrace(w io.Writer, lang make24.Language) ask.Trace {
	var last [][]make24.Rat
	return func(c make24.Candidate) {
		result := c.Text + " = " + c.Value.String()
		if !c.Legal {
			result = sayIllegal.In(lang, c.Text)
		}
		if c.Hands == nil {
			fmt.Fprintf(w, "%v   %v   %v   %s\n", c.Shape, c.Order, c.Ops, result)
			return
		}
		for depth, hand := range c.Hands {
			indent := strings.Repeat(terminal.Indent, depth)
			switch {
			case depth == len(c.Hands)-1:
				fmt.Fprintln(w, indent+result)
			case depth >= len(last) || !slices.EqualFunc(hand, last[depth], make24.Rat.Equal):
				fmt.Fprintln(w, indent+spaced(hand))
			}
		}
		last = c.Hands
	}
}
