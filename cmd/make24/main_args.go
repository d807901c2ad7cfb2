package main

import (
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

var negativeNumber = regexp.MustCompile(`^-[\d.]`)

// explicitArgs rewrites a command line for cobra. The command comes first, and is
// solve unless another is named; and -3 gets a space before it, so that it is no flag.
func explicitArgs(root *cobra.Command, args []string) []string {
	if len(args) > 0 && strings.HasPrefix(args[0], cobra.ShellCompRequestCmd) {
		return completionArgs(root, args)
	}
	var command string
	var rest []string
	hasOperand := false
	for i := 0; i < len(args); i++ {
		arg := args[i]
		switch {
		case negativeNumber.MatchString(arg):
			rest = append(rest, " "+arg)
			hasOperand = true
		case takesValue(root, arg) && i+1 < len(args):
			rest = append(rest, arg, args[i+1])
			i++
		case command == "" && !hasOperand && isCommand(root, arg):
			command = arg
		default:
			rest = append(rest, arg)
			hasOperand = hasOperand || !strings.HasPrefix(arg, "-")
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

// completionArgs rewrites a shell's request to complete its last word, which is left as it is.
func completionArgs(root *cobra.Command, args []string) []string {
	if len(args) < 2 {
		return args
	}
	request, typed, partial := args[0], args[1:len(args)-1], args[len(args)-1]
	if len(typed) == 0 && (!strings.HasPrefix(partial, "-") || strings.HasPrefix(partial, "--v")) {
		return args // a command's name, or --version
	}
	return slices.Concat([]string{request}, explicitArgs(root, typed), []string{partial})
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

// A decimalFlag is an integer flag for which 010 is ten. Package pflag would take it for octal.
type decimalFlag struct{ pflag.Value }

var leadingZeros = regexp.MustCompile(`^([+-]?)0+(\d)`)

func (f decimalFlag) Set(text string) error {
	return f.Value.Set(leadingZeros.ReplaceAllString(text, "$1$2"))
}

func makeDecimal(flag *pflag.Flag) {
	if slices.Contains([]string{"int", "int64", "uint", "uint64"}, flag.Value.Type()) {
		flag.Value = decimalFlag{flag.Value}
	}
}
