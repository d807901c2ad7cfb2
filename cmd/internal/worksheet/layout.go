package worksheet

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"

	"example.com/make24"
	"example.com/make24/cmd/internal/phrase"
	"github.com/rivo/uniseg"
)

//go:embed worksheet.html
var worksheetHTML string

// Options shape the pages of a [Set].
type Options struct {
	Lang      make24.Language `json:"lang"`
	Title     string          `json:"title"`      // "" for one that names the target
	BothSides bool            `json:"both_sides"` // add blank backs, so that each sheet and the key start on fresh paper
	KeyOnly   bool            `json:"key_only"`
}

// CheckTitle refuses a title that would not fit on a page with the method, which may be "".
func (o Options) CheckTitle(method string) error {
	if heading := o.heading(method); len(heading) > maxTitleBytes || uniseg.StringWidth(heading) > maxTitleWidth {
		return fmt.Errorf("%w: a title, with any method, has at most %d letters, or %d Chinese characters", make24.ErrLimit, maxTitleWidth, maxTitleWidth/2)
	}
	return nil
}

func (o Options) heading(method string) string {
	if method == "" {
		return phrase.Printable(o.Title)
	}
	return phrase.Printable(sheetByMethod.In(o.Lang, o.Title, method))
}

// A booklet is sheets of exercises, cut into pages, and their key. The pages are cut here and
// not by the browser, as each has a heading, and their count tells whether a sheet needs a blank back.
type booklet struct {
	Lang   make24.Language
	Title  string
	Sheets []sheet
	Pages  []sheetSide

	KeyColumnWidth int // in millimetres: the longest answer, with its number
}

// A sheet is what one pupil gets.
type sheet struct {
	Name      string // "" if it is the only one
	Exercises []numberedExercise
}

type numberedExercise struct {
	Exercise
	Number int
}

// A sheetSide is one printed page of a sheet. It is blank if it has no exercises.
type sheetSide struct {
	Place     string
	Rules     string
	Exercises []numberedExercise
	LinesEach int
}

// FullPage is the count of exercises that fill a page, if each takes one line.
const FullPage = linesOnPage

// The room on a page. The widths are in millimetres, and generous, as the font is the browser's.
const (
	linesOnPage    = 20
	lineWidth      = 168
	characterWidth = 3
	cardPadding    = 5
	workingWidth   = 52                 // the least room to write in, with the equals sign
	maxTitleWidth  = 60                 // in narrow characters, which may take two lines
	maxTitleBytes  = 16 * maxTitleWidth // as some characters have no width, and every page repeats the title
)

// Write writes the sheets and their answer key, as one HTML document. Call [Options.CheckTitle] first.
func (s Set) Write(w io.Writer, o Options) error {
	switch target := s.Exercises[0].Target; {
	case o.Title != "":
	case slices.ContainsFunc(s.Exercises, func(e Exercise) bool { return e.Target != target }):
		o.Title = sheetMakeTarget.In(o.Lang)
	default:
		o.Title = sheetMake.In(o.Lang, target)
	}
	b := booklet{Lang: o.Lang, Title: o.heading(s.Method)}
	// If any puzzle has no solution, every page warns of it: a warning on some pages only would be a hint.
	hasUnsolvable := slices.ContainsFunc(s.Exercises, func(e Exercise) bool { return e.Solution == "" })
	for i := range s.Sheets {
		sheet := s.sheet(i, o.Lang)
		pages, err := sheet.cut(o.Lang, hasUnsolvable)
		switch {
		case err != nil:
			return err
		case o.KeyOnly:
			pages = nil
		case o.BothSides && len(pages)%2 == 1:
			pages = append(pages, sheetSide{})
		}
		b.Sheets, b.Pages = append(b.Sheets, sheet), append(b.Pages, pages...)
	}
	for _, e := range s.Exercises {
		b.KeyColumnWidth = max(b.KeyColumnWidth, 10+uniseg.StringWidth(e.Answer(o.Lang))*7/4)
	}
	return template.Must(template.New("").Parse(worksheetHTML)).Execute(w, b)
}

