package rows

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/make24"
	"example.com/make24/internal/lazy"
	"github.com/tidwall/gjson"
	"golang.org/x/text/width"
)

// The surroundings are what titles, or the other fields of a JSON object with the rows in it, say of every row.
type surroundings struct {
	Row         // a game, rules and a target
	doubt error // for a row that is left without a target
}

// parseTarget returns nil for a blank.
func parseTarget(text string) (*make24.Rat, error) {
	if isBlank(text) {
		return nil, nil
	}
	target, err := ParseNumber(text)
	if err != nil {
		return nil, fmt.Errorf("target: %w", err)
	}
	return &target, nil
}

// JSONTarget reads valid JSON: a number or a string. It returns nil for null, or if there is no text.
func JSONTarget(value string) (*make24.Rat, error) { return parseTarget(jsonText(value)) }

// readTarget gives the row the target in its fields, if it has one.
func (r record) readTarget(row *Row) error {
	fields := r.target
	if len(fields) > 1 { // a "goal" may be in words
		if numbers := slices.DeleteFunc(slices.Clone(fields), func(i int) bool { return !isNumber(r.text(i)) }); len(numbers) > 0 {
			fields = numbers
		}
	}
	i, err := r.only(fields)
	if i >= 0 && isBlank(r.text(i)) && !r.BlankTargets {
		return errors.New("the target is empty; fill it in, or give a default with --target")
	}
	target, unreadable := parseTarget(r.text(i))
	row.Target = cmp.Or(target, row.Target)
	return cmp.Or(err, unreadable)
}

const targetAdvice = "name the target's column or field with --target-field, or give the target with --target"

// checkNoTarget refuses a record if a field with no use may hold its target.
func (r record) checkNoTarget(hand []int) error {
	var suspects []string
	for _, i := range r.others {
		if !slices.Contains(hand, i) {
			suspects = r.appendSuspects(suspects, r.label(i), r.text(i))
		}
	}
	if suspects == nil {
		return nil
	}
	return doubtf("the row has no target, but a number in %s may be one; %s", strings.Join(suspects, ", "), targetAdvice)
}

// appendSuspects appends a field's path if it holds an integer, alone or in a list of one; any numbers under a name such as "result";
// or a question that asks for a number, and has no word of the game's target. It looks into objects, also as Python prints them.
func (o *Options) appendSuspects(paths []string, path, text string) []string {
	const maxPath = 200 // which bounds the depth
	text = strings.Trim(text, "[]\"' \t\n")
	switch {
	case len(paths) == maxListed || len(path) > maxPath:
	case strings.HasPrefix(text, "{'"):
		return o.appendSuspects(paths, path, strings.ReplaceAll(text, "'", `"`))
	case strings.HasPrefix(text, "{"):
		for name, value := range gjson.Parse(text).ForEach {
			if !idOrMeasure().MatchString(foldName(name.Str)) {
				paths = o.appendSuspects(paths, path+"."+name.Str, jsonText(value.Raw))
			}
		}
	case isInteger(text), text != "" && strings.Trim(text, "0123456789.,/- ") == "" && slices.Contains(targetNouns, lastName(path)),
		!slices.Contains(strings.FieldsFunc(text, isNoDigit), o.gameTarget()) && askedFor().MatchString(text):
		return append(paths, quote(path))
	}
	return paths
}

// writtenOut matches the whole numbers that [ParseNumber] refuses, such as 1,000, 24,0 and "10 pts".
var writtenOut = lazy.Regexp(`^[="]*-?([1-9]\d{0,2}([, ]\d{3})+(\.0+)?|\d+(,0+)?) ?(pts?|points?|[点點分])?$`)

// askedFor matches the target in a question, such as "Use 3, 3, 8 and 8 to make 10".
var askedFor = lazy.Regexp(`(?i)(\b(make|reach|equals?|target|goal)\b( (to|is|of|number|value))*|凑[成出]?|算出|等于|得到|目标)[ :=：是为]*-?\d`)

func isNoDigit(r rune) bool { return !unicode.IsDigit(r) }

// isInteger reports a whole number in digits, however a program or a spreadsheet writes it.
func isInteger(text string) bool {
	if len(text) > 100 || !strings.ContainsFunc(text, unicode.IsDigit) {
		return false
	}
	x, err := ParseNumber(text)
	return err == nil && x.IsInt() || writtenOut().MatchString(text)
}

// readTitle records a doubt if a title names another target than the game's.
func (s *scanner) readTitle(l line) {
	if s.namesAnotherTarget(l.text) {
		s.around.doubt = doubtf("the row has no target, but %s on line %d seems to name one; %s", quote(l.text), l.number, targetAdvice)
	}
}

// targetNouns are what people call a target, beside the names that are known for its column.
var targetNouns = strings.Fields(`target targets tgt goal aim objective result total cible objectif résultat resultat ziel zielzahl ergebnis
	objetivo resultado alvo obiettivo risultato doel mål cel cíl hedef цель результат 目标 目標 结果 結果 得数 ターゲット 목표`)

var (
	// notTarget matches the numbers in a title that plainly are something else: dates, times, and counts such as "Week 3".
	notTarget = lazy.Regexp(`\d+[-/.]\d+[-/.]\d+|\d+:\d\d|(\b(week|day|year|term|class|grade|level|lesson|round|set|sheet|page|part|room|seed|count)|第|[班年]级)[ :#=]*\d+`)

	// namedTarget matches a number after a word for the target, or before "game". In other languages, a colon or an
	// equals sign is enough, and so is a number of three digits at the end, as Countdown's targets are.
	namedTarget = lazy.Regexp(`(?:(?:^|[^a-z])(?:` + strings.Join(targetNouns, "|") + `|makes?|making|reach|get|hit|equals?|countdown|krypto|faire|obtenir|凑|算出|等于|得到)` +
		`(?:[^a-z\d]\D*?)??|[:=>→][ ,;\t]*)(` + titleNumber + `)|(` + titleNumber + `) ?(?:点|點|-?game\b|-puzzle\b|(?:is|as) (?:the )?target)|(?:^|[ (])(\d{3})\)?[ ,;\t]*$`)
)

const titleNumber = `(?:\B-)?\d+(?:[./,]\d+)*`

// namesAnotherTarget reports text such as "Make 10", "Cible : 10" or "算10点", unless the number is the game's target.
func (o *Options) namesAnotherTarget(text string) bool {
	text = foldName(width.Fold.String(fmt.Sprintf("%.1000s", text)))
	text = strings.NewReplacer("make ten", "make 10", "凑十", "凑10", "算十点", "算10点").Replace(notTarget().ReplaceAllString(text, " "))
	return slices.ContainsFunc(namedTarget().FindAllStringSubmatch(text, -1), func(match []string) bool {
		return match[1]+match[2]+match[3] != o.gameTarget()
	})
}

// gameTarget returns the game's target in digits. If the game has several, a row without its own is bad anyway.
func (o *Options) gameTarget() string { return strconv.FormatInt(o.Game.MinTarget, 10) }
