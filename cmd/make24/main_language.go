package main

import (
	"cmp"
	"os"

	"example.com/make24"
	"example.com/make24/cmd/internal/phrase"
	"github.com/spf13/cobra"
)

func (a *app) addLanguageFlag(cmd *cobra.Command) {
	var codes []string
	for _, lang := range phrase.Languages {
		codes = append(codes, lang.String())
	}
	cmd.Flags().Func("lang", "the `language` of results, verdicts and hints: en, zh", func(code string) error {
		return a.lang.UnmarshalText([]byte(code))
	})
	cmd.RegisterFlagCompletionFunc("lang", cobra.FixedCompletions(codes, cobra.ShellCompDirectiveNoFileComp))
}

// localeLanguage returns the language of the user's locale, by the POSIX order of variables, or English if the game lacks it.
func localeLanguage() make24.Language {
	lang, err := make24.ParseLanguage(cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG"), systemLocale()))
	if err != nil {
		return make24.English
	}
	return lang
}
