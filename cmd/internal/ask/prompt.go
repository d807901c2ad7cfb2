package ask

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"example.com/make24"
	"example.com/make24/cmd/internal/phrase"
)

// A PromptRow is a dealt puzzle in the form that the trainers verl and TRL load. They read
// it with Arrow, which wants the same columns in every row and one type for each column.
// So unlike a [DealRow] it omits no field.
type PromptRow struct {
	Numbers  any          `json:"numbers"` // all JSON numbers or, if the deck has a card such as 1/2, all strings
	Target   make24.Rat   `json:"target"`
	Rules    make24.Rules `json:"rules"`
	Solved   bool         `json:"solved"`
	Solution string       `json:"solution"` // an answer that is right, which may be "no solution"
	Level    make24.Level `json:"level"`    // empty if there is no solution

	Prompt      []chatMessage `json:"prompt"`
	DataSource  string        `json:"data_source"`
	RewardModel rewardModel   `json:"reward_model"`
}

type chatMessage struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

// A rewardModel is what verl hands to a reward function.
type rewardModel struct {
	Style       string `json:"style"`
	GroundTruth string `json:"ground_truth"` // the puzzle as JSON text, whose type is the same under any rules
}

// Prompter returns a function that makes the rows of a training set from the puzzles that o deals.
func (o DealOptions) Prompter(lang make24.Language) (func(DealRow) PromptRow, error) {
	d, err := o.Dealer(make24.Settings{})
	if err != nil {
		return nil, err
	}
	format := promptFormat.In(lang)
	if d.Outcome == make24.Mixed || d.Outcome == make24.Unsolvable { // in every row, so that no prompt gives its answer away
		format += "\n" + promptUnsolvable.In(lang, promptClaim.In(lang))
	}
	quotesNumbers := slices.ContainsFunc(d.Game.Deck, isStringInJSON)
	return func(dealt DealRow) PromptRow {
		var numbers []string
		for _, x := range dealt.Numbers {
			numbers = append(numbers, x.String())
		}
		task := promptTask.In(lang, strings.Join(numbers, ", "), dealt.Target)
		truth, _ := json.Marshal(Heading{Numbers: dealt.Numbers, Target: dealt.Target, Rules: dealt.Rules}) // none of these can fail
		row := PromptRow{
			Numbers: dealt.Numbers, Target: *dealt.Target, Rules: dealt.Rules,
			Solved: dealt.Solved, Solution: cmp.Or(dealt.Solution, promptClaim.In(lang)), Level: dealt.Level,
			Prompt:      []chatMessage{{Role: "user", Content: task + "\n" + dealt.Rules.Describe(lang) + "\n" + format}},
			DataSource:  "make24",
			RewardModel: rewardModel{Style: "rule", GroundTruth: string(truth)},
		}
		if quotesNumbers {
			row.Numbers = numbers
		}
		return row
	}, nil
}

func isStringInJSON(x make24.Rat) bool {
	text, _ := x.MarshalJSON()
	return text[0] == '"'
}

var (
	promptTask       = phrase.New("Make %[2]s from the numbers %[1]s.", "用 %[1]s 这几个数算出 %[2]s。")
	promptFormat     = phrase.New("End your reply with one expression, written as <answer>…</answer>.", "请在回复的最后给出一个算式，格式为 <answer>…</answer>。")
	promptUnsolvable = phrase.New("If it cannot be done, end with <answer>%s</answer>.", "如果这道题没有解，请以 <answer>%s</answer> 结尾。")
	promptClaim      = phrase.New("no solution", "无解")
)
