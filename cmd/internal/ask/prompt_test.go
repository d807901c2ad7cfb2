package ask

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"example.com/make24"
)

// promptRows deals a training set by the options in a JSON object.
func promptRows(t *testing.T, options string, lang make24.Language) (set []PromptRow) {
	t.Helper()
	var o SetOptions
	o.GameOptions = DefaultGameOptions()
	if err := json.Unmarshal([]byte(`{"seed": 1, `+options+`}`), &o); err != nil {
		t.Fatal(err)
	}
	prompter, err := o.Prompter(lang)
	if err != nil {
		t.Fatal(err)
	}
	err = o.DealRows(t.Context(), make24.Settings{}, 20, lang, collecting(new([]string)), func(row DealRow) error {
		set = append(set, prompter(row))
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func TestAPromptStatesThePuzzleThatIsGraded(t *testing.T) {
	for _, options := range []string{`"game": "countdown"`, `"brackets": 1`, `"outcome": "mixed"`, `"deck": "1/2 2 3 4 6 8"`} {
		for _, lang := range []make24.Language{make24.English, make24.Chinese} {
			for _, row := range promptRows(t, options, lang) {
				var p make24.Puzzle
				if err := json.Unmarshal([]byte(row.RewardModel.GroundTruth), &p); err != nil || p.Rules != row.Rules {
					t.Fatalf("%s: the truth is %s, with the error %v", options, row.RewardModel.GroundTruth, err)
				}
				if v, err := make24.Check(t.Context(), p, row.Solution); err != nil || !v.Correct {
					t.Errorf("%s: %q is no answer to %v", options, row.Solution, p)
				}
				hand := strings.ReplaceAll(strings.Trim(fmt.Sprint(p.Numbers), "[]"), " ", ", ")
				for _, want := range []string{hand, p.Target.String(), p.Rules.Describe(lang), "<answer>…</answer>"} {
					if prompt := row.Prompt[0].Content; !strings.Contains(prompt, want) {
						t.Errorf("%s: %q lacks %q", options, prompt, want)
					}
				}
			}
		}
	}
}

func TestNoSolutionIsOfferedByTheSetAndNotByTheRow(t *testing.T) {
	for options, want := range map[string]bool{
		`"level": "easy"`: false,
		`"outcome": "mixed", "unsolvable_share": 0`: false,
		`"outcome": "mixed"`:                        true,
		`"unsolvable_share": 0.5`:                   true,
		`"outcome": "unsolvable"`:                   true,
	} {
		for _, row := range promptRows(t, options, make24.English) {
			if prompt := row.Prompt[0].Content; strings.Contains(prompt, "no solution") != want {
				t.Errorf("%s: the prompt is %q", options, prompt)
			}
		}
	}
}

// noteTypes records the type of a JSON value, and of all within it, by path.
func noteTypes(types map[string]bool, path string, value any) {
	types[fmt.Sprintf("%s %T", path, value)] = true
	switch value := value.(type) {
	case map[string]any:
		for name, field := range value {
			noteTypes(types, path+"."+name, field)
		}
	case []any:
		for _, item := range value {
			noteTypes(types, path+"[]", item)
		}
	}
}

func TestEveryPromptRowHasTheSameColumnsAndTypes(t *testing.T) {
	for _, sets := range [][]string{
		{`"unsolvable_share": 0.5`, `"game": "countdown"`},
		{`"deck": "1/2 1 2 3 4 6 8 12", "unsolvable_share": 0.5`},
	} {
		columns := map[string]bool{}
		for _, options := range sets {
			for _, row := range promptRows(t, options, make24.English) {
				text, _ := json.Marshal(row)
				var value any
				if err := json.Unmarshal(text, &value); err != nil {
					t.Fatal(err)
				}
				types := map[string]bool{}
				noteTypes(types, "", value)
				columns[fmt.Sprint(types)] = true
			}
		}
		if len(columns) != 1 {
			t.Errorf("%s: the rows differ in their columns: %v", sets, columns)
		}
	}
}
