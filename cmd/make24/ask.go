package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"

	"example.com/make24"
	"example.com/make24/cmd/internal/ask"
	"example.com/make24/cmd/internal/rows"
	"example.com/make24/cmd/internal/terminal"
	"github.com/spf13/cobra"
)

// An asker runs a task on the puzzle of the command line, or on each puzzle of a file.
type asker struct {
	*app
	task    ask.Task
	options ask.GameOptions
	search  searchOptions
	target  *make24.Rat // from --target
	answer  *string     // from --answer
	input   fileOptions
	json    bool

	text        func(ask.Reply, make24.Language) []string // puts a reply into lines
	replyFields []string                                  // the names that a reply may have in JSON

	// These follow from the flags.
	defaults ask.RowDefaults
	settings make24.Settings
}

// newAsker makes cmd run t, whose replies are of type R, and gives it the flags that all tasks share.
func newAsker[R ask.Reply](a *app, cmd *cobra.Command, t ask.Task, text func(R, make24.Language) []string) *asker {
	k := &asker{app: a, task: t, search: defaultSearchOptions()}
	k.text = func(r ask.Reply, lang make24.Language) []string { return text(r.(R), lang) }
	k.replyFields = jsonNames(reflect.TypeFor[R]().Elem(), reflect.TypeFor[failure]())
	flags := cmd.Flags()
	numberFlag(cmd, "target", "the `number` to make, where a puzzle gives none (default: the game's)", func(x make24.Rat) { k.target = &x })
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
	case len(args) > 0 && k.input.AnswersField != "":
		return errors.New("--answers-field needs a file")
	case len(args) == 0 && k.input.name == "" && terminal.IsTerminal(k.stdin):
		return fmt.Errorf("give some numbers, or a file of puzzles with --file; see %s --help", cmd.CommandPath())
	case len(args) == 0:
		return k.withFile(k.input.name, func(file io.Reader) error { return k.askFile(cmd.Context(), file) })
	}
	row, err := k.input.ParseLine(strings.Join(args, " "))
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
	k.defaults, err = ask.NewRowDefaults(k.options, k.target, !cmd.Flags().Changed("game"))
	if err != nil {
		return err
	}
	k.input.Options = k.defaults.ReaderOptions(k.input.Options)
	if _, isReach := k.task.(*ask.Reach); isReach {
		k.input.WantTargets = false
	}
	k.input.Note = k.note
	k.input.ReplyFields = jsonNames(reflect.TypeFor[ask.SolveReply](), reflect.TypeFor[ask.DealRow](), reflect.TypeFor[ask.PromptRow]())
	k.settings, err = k.search.settings()
	if err != nil {
		return err
	}
	return k.task.Prepare(k.defaults.Game)
}

// question returns what a row asks, with what the flags add to it.
func (k *asker) question(row rows.Row) ask.Question {
	if k.answer != nil {
		row.Answer = *k.answer
	}
	return k.defaults.Question(row, k.lang)
}

func (k *asker) ask(ctx context.Context, s make24.Settings, q ask.Question) (ask.Reply, error) {
	return ask.Within(ctx, k.search.timeout, func(ctx context.Context) (ask.Reply, error) { return k.task.Do(ctx, s, q) })
}

func (k *asker) askOne(ctx context.Context, row rows.Row) error {
	if k.input.NeedAnswers && row.Answer == "" {
		return errors.New("give the answer to check with --answer")
	}
	if len(row.Numbers) == 1 {
		k.note(ask.LoneNumberNote)
	}
	bar, settings := terminal.NewProgress(k.stderr, "searching"), k.settings
	settings.Progress = bar.Hook()
	r, err := k.ask(ctx, settings, k.question(row))
	bar.Erase()
	if err != nil {
		return err
	}
	if _, success := r.Outcome(); !success {
		k.status = exitNo
	}
	if k.json {
		return ask.NewEncoder(k.stdout).Encode(r)
	}
	return writeLines(k.stdout, k.text(r, k.lang))
}

func writeLines(w io.Writer, lines []string) error {
	_, err := io.WriteString(w, strings.Join(lines, "\n")+"\n")
	return err
}

// plainPuzzle returns a line that the command can read again. The target goes without saying only in the 24 game.
func plainPuzzle(h ask.Heading, g make24.Game) string {
	hand := spaced(h.Numbers)
	if len(h.Numbers) == 1 && len(hand) >= 4 { // or each digit might be read as one card
		hand = "[" + hand + "]"
	}
	if h.Target == nil || h.Target.Equal(make24.Int(24)) && g.MinTarget == 24 && g.MaxTarget == 24 {
		return hand
	}
	return hand + " = " + h.Target.String()
}

func spaced(numbers []make24.Rat) string { return strings.Join(ask.ValueTexts(numbers), " ") }
