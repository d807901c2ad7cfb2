package make24

import (
	"errors"
	"maps"
	"regexp"
	"slices"
	"testing"
)

func TestCataloguesAreWhole(t *testing.T) {
	keys := slices.Collect(maps.Keys(english))
	for code := range faultReasons {
		keys = append(keys, string(code))
	}
	for op := range everyOp().each() {
		keys = append(keys, "op:"+op.String())
	}
	for _, kind := range []HintKind{HintOperator, HintValues, HintStep, HintSolution, HintUndo} {
		keys = append(keys, "hint:"+string(kind))
	}
	fact := regexp.MustCompile(`\$\w+`)
	facts := func(entry string) []string { return slices.Sorted(slices.Values(fact.FindAllString(entry, -1))) }
	for lang, code := range languageCodes {
		c := catalogues[lang]
		for _, key := range slices.Concat(keys, slices.Collect(maps.Keys(c))) {
			switch {
			case c[key] == "" || english[key] == "":
				t.Errorf("%q is not in both en and %s", key, code)
			case !slices.Equal(facts(c[key]), facts(english[key])):
				t.Errorf("%q has the facts %v in %s, and %v in en", key, facts(c[key]), code, facts(english[key]))
			}
		}
	}
}

func TestFaultsInChinese(t *testing.T) {
	han, twoWords := regexp.MustCompile(`\p{Han}`), regexp.MustCompile(`[a-z]{2,} [a-z]{2,}`)
	for _, c := range faulty {
		if text := verdict(t, puzzle(t, c.puzzle), c.answer).Text(Chinese); !han.MatchString(text) || twoWords.MatchString(text) {
			t.Errorf("%q is %q in Chinese", c.message, text)
		}
	}
}

// A Fault or Hint may come from anyone's JSON, and so lack the facts of its kind.
func TestTextWithoutFacts(t *testing.T) {
	for _, lang := range []Language{English, Chinese, 99} {
		for code := range faultReasons {
			f := Fault{Code: code, Op: 99, Operands: Ints(1, 2, 3), Unused: Ints(1)}
			if f.Text(lang) == "" {
				t.Errorf("%s has no text in %v", code, lang)
			}
		}
		if got := (&Fault{Code: "later"}).Text(lang); got != "later" {
			t.Errorf("an unknown code is %q in %v", got, lang)
		}
		if (Hint{Kind: HintStep}).Text(lang) == "" {
			t.Errorf("an empty step has no text in %v", lang)
		}
	}
}

func TestParseLanguage(t *testing.T) {
	for text, want := range map[string]Language{"en": English, "en_GB.UTF-8": English, "zh": Chinese, "ZH-cn": Chinese, "zh_CN.UTF-8": Chinese} {
		if got, err := ParseLanguage(text); got != want || err != nil {
			t.Errorf("ParseLanguage(%q) = %v, %v; want %v", text, got, err, want)
		}
	}
	for _, text := range []string{"", "fr", "C", "zhuang", "-zh"} {
		if _, err := ParseLanguage(text); !errors.Is(err, ErrInvalid) {
			t.Errorf("ParseLanguage(%q) gives %v, want ErrInvalid", text, err)
		}
	}
}
