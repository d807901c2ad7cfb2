package rows

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
)

// transcript describes all that Scan finds, a line each: "2: id [3 3 8 8] = 24 : answer".
func transcript(r io.Reader, o Options) (lines []string) {
	o.Note = func(note string) { lines = append(lines, note) }
	err := Scan(r, o, func(record Record) {
		row, err := record.Decode()
		line := fmt.Sprintf("%d: %s%v", record.Line, row.ID, row.Numbers)
		if row.Target != nil {
			line += " = " + row.Target.String()
		}
		if row.Answer != "" {
			line += " : " + row.Answer
		}
		if err != nil {
			line = fmt.Sprintf("%d: %s%v", record.Line, row.ID, err)
		}
		lines = append(lines, line)
	})
	if err != nil {
		lines = append(lines, "fatal: "+err.Error())
	}
	return lines
}

func utf16(text string) string {
	encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

var answers = Options{NeedAnswers: true}

// Each wanted line is the start of one in the transcript; they are split by " | ".
var files = []struct {
	name    string
	options Options
	text    string
	want    string
}{
	{"plain", Options{}, "3 3 8 8\n\n a  j\tQ K\n-1 2.5 1/3 = 10\n4 6 -> 2", "1: [3 3 8 8] | 3: [1 11 12 13] | 4: [-1 5/2 1/3] = 10 | 5: [4 6] = 2"},
	{"line ends", Options{}, "\ufeff1 2\r\n3 4\r5 6\n", "1: [1 2] | 2: [3 4] | 3: [5 6]"},
	{"UTF-16", Options{}, utf16("numbers\ttarget\r\n1 2\t3\r\n"), "2: [1 2] = 3"},
	{"typed lists", Options{}, "[3, 3, 8, 8]\n１，２，３\n4;5;;\n('6', '7')\n8 9,", "1: [3 3 8 8] | 2: [1 2 3] | 3: [4 5] | 4: [6 7] | 5: [8 9]"},
	{"plain answers", answers, "4 6: 4 * 6 = 24\n1 1 = 3: none", "1: [4 6] : 4 * 6 = 24 | 2: [1 1] = 3 : none"},
	{"count", Options{}, "2\n1 2\n3 4\n", "2: [1 2] | 3: [3 4]"},
	{"wrong count", Options{}, "3\n1 2\n", "2: [1 2] | fatal: line 1 gives the count of hands as 3, but 1 follow"},
	{"hands of one are no count", Options{}, "24\n7\n", "1: [24] | 2: [7]"},
	{"one hand of one", Options{}, "24\n", "1: [24]"},
	{"a bad first row is no title", Options{}, "3 3 8 eight\n1 2\n", `1: invalid input: "eight" | 2: [1 2]`},
	{"nor are strange cards", Options{}, "Z 4 4 Z\n3♠ 8♦\n1 2\n", "1: invalid | 2: invalid | 3: [1 2]"},
	{"nor dashes", Options{}, "2026-01-31\n3-3-8-8\n1 2\n", "line 1: skipped | 2: invalid | 3: [1 2]"},
	{"nor a bad row after a count", Options{}, "2\nthree 3 8 8\n1 2\n", "2: invalid | 3: [1 2]"},
	{"numbered list", Options{}, "1. 3 8\n2) [4, 6]\n3. 8.\n", "1: [3 8] | 2: [4 6] | 3: [3 8]"},
	{"title", Options{}, "Week 3\n```\n1 2\n```\n", `line 1: skipped "Week 3" | 3: [1 2]`},
	{"nothing but words", Options{}, "hello\n", `1: invalid input: "hello"`},
	{"empty", Options{}, " \n", "fatal: the input has no puzzles"},
	{"hand beside a cell", Options{}, "3 3 8 8,24\n2,5;3;4\n3,,8\n,3,8", `1: "3 3 8 8,24" is ambiguous | 2: "2,5;3;4" is ambiguous | 3: a cell | 4: a cell`},

	{"CSV", answers, "ID, Puzzle ,TARGET,answer\nx,\"4,6\",24.0,\"4\n*6\"\n,,,\ny, 1 2 ,3,\n", "2: \"x\"[4 6] = 24 : 4\n*6 | 5: \"y\"[1 2] = 3"},
	{"title and semicolons", Options{}, "sep=;\nPuzzles;\n2026;\nnums;target\n1 2;3\n", "line 1: skipped | line 2: skipped | line 3: skipped | 5: [1 2] = 3"},
	{"one column", Options{}, "Numbers\n3,3,8,8\n\"1,2\"\n", "2: [3 3 8 8] | 3: [1 2]"},
	{"a card to a column", Options{}, "Puzzle,Card 1,Card 2,Card 3\n7,1,2,3\n8,4,5,\n9,,5,6", "2: [1 2 3] | 3: [4 5] | 4: a cell"},
	{"a title that is mostly numbers", Options{}, "Week 3, 2024\nnumbers,Target Number\n1 2,3", "line 1: skipped | 3: [1 2] = 3"},
	{"merged header", Options{}, "Numbers,,,Target\n1,2,3,6\n4 5,note,,9", "2: [1 2 3] = 6 | 3: [4 5] = 9"},
	{"a label or count beside the cards", Options{}, "cards,a,b,c\n3,1,2,3\nset two,4,5,6", "2: [1 2 3] | 3: [4 5 6]"},
	{"a hand beside lettered columns", Options{}, "puzzle,A,B\n4 6,4*6,4+6", "2: [4 6]"},
	{"lettered columns", Options{}, "a,b,c,d,target\n1,2,3,4,10\n", "2: [1 2 3 4] = 10"},
	{"named columns", Options{NumbersFields: []string{"L", "R"}, TargetField: "goal"}, "l,r,goal\n1,2,3\n", "2: [1 2] = 3"},
	{"unknown columns", Options{}, "l,r,goal\n1,2,3\n", "fatal: line 1 looks like a header"},
	{"missing column", Options{NumbersFields: []string{"hand"}}, "1 2\n", `fatal: no header near line 1 has the columns ["hand"]`},
	{"no answers", answers, "numbers,reply\n1 2,3\n", `fatal: line 1: the header has no column "answer"`},
	{"column twice", Options{}, "numbers,target,Target\n", `fatal: line 1: the header has two columns named "target"`},
	{"bad cells", Options{}, "id,numbers,target\na,3,3,8,8\nb,1 2,\nc,1 2,n/a\nd,1\"2,3\ne,1 2,3",
		`2: "a"the row has 5 cells | 3: "b"the target is empty | 4: "c"target: invalid | 5: bare " | 6: "e"[1 2] = 3`},
	{"default target", Options{BlankTargets: true}, "numbers,target\n1 2,\n", "2: [1 2]"},
	{"thousands", Options{}, "numbers;target\n1 2;1.200\n", "2: 1.200 is ambiguous"},
	{"open quote", Options{}, "numbers,target\n\"1 2,3\n4 5,6\n", `2: extraneous or missing " in quoted-field; a quote that opens here takes in lines 2 to 3`},
	{"forced lines", Options{Format: "lines"}, "1,2\n", "1: [1 2]"},
	{"unknown format", Options{Format: "xml"}, "1 2\n", "fatal: the format is one of"},

	{"JSON Lines", Options{}, `{"id":7,"Nums":[1,"A","1/2"],"target":"3"}` + "\n{oops\n\n" + `{"cards":"1 2","target":24.0}` + "\n[4,5]\n6",
		"1: 7[1 1 1/2] = 3 | 2: the row is not JSON | 4: [1 2] = 24 | 5: [4 5] | 6: a row must be"},
	{"huge numbers stay exact", Options{}, `{"numbers":[9007199254740993,0.1]}`, "1: [9007199254740993 1/10]"},
	{"bad fields", Options{}, `{"id":"a","hand":[1]}` + "\n" + `{"numbers":[1,null]}` + "\n" + `{"numbers":[[1,2]]}`,
		`1: "a"the row has no field "numbers", only ["id" "hand"] | 2: invalid | 3: invalid`},
	{"dotted paths", Options{NumbersFields: []string{"truth.numbers"}, TargetField: "truth.target", AnswerField: "chat.-1.text", NeedAnswers: true},
		`{"truth":"{\"numbers\":[1,2],\"target\":3}","chat":[{"text":"?"},{"text":"1+2"}]}`, "1: [1 2] = 3 : 1+2"},
	{"a target beside nested numbers", Options{NumbersFields: []string{"meta.numbers"}}, `{"meta":{"numbers":[1,2],"target":3}}`, "1: [1 2] = 3"},
	{"steps as a list", answers, `{"numbers":[1,2],"answer":["1+2=3","x"]}`, "1: [1 2] : 1+2=3\nx"},
	{"our own rows", answers, `{"numbers":[4,6],"solved":true,"solution":"6 * 4"}` + "\n" + `{"numbers":[1],"solved":false}`,
		"1: [4 6] : 6 * 4 | 2: [1] : no solution"},
	{"a key is not an answer", answers, `{"numbers":[4,6],"solved":true,"solution":"6 * 4","reply":"4+6"}`, `1: the row has no field "answer"`},
	{"array", Options{}, "\n[\n {\n  \"numbers\": [1, 2]\n },\n [3, 4], \"5 6\"\n]\n", "3: [1 2] | 6: [3 4] | 6: [5 6]"},
	{"array under a title", Options{}, "// hands\r\n[\r\n[1,2]]", "line 1: skipped | 3: [1 2]"},
	{"pretty objects", Options{}, "{\n \"numbers\": [1, 2]\n}\n{\n \"numbers\": [3, 4]\n}\n", "1: [1 2] | 4: [3 4]"},
	{"array cut short", Options{}, "[[1,2],\n[3,", "1: [1 2] | fatal: the JSON cannot be read past line 1: unexpected EOF"},
	{"after the array", Options{}, "[[1,2]]\n[[3,4]]", "1: [1 2] | fatal: line 2: something follows"},
}

func checkTranscript(t *testing.T, got []string, wanted string) {
	t.Helper()
	want := strings.Split(wanted, " | ")
	for i := range min(len(got), len(want)) {
		if isRow := strings.Contains(got[i], ": [") && !strings.HasPrefix(got[i], "fatal"); !isRow && strings.HasPrefix(got[i], want[i]) {
			got[i] = want[i]
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestScan(t *testing.T) {
	for _, c := range files {
		t.Run(c.name, func(t *testing.T) { checkTranscript(t, transcript(strings.NewReader(c.text), c.options), c.want) })
	}
}

func TestRowsPastTheLimit(t *testing.T) {
	long, lines := strings.Repeat("7", maxRowBytes+1), strings.Repeat(strings.Repeat("7", 1<<20)+"\n", 4)
	for text, want := range map[string]string{
		long + "\n1 2\n":                          "1: limit exceeded | 2: [1 2]",
		"{}\n" + long + "\n[1,2]":                 "1: the row has no field | 2: limit exceeded | 3: [1 2]",
		"numbers,id\n" + long + "\n1 2,":          "2: limit exceeded | 3: [1 2]",
		"numbers,id\n\"" + lines + "1 2,":         "2: limit exceeded | 6: [1 2]",
		`[[1,2],"` + long + long[:9000] + `"]`:    "1: [1 2] | fatal: the JSON cannot be read past line 1: limit exceeded",
		strings.Repeat("1 ", maxWords+1) + "\n24": "1: limit exceeded | 2: [24]",
	} {
		checkTranscript(t, transcript(strings.NewReader(text), Options{}), want)
	}
}

// A program that writes one row and waits for its reply must get it.
func TestScanDoesNotReadAhead(t *testing.T) {
	for _, text := range []string{"1 2\n", "1 2\r", `{"numbers":[1,2]}` + "\n", "numbers,target\n1 2,3\n", `[{"numbers":[1,2]}`} {
		got := transcript(io.MultiReader(strings.NewReader(text), iotest.ErrReader(io.ErrNoProgress)), Options{})
		if len(got) != 2 || !strings.Contains(got[0], "[1 2]") {
			t.Errorf("%q: got %q; want the row, and then the failure", text, got)
		}
	}
}

// FuzzScan checks that nothing panics, that rows come in order, and that it does not matter how the bytes arrive.
func FuzzScan(f *testing.F) {
	for i, c := range files {
		f.Add(c.text, uint8(i))
	}
	f.Fuzz(func(t *testing.T, text string, choice uint8) {
		o := files[int(choice)%len(files)].options
		whole := transcript(strings.NewReader(text), o)
		if diff := cmp.Diff(whole, transcript(iotest.OneByteReader(strings.NewReader(text)), o)); diff != "" {
			t.Errorf("a byte at a time (-whole +bytes):\n%s", diff)
		}
		last := 1
		Scan(strings.NewReader(text), o, func(r Record) {
			if r.Line < last {
				t.Errorf("line %d comes after line %d", r.Line, last)
			}
			last = r.Line
		})
	})
}
