package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"example.com/make24"
	"example.com/make24/cmd/internal/rows"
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
	input   fileOptions
	json    bool

	text      replyText // for a row of a file
	textAlone replyText // for the puzzle of the command line

	// These follow from the flags.
	defaults rowDefaults
	settings make24.Settings
	keptKeys []json.RawMessage
}

// A replyText puts a reply into lines of text.
type replyText func(reply, make24.Language) []string

// newAsker makes cmd run t, and gives it the flags that all tasks share.
func (a *app) newAsker(cmd *cobra.Command, t task, text replyText) *asker {
	k := &asker{app: a, task: t, text: text, textAlone: text, search: defaultSearchOptions()}
	flags := cmd.Flags()
	flags.Var(&k.target, "target", "the number to make, where a puzzle gives none (default: the game's)")
	addGameFlags(cmd, &k.options)
	flags.BoolVar(&k.json, "json", false, "print a JSON object for each puzzle")
	k.input.addFlags(cmd)
	flags.StringVar(&k.input.IDField, "id-field", "", "the column or dotted path of the id")
	flags.StringSliceVar(&k.input.Keep, "keep", nil, "with --json, the columns or dotted paths to copy to each reply")
	k.search.addFlags(cmd)
	cmd.ValidArgsFunction = cobra.NoFileCompletions
	cmd.RunE = k.run
	return k
}

func (k *asker) run(cmd *cobra.Command, args []string) error {
	if err := k.prepare(cmd); err != nil {
		return err
	}
	switch {
	case len(args) > 0 && k.input.name != "":
		return errors.New("give numbers or --file, not both")
	case len(k.input.Keep) > 0 && (len(args) > 0 || !k.json):
		return errors.New("--keep needs a file and --json")
	case len(args) == 0 && k.input.name == "" && isTerminal(k.stdin):
		return fmt.Errorf("give some numbers, or a file of puzzles with --file; see %s --help", cmd.CommandPath())
	case len(args) == 0:
		return k.askFile(cmd.Context())
	}
	row, err := rows.ParseLine(strings.Join(args, " "), k.defaults.game.Size)
	if err == nil {
		return k.askOne(cmd.Context(), row)
	}
	similar := cmd.Root().SuggestionsFor(args[0])
	switch {
	case len(similar) > 0 && len(args[0]) > 2:
		return fmt.Errorf("%w; did you mean the command %s?", err, strings.Join(similar, " or "))
	case k.input.NeedAnswers:
		return fmt.Errorf("%w; an answer goes after --answer", err)
	}
	return err
}

// prepare checks the flags, and works out what follows from them.
func (k *asker) prepare(cmd *cobra.Command) (err error) {
	k.defaults, err = newRowDefaults(k.options, k.target.Rat, !cmd.Flags().Changed("game"))
	if err != nil {
		return err
	}
	k.settings, err = k.search.settings()
	if err != nil {
		return err
	}
	return k.task.prepare(k.defaults.game)
}

// question returns what a row asks, with what the flags add to it.
func (k *asker) question(row rows.Row) question {
	if k.answer != nil {
		row.Answer = *k.answer
	}
	return k.defaults.question(row, k.lang)
}

func (k *asker) ask(ctx context.Context, s make24.Settings, q question) (reply, error) {
	return within(ctx, k.search.timeout, func(ctx context.Context) (reply, error) { return k.task.do(ctx, s, q) })
}

func (k *asker) askOne(ctx context.Context, row rows.Row) error {
	if k.input.NeedAnswers && row.Answer == "" {
		return errors.New("give the answer to check with --answer")
	}
	for _, note := range row.Notes {
		k.note(note)
	}
	bar, settings := newProgress(k.stderr, "searching"), k.settings
	settings.Progress = bar.hook()
	r, err := k.ask(ctx, settings, k.question(row))
	bar.erase()
	if err != nil {
		return err
	}
	if _, success := r.outcome(); !success {
		k.status = exitNo
	}
	if k.json {
		return newEncoder(k.stdout).Encode(r)
	}
	return writeLines(k.stdout, k.textAlone(r, k.lang))
}

// newEncoder returns an encoder that writes replies, one to a line.
func newEncoder(w io.Writer) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder
}

func writeLines(w io.Writer, lines []string) error {
	_, err := io.WriteString(w, strings.Join(lines, "\n")+"\n")
	return err
}
