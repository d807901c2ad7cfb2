package rows

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/make24/internal/cardtext"
	"example.com/make24/internal/lazy"
)

// maxTitles is the most lines, blank ones apart, that may stand above the puzzles.
const maxTitles = 20

const layoutAdvice = "name the columns of the hand with --numbers-field; or give --format lines if every number is a card"

// scan settles the layout of the file, once, and reads it.
//
//	file = {title} (json | header {row} | [count] {hand})
//
// A header is a line that names the hand or its cards, and a hand is a line that is mostly numbers. Any other line is a title.
func (s *scanner) scan() error {
	var titles []line
	for {
		l, err := s.nextFilled()
		isEnd := errors.Is(err, io.EOF)
		switch {
		case isEnd && titles == nil && s.Format != "jsonl":
			return errors.New("the input has no puzzles")
		case isEnd && titles != nil && !s.isHandName(titles[len(titles)-1]), len(titles) > maxTitles:
			return titles[0].errorf("found no hand, and no header that names one, from %s on; name its columns with --numbers-field", quote(titles[0].text))
		case err != nil:
			return err
		case s.opensJSON(l.text):
			s.skip(titles)
			return s.readJSON(l)
		case l.isTooLong():
			return s.readLines(titles, l)
		}
		if err := s.checkEncoding(l.text); err != nil {
			return l.wrap(err)
		}
		if t := s.tableBelow(l); t != nil {
			s.skip(titles)
			return s.readTable(t)
		}
		if s.startsHands(l) {
			return s.readLines(titles, l)
		}
		titles = append(titles, l)
	}
}

// skip passes over the titles, with a note on each.
func (s *scanner) skip(titles []line) {
	for _, l := range titles {
		s.Note(fmt.Sprintf("line %d: skipped the title %s", l.number, quote(l.text)))
		s.readTitle(l)
	}
}

// startsHands reports the first hand, or the count of hands. A lone number above words, such as a year, is a title.
func (s *scanner) startsHands(l line) bool {
	if _, isLone := loneInteger(l.text); !isLone {
		return s.looksLikeHand(l.text)
	}
	below := s.peek()
	return below.text == "" || s.looksLikeHand(below.text) || s.isPacked(l.text) && s.newTable(below) == nil
}

var longWord = lazy.Regexp(`\pL{3}|\p{Han}`)

// looksLikeHand tells a hand, even one with a typing error, from a title such as "Week 3, 2024".
func (o *Options) looksLikeHand(text string) bool {
	hand := handPart(text)
	words := cardtext.Words(hand)
	words = words[:min(len(words), 100)]
	numbers := countFunc(words, isNumber)
	switch {
	case o.isPacked(hand):
		return true
	case !strings.ContainsFunc(hand, unicode.IsDigit): // "A K Q J" is a hand, and "i j k l" is not
		return numbers > 0 && numbers == len(words)
	case longWord().MatchString(hand):
		return numbers > 2 && 2*numbers > len(words)
	}
	return 2*numbers >= len(words)
}

// placeNames matches the names that pandas gives to columns that have none.
var placeNames = lazy.Regexp(`(^|[,;\t])0[,;\t]1[,;\t]2([,;\t]3\b|$)`)

// checkNoHeader refuses plain hands that may be a table with unknown names, in which a column is no card.
func (s *scanner) checkNoHeader(titles []line, first line) error {
	if s.Format == "lines" || first.isTooLong() {
		return nil
	}
	if placeNames().MatchString(first.text) {
		return first.errorf("%s may be a hand, or a header that numbers the columns; %s", quote(first.text), layoutAdvice)
	}
	if len(titles) == 0 || s.NumbersFields != nil && !s.isHandName(titles[len(titles)-1]) { // the caller reports the missing column
		return nil
	}
	above := titles[len(titles)-1]
	row, err := s.readLine(first.text)
	size := len(row.Numbers)
	isAllCards := size == s.Game.Size || row.Target != nil || s.isPacked(first.text)
	if i := slices.IndexFunc(titles, func(l line) bool { return namesOtherColumns(l.text, size) }); i >= 0 {
		above = titles[i]
	} else if isAllCards || s.isHandName(above) && (err != nil || s.isOneColumn(above, first, size)) {
		return nil
	}
	return above.errorf("%s may be a title, or a header; give each column a name, and %s", quote(above.text), layoutAdvice)
}

// isHandName reports the header of a file that has only the hands.
func (o *Options) isHandName(l line) bool {
	name := strings.TrimPrefix(cardtext.TrimCell(l.text), "#")
	return o.newSchema([]string{name}, false).hands != nil
}

