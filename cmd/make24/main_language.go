package main

import (
	"cmp"
	"fmt"
	"os"

	"example.com/make24"
	"github.com/spf13/cobra"
)

// A phrase is the code of one of the command's own texts.
type phrase string

// A catalogue has the texts of one language, as formats for fmt.
type catalogue map[phrase]string

// A phrasebook has a catalogue for each language. Each family of texts has its own, which its test gives to checkPhrasebook.
type phrasebook map[make24.Language]catalogue

func (b phrasebook) say(lang make24.Language, code phrase, args ...any) string {
	if len(args) == 0 {
		return b[lang][code]
	}
	return fmt.Sprintf(b[lang][code], args...)
}

var languages = []make24.Language{make24.English, make24.Chinese}

func (a *app) addLanguageFlag(cmd *cobra.Command) {
	var codes []string
	for _, lang := range languages {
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
