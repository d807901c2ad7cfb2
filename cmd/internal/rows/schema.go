package rows

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/make24"
	"example.com/make24/cmd/internal/override"
	"example.com/make24/internal/lazy"
)

// The known names of columns and fields, in lower case.
var (
	handNames   = []string{"numbers", "nums", "cards", "hand", "tiles", "puzzle", "puzzles", "数字", "數字", "牌", "手牌", "题目"}
	targetNames = []string{"target", "goal", "target number", "target_number", "target value", "target_value", "目标", "目标数", "目标值", "目标数字", "目標"}
	answerNames = []string{"answer", "答案"}
)

// idOrMeasure matches the names of numbers that are no target, such as "task_id", "题号" and "AMT (s)".
var idOrMeasure = lazy.Regexp(`^(rank|line|no\.?|#|unnamed: 0)$|(^|[^a-z])(id|idx|index|amt|mean|std|rate|time|seconds)([^a-z]|$)|\(m?s\)|[序编編题題学學][号號]`)

func foldName(name string) string { return strings.ToLower(strings.TrimSpace(name)) }

const (
	maxFields = 16_384 // as many columns as a spreadsheet has
	maxListed = 20     // the most names in a message
)

// A schema gives roles to the columns of a table, or to the fields of a JSON object, by their names alone.
// A role has the indexes of all the fields that may fill it; the values of each row must then leave one reading.
type schema struct {
	*Options
	names  []string // as they are written
	isJSON bool     // the values are JSON, and not cells

	hands              [][]int // each is one field with all the cards, or several with a card each
	target, answer, id []int
	rules              [][]int // the fields for each rule; a later rule overrides an earlier
	kept               [][]int
	others             []int // the fields that have no role, unless it is the hand's
	err                error // why no row with these names can be read
}

func (o *Options) newSchema(names []string, isJSON bool) *schema {
	s := &schema{Options: o, names: names, isJSON: isJSON}
	if len(names) > maxFields {
		s.err = fmt.Errorf("%w: there are more than %d columns or fields", make24.ErrLimit, maxFields)
		return s
	}
	answerField := cmp.Or(o.AnswersField, o.AnswerField)
	free := s.freeFields(slices.Concat(s.named(o.TargetField), s.named(answerField)))
	find := func(given, prefix string, known []string) (fields []int) {
		if given != "" {
			return s.named(given)
		}
		for _, name := range known {
			fields = append(fields, free[prefix+name]...)
		}
		return fields
	}
	// A target beside nested numbers comes first, as evaluation harnesses have a "target" of their own at the top.
	handField := cmp.Or(o.NumbersFields...)
	nest := strings.TrimSuffix(foldName(handField), lastName(handField))
	if s.target = find(o.TargetField, nest, targetNames); s.target == nil {
		s.target = find(o.TargetField, "", targetNames)
	}
	if o.NeedAnswers {
		s.answer = find(answerField, "", answerNames)
	}
	if s.id = find(o.IDField, "", []string{"id"}); s.id == nil && s.hasIndex() {
		s.id = []int{0}
	}
	for _, name := range o.Keep {
		s.kept = append(s.kept, s.named(name))
	}
	s.findRules(nest, free)
	s.findOthers(free)
	s.findHands(find(handField, "", handNames), free)
	s.err = cmp.Or(s.checkFlags(), s.err)
	return s
}

// freeFields returns, by their names in lower case, the fields that may get a role from their names.
// It leaves out those that flags have given one, and those that solve has copied for --keep, between "line" and "numbers".
func (s *schema) freeFields(flagged []int) map[string][]int {
	free, copied := map[string][]int{}, 0
	if hand := slices.Index(s.names, "numbers"); slices.Index(s.names, "line") == 0 && slices.Index(s.names, "target") == hand+1 && slices.Contains(s.names, "solved") {
		copied = hand
	}
	for i, name := range s.names {
		if name = foldName(name); !slices.Contains(flagged, i) && (i >= copied || name == "id" || name == answerNames[0]) {
			free[name] = append(free[name], i)
		}
	}
	return free
}

// named returns the fields with a name that a flag gives: those in its letter case, or else those in any.
func (s *schema) named(name string) (fields []int) {
	isExact := slices.Contains(s.names, name)
	for i, written := range s.names {
		if name != "" && (written == name || !isExact && foldName(written) == foldName(name)) {
			fields = append(fields, i)
		}
	}
	return fields
}

// hasIndex reports a nameless first column, as pandas and R write.
func (s *schema) hasIndex() bool { return !s.isJSON && s.names[0] == "" }

// findHands lists the candidates for the hand, given the fields that are named for all of it.
func (s *schema) findHands(whole []int, free map[string][]int) {
	if len(s.NumbersFields) > 1 {
		var cards [][]int
		for _, name := range s.NumbersFields {
			cards = append(cards, s.named(name))
		}
		s.addCards(cards)
		return
	}
	if s.NumbersFields == nil && len(s.names) == 2 && s.hasIndex() && (s.names[1] == "0" || s.names[1] == "x") { // a Series from pandas, or a vector from R
		whole = []int{1}
	}
	for _, i := range whole {
		merged := [][]int{{i}} // a merged cell leaves the columns after it without names
		for j := i + 1; !s.isJSON && j < len(s.names) && s.names[j] == ""; j++ {
			merged = append(merged, []int{j})
		}
		s.hands = append(s.hands, []int{i})
		s.addCards(merged)
	}
	for _, name := range slices.Sorted(maps.Keys(free)) {
		if s.NumbersFields == nil && (firstCard().MatchString(name) || name == "0" && s.hasIndex()) { // pandas counts its columns
			var cards [][]int
			for ; free[name] != nil; name = nextCard(name) {
				cards = append(cards, free[name])
				delete(free, name) // so that n1 starts no second series after n0
			}
			s.addCards(cards)
		}
	}
}