// isOneColumn reports that a row with so many numbers has no cell beyond the header's, and no label such as R and pandas print.
func (o *Options) isOneColumn(header, row line, size int) bool {
	first := strings.Fields(row.text)[0]
	if (first == "0" || first == "1") && (size == o.Game.Size+1 || size == 2) {
		return false
	}
	isWider := func(sep rune) bool { return len(split(row.text, sep)) > len(split(header.text, sep)) }
	return opensWith(row.text, "[") || !slices.ContainsFunc([]rune(separators[o.Format]), isWider)
}

// namesOtherColumns reports words such as "x y z result", which name a column that is no card among so many cells.
func namesOtherColumns(text string, cells int) bool {
	names := cardtext.Words(strings.NewReplacer("|", " ", "#", " ").Replace(foldName(text)))
	others := countFunc(names, func(name string) bool {
		return idOrMeasure().MatchString(name) || slices.Contains(answerNames, name) || slices.Contains(targetNouns, name)
	})
	hasIndex := strings.ContainsAny(text[:1], ",;\t") && len(names) == cells-1
	return hasIndex || others > 0 && (len(names) == cells || 2*others >= len(names)) && !slices.ContainsFunc(names, isInteger)
}

func countFunc(words []string, is func(string) bool) int {
	return len(words) - len(slices.DeleteFunc(slices.Clone(words), is))
}

func opensWith(text, prefix string) bool { return strings.HasPrefix(strings.TrimSpace(text), prefix) }

// readLines reads a file that has a hand on each line, and perhaps their count first, as in programming contests.
func (s *scanner) readLines(titles []line, first line) error {
	countLine := first
	count, hasCount := loneInteger(first.text)
	if hasCount { // it is a count if the hand below it is written in another way
		below := s.peek().text
		_, isLone := loneInteger(below)
		hasCount = s.isPacked(below) && !s.isPacked(first.text) || below != "" && !isLone && !s.isPacked(below)
	}
	if !hasCount {
		s.putBack(first)
	}
	first = s.peek()
	if err := s.checkNoHeader(titles, first); err != nil {
		return err
	}
	named := slices.Concat([]string{s.TargetField, s.AnswerField, s.AnswersField, s.RowsField}, s.Keep)
	if last := len(titles) - 1; last >= 0 && s.isHandName(titles[last]) {
		titles = titles[:last]
	} else {
		named = append(named, s.NumbersFields...)
	}
	if name := cmp.Or(named...); name != "" {
		return first.errorf("no header above this hand has the column %s", quote(name))
	}
	s.skip(titles)
	err := s.forEachLine(func(l line) error { return s.yieldRow(l, func() (Row, error) { return s.readLine(l.text) }) })
	if errors.Is(err, io.EOF) && hasCount && count != s.yielded {
		return countLine.errorf("this gives the count of hands as %d, but %d follow", count, s.yielded)
	}
	return err
}

// loneInteger reads a line that holds nothing else.
func loneInteger(text string) (int, bool) {
	n, err := strconv.Atoi(cardtext.TrimCell(text))
	return n, err == nil && n >= 0
}

// listLabel captures the "1." or "1)" of a numbered list, but not a float of "3. 3. 8. 8."; or R's row label, if no card is quoted like it.
var listLabel = lazy.Regexp(`^(\s*\d+[.)]\s)\s*\S*[^\s.](?:\s|$)|^("\d+"[ ,;\t])(?:[^"]+$|"[^"]+ [^"]+"$)`)

// readLine is ParseLine for a line of a file, which may have a label, and may have been saved by a spreadsheet.
func (s *scanner) readLine(text string) (Row, error) {
	hand := handPart(text)
	if strings.ContainsAny(hand, `.)"`) {
		if label := listLabel().FindStringSubmatch(hand); label != nil {
			text, hand = strings.TrimPrefix(text, label[1]+label[2]), strings.TrimPrefix(hand, label[1]+label[2])
		}
	}
	row, err := s.ParseLine(text)
	// Digits may be cards that have run together. Beside its solution, solve writes a lone card of up to three without brackets.
	_, isLone := loneInteger(hand)
	switch digits := len(cardtext.TrimCell(hand)); {
	case err != nil:
	case isLone && len(row.Numbers) == 1 && (digits > 3 || digits == 3 && row.Answer == ""):
		err = loneNumberError(hand)
	case row.Target == nil && s.WantTargets && s.around.doubt != nil:
		err = s.around.doubt
	case strings.ContainsAny(hand, ";\t"):
		err = checkThousands(hand)
	}
	return row, cmp.Or(s.checkEncoding(text), err)
}