func (s Set) sheet(i int, lang make24.Language) (numbered sheet) {
	if len(s.Sheets) > 1 {
		numbered.Name = sheetNumber.In(lang, i+1)
	}
	for place, e := range s.Sheets[i] {
		numbered.Exercises = append(numbered.Exercises, numberedExercise{s.Exercises[e], place + 1})
	}
	return numbered
}

// cut spreads the exercises evenly over as few pages as will hold them. A page has one set of rules.
func (s sheet) cut(lang make24.Language, hasUnsolvable bool) (pages []sheetSide, err error) {
	for rest := s.Exercises; len(rest) > 0; {
		rules := rest[0].Rules
		count, lines := 0, 1
		for count < len(rest) && rest[count].Rules == rules {
			lines = max(lines, rest[count].lines())
			count++
		}
		if lines > linesOnPage {
			return nil, fmt.Errorf("%w: a hand's numbers are too long to fit on a page", make24.ErrLimit)
		}
		text := schoolSigns.Replace(rules.Describe(lang))
		if hasUnsolvable {
			text += " " + sheetSomeUnsolvable.In(lang)
		}
		pageCount := ceilDiv(count, linesOnPage/lines)
		for exercises := range slices.Chunk(rest[:count], ceilDiv(count, pageCount)) {
			pages = append(pages, sheetSide{Rules: text, Exercises: exercises, LinesEach: lines})
		}
		rest = rest[count:]
	}
	for i := range pages {
		pages[i].Place = strings.TrimSpace(s.Name + "   " + sheetPage.In(lang, i+1, len(pages)))
	}
	return pages, nil
}

// schoolSigns rewrites the rules with the signs of the key. A fraction keeps its slash.
var schoolSigns = strings.NewReplacer(" -", " −", "*", "×", " /", " ÷")

func ceilDiv(a, b int) int { return (a + b - 1) / b }

// lines returns how many lines e takes at most, as the browser wraps its cards.
func (e Exercise) lines() int {
	widths := make([]int, 0, len(e.Cards)+1)
	for _, card := range e.Cards {
		widths = append(widths, max(uniseg.StringWidth(card), 2)*characterWidth+cardPadding)
	}
	widths = append(widths, uniseg.StringWidth(e.Target)*characterWidth+workingWidth)
	lines, used := 1, 0
	for _, width := range widths {
		if used > 0 && used+width > lineWidth {
			lines++
			used = 0
		}
		lines += (width - 1) / lineWidth
		used += width
	}
	return lines
}

// Say returns the words of that name, for the template.
func (b booklet) Say(name string) string {
	phrases := map[string]phrase.Phrase{"name": sheetName, "date": sheetDate, "blank": sheetBlank, "key": sheetKey, "other-solutions": sheetOtherSolutions}
	return phrases[name].In(b.Lang)
}

// The words on a worksheet.
var (
	sheetMake           = phrase.New("Make %s", "算 %s 点")
	sheetMakeTarget     = phrase.New("Make the target", "巧算目标数")
	sheetByMethod       = phrase.New("%s (method: %s)", "%s（方法：%s）")
	sheetName           = phrase.New("Name", "姓名")
	sheetDate           = phrase.New("Date", "日期")
	sheetNumber         = phrase.New("Sheet %d", "第 %d 份")
	sheetPage           = phrase.New("Page %d of %d", "第 %d 页，共 %d 页")
	sheetSomeUnsolvable = phrase.New("Some puzzles may have no solution.", "有些题可能无解。")
	sheetBlank          = phrase.New("This page is blank, so that on both sides of the paper each sheet and the key start afresh.",
		"此页留空，以便双面打印时每份练习和答案都另起一张纸。")
	sheetKey            = phrase.New("Answer key", "参考答案")
	sheetOtherSolutions = phrase.New("A puzzle may have other solutions too.", "解法可能不止一种。")
)