// addCards adds a candidate for the hand, if there are several cards and each has a field.
func (s *schema) addCards(cards [][]int) {
	if len(cards) < 2 || slices.ContainsFunc(cards, func(fields []int) bool { return fields == nil }) {
		return
	}
	s.hands = append(s.hands, slices.Concat(cards...))
	if i := slices.IndexFunc(cards, func(fields []int) bool { return len(fields) > 1 }); i >= 0 {
		s.err = s.twice(cards[i][0], cards[i][1])
	}
}

var (
	firstCard = lazy.Regexp(`^(a|first|(n|num|number|c|card|tile|x|v|var|牌|数字?|數字?)([ _#.]*[01]|[ _]a))$`)
	ordinals  = strings.Fields("first second third fourth fifth sixth seventh eighth ninth tenth eleventh")
)

// nextCard returns n2 for n1, "tile b" for "tile a", and "second" for "first".
func nextCard(name string) string {
	if i := slices.Index(ordinals[:len(ordinals)-1], name); i >= 0 {
		return ordinals[i+1]
	}
	stem := strings.TrimRight(name, "0123456789")
	if place, err := strconv.Atoi(name[len(stem):]); err == nil {
		return stem + strconv.Itoa(place+1)
	}
	return name[:len(name)-1] + string(rune(name[len(name)-1]+1))
}

// findRules puts the object "rules" first, so that a rule's own field overrides it.
func (s *schema) findRules(nest string, free map[string][]int) {
	fields := map[string][]int{}
	for _, written := range slices.Sorted(maps.Keys(free)) {
		if name := override.RuleName(strings.TrimPrefix(written, nest)); name != "" && (name != "game" || s.Games != nil) {
			fields[name] = append(fields[name], free[written]...)
		}
	}
	s.rules = [][]int{fields["rules"]}
	delete(fields, "rules")
	s.rules = append(s.rules, slices.SortedFunc(maps.Values(fields), slices.Compare)...)
}

func (s *schema) findOthers(free map[string][]int) {
	used := slices.Concat(s.target, s.answer, s.id, slices.Concat(s.rules...), slices.Concat(s.kept...))
	for name, fields := range free {
		isOnTheWay := func(path string) bool { return strings.HasPrefix(foldName(path), name+".") }
		if !idOrMeasure().MatchString(cmp.Or(lastName(name), name)) && !slices.ContainsFunc(s.paths(), isOnTheWay) {
			s.others = append(s.others, fields...)
		}
	}
	slices.Sort(s.others)
	s.others = slices.DeleteFunc(s.others, func(i int) bool { return slices.Contains(used, i) || i == 0 && s.hasIndex() })
}

// lastName returns what a dotted path ends in, in lower case.
func lastName(path string) string { return foldName(path[strings.LastIndex(path, ".")+1:]) }

// paths returns all the names and dotted paths that flags give for the fields of a row. Some may be empty.
func (o *Options) paths() []string {
	return slices.Concat(o.NumbersFields, []string{o.TargetField, o.AnswerField, o.AnswersField, o.IDField}, o.Keep)
}

// checkFlags reports a field that is needed and absent. A JSON row may do without its id and the
// fields to keep, and may have its answer in "solution".
func (s *schema) checkFlags() (err error) {
	require := func(flag string, names ...string) {
		for _, name := range names {
			if name != "" && err == nil && s.named(name) == nil {
				err = s.lacks(name, flag)
			}
		}
	}
	require("--numbers-field", s.NumbersFields...)
	if s.hands == nil {
		require("--numbers-field, or an array of rows with --rows-field; or "+pandasAdvice, handNames[0])
	}
	require("--target-field", s.TargetField)
	require("--answers-field", s.AnswersField)
	if !s.isJSON {
		require("--id-field", s.IDField)
		require("--keep", s.Keep...)
	}
	if !s.isJSON && s.NeedAnswers && s.answer == nil {
		return cmp.Or(err, s.lacks(cmp.Or(s.AnswerField, answerNames[0]), "--answer-field"))
	}
	return err
}

func (s *schema) lacks(name, flag string) error {
	return fmt.Errorf("no column or field is named %s, only %.30q; name one with %s", quote(name), s.names[:min(len(s.names), maxListed)], flag)
}

func (s *schema) twice(i, j int) error {
	return doubtf("%s and %s are two columns or fields for one thing; remove or rename one, or pick one with a flag such as --target-field", s.labels(i), s.labels(j))
}

// labels returns the names of fields for a message.
func (s *schema) labels(fields ...int) string {
	var labels []string
	for _, i := range fields[:min(len(fields), maxListed)] {
		labels = append(labels, quote(s.label(i)))
	}
	return strings.Join(labels, ", ")
}

func (s *schema) label(i int) string { return cmp.Or(s.names[i], "column "+strconv.Itoa(i+1)) }
