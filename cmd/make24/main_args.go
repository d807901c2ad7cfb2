package main

import (
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

var negativeNumber = regexp.MustCompile(`^-[\d.]`)

// explicitArgs rewrites a command line for cobra. The command comes first, and is
// solve unless another is named; and -3 gets a space before it, so that it is no flag.
func explicitArgs(root *cobra.Command, args []string) []string {
	if len(args) > 0 && strings.HasPrefix(args[0], cobra.ShellCompRequestCmd) {
		return args
	}
	var command string
	var rest []string
	hasOperand := false
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; {
		case negativeNumber.MatchString(arg):
			rest, hasOperand = append(rest, " "+arg), true
		case takesValue(root, arg) && i+1 < len(args):
			rest = append(rest, arg, args[i+1])
			i++
		case command == "" && !hasOperand && isCommand(root, arg):
			command = arg
		default:
			rest, hasOperand = append(rest, arg), hasOperand || !strings.HasPrefix(arg, "-")
		}
	}
	if command == "" {
		if len(rest) == 1 && slices.Contains([]string{"-h", "--help", "-v", "--version"}, rest[0]) {
			return rest
		}
		command = "solve"
	}
	return append([]string{command}, rest...)
}

func isCommand(root *cobra.Command, arg string) bool {
	return slices.ContainsFunc(root.Commands(), func(cmd *cobra.Command) bool { return cmd.Name() == arg })
}

// takesValue reports whether arg is a flag of some command that takes the next argument as its value.
func takesValue(root *cobra.Command, arg string) bool {
	name, isFlag := strings.CutPrefix(arg, "--")
	return isFlag && slices.ContainsFunc(root.Commands(), func(cmd *cobra.Command) bool {
		flag := cmd.Flags().Lookup(name)
		return flag != nil && flag.NoOptDefVal == ""
	})
}

// choiceFlag adds a flag whose choices the help lists and the shell completes.
func choiceFlag(cmd *cobra.Command, value *string, name, usage string, choices ...string) {
	cmd.Flags().StringVar(value, name, *value, usage+": "+strings.Join(choices, ", "))
	cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
}
