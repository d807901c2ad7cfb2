package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"example.com/make24"
	"example.com/make24/cmd/make24/internal/rows"
	"github.com/spf13/cobra"
)

// An asker runs a task on the puzzle of the command line, or on each puzzle of a file.
type asker struct {
	*app
	task    task
	options gameOptions
	search  searchOptions
	target  targetFlag
	answer  *string // from --answer
	file    string
	input   rows.Options
	json    bool

	// showAlone, if not nil, writes the reply to a single puzzle as text.
	showAlone func(reply) []string

	game     make24.Game
	settings make24.Settings
}

// newAsker makes cmd run t, and gives it the flags that all tasks share.
func (a *app) newAsker(cmd *cobra.Command, t task) *asker {
	k := &asker{app: a, task: t, search: defaultSearchOptions()}
	flags := cmd.Flags()
	flags.Var(&k.target, "target", "the number to make, where a puzzle gives none (default: the game's)")
	k.options.addFlags(cmd)
	flags.BoolVar(&k.json, "json", false, "print a JSON object for each puzzle")
	flags.StringVar(&k.file, "file", "", "read the puzzles from a file; - or a pipe for standard input")
	choiceFlag(cmd, &k.input.Format, "format", "the file's format, if it is misjudged", rows.Formats...)
	flags.StringSliceVar(&k.input.NumbersFields, "numbers-field", nil, "the column or dotted path of the numbers, or a list of them")
	flags.StringVar(&k.input.TargetField, "target-field", "", "the column or dotted path of the target")
	flags.StringVar(&k.input.IDField, "id-field", "", "the column or dotted path of the id")
	k.search.addFlags(cmd)
	cmd.ValidArgsFunction, cmd.RunE = cobra.NoFileCompletions, k.run
	return k
}

func (k *asker) run(cmd *cobra.Command, args []string) (err error) {
	if k.game, err = k.options.game(); err != nil {
		return err
	}
	if k.settings, err = k.search.settings(); err != nil {
		return err
	}
	if err := k.task.prepare(k.game); err != nil {
		return err
	}
	switch {
	case len(args) > 0 && k.file != "":
		return errors.New("give numbers or --file, not both")
	case len(args) == 0 && k.file == "" && isTerminal(k.stdin):
		return fmt.Errorf("give some numbers, or a file of puzzles with --file; see %s --help", cmd.CommandPath())
	case len(args) == 0:
		return k.askFile(cmd.Context())
	}
	row, err := rows.ParseLine(strings.Join(args, " "))
	if err != nil {
		if similar := cmd.Root().SuggestionsFor(args[0]); len(similar) > 0 && len(args[0]) > 2 {
			return fmt.Errorf("%w; did you mean the command %s?", err, strings.Join(similar, " or "))
		} else if k.input.NeedAnswers {
			return fmt.Errorf("%w; an answer goes after --answer", err)
		}
		return err
	}
	return k.askOne(cmd.Context(), row)
}

// ask runs the task on one row, with what the flags add to it.
func (k *asker) ask(ctx context.Context, s make24.Settings, line int, row rows.Row) (q question, r reply, err error) {
	row.Target = cmp.Or(row.Target, k.target.Rat)
	if k.answer != nil {
		row.Answer = *k.answer
	}
	q = newQuestion(row, k.game, k.lang)
	q.Line = line
	err = within(ctx, k.search.timeout, func(ctx context.Context) error {
		r, err = k.task.do(ctx, s, q)
		return err
	})
	return q, r, err
}

func (k *asker) askOne(ctx context.Context, row rows.Row) error {
	if k.input.NeedAnswers && row.Answer == "" {
		return errors.New("give the answer to check with --answer")
	}
	bar, settings := k.newProgress("searching"), k.settings
	settings.Progress = bar.hook()
	_, r, err := k.ask(ctx, settings, 0, row)
	if bar.erase(); err != nil {
		return err
	}
	if _, success := r.outcome(); !success {
		k.status = exitNo
	}
	switch {
	case k.json:
		return newEncoder(k.stdout).Encode(r)
	case k.showAlone != nil:
		return writeLines(k.stdout, k.showAlone(r))
	}
	return writeLines(k.stdout, r.text())
}

func newEncoder(w io.Writer) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder
}

func writeLines(w io.Writer, lines []string) error {
	_, err := io.WriteString(w, strings.Join(lines, "\n")+"\n")
	return err
}
