package rows

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"example.com/make24"
	"example.com/make24/cmd/internal/override"
	"example.com/make24/internal/cardtext"
	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/simplifiedchinese"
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
		if row.Game != "" {
			line += " in " + row.Game
		}
		if rules := row.Rules.Over(make24.Rules{}); rules != (make24.Rules{}) {
			line += " with " + describe(rules)
		}
		if row.Kept != nil {
			line += fmt.Sprintf(" keeping %s", row.Kept)
		}
		if row.Answer != "" {
			line += " : " + row.Answer
		}
		if row.Answers != nil {
			line += fmt.Sprintf(" : %q", row.Answers)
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

// describe returns the JSON of the rules that are not classic, without its quotes.
func describe(r make24.Rules) string {
	text, _ := json.Marshal(override.Unusual(r))
	return strings.ReplaceAll(string(text), `"`, "")
}

func gzipped(text string) string {
	var zipped strings.Builder
	w := gzip.NewWriter(&zipped)
	io.WriteString(w, text)
	w.Close()
	return zipped.String()
}

func utf16(text string) string {
	encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

var (
	answers = Options{NeedAnswers: true, ReplyFields: []string{"line", "numbers", "target", "solved", "solution", "level"}}
	samples = Options{NeedAnswers: true, AnswersField: "ys"}
	digits  = Options{Game: make24.Classic(), Digits: true}
	classic = Options{Game: make24.Classic(), Games: map[string]make24.Game{"24": make24.Classic(), "krypto": make24.Krypto()}, WantTargets: true}
)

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
	{"wrong count", Options{}, "3\n1 2\n", "2: [1 2] | fatal: line 1: this gives the count of hands as 3, but 1 follow"},
	{"hands of one are no count", Options{}, "24\n7\n", "1: [24] | 2: [7]"},
	{"a bad first row is no title", Options{}, "3 3 8 eight\n1 2\n", `1: invalid input: "eight" | 2: [1 2]`},
	{"nor are strange cards", Options{}, "Z 4 4 Z\n3☆ 8☆\n1 2\n", "1: invalid | 2: invalid | 3: [1 2]"},
	{"nor a bad row after a count", Options{}, "2\nthree 3 8 8\n1 2\n", "2: invalid | 3: [1 2]"},
	{"numbered list", Options{}, "1. 3 8\n2) [4, 6]\n3. 8.\n", "1: [3 8] | 2: [4 6] | 3: [3 8]"},
	{"title", classic, "Week 3\n```\n3 3 8 8\n1 2\n```\n", `line 1: skipped the title "Week 3" | 3: [3 3 8 8] | 4: [1 2]`},
	{"nothing but words", Options{}, "hello\n", "fatal: line 1: found no hand"},
	{"empty", Options{}, " \n", "fatal: the input has no puzzles"},
	{"hand beside a cell", Options{}, "3 3 8 8,24\n2,5;3;4\n3,,8\n,3,8", `1: invalid input: "3 3 8 8,24" is ambiguous | 2: invalid input: "2,5;3;4" is ambiguous | 3: invalid input: a cell | 4: invalid input: a cell`},

	{"CSV", answers, "ID, Puzzle ,TARGET,answer\nx,\"4,6\",24.0,\"4\n*6\"\n,,,\ny, 1 2 ,3,\n", "2: \"x\"[4 6] = 24 : 4\n*6 | 5: \"y\"[1 2] = 3"},
	{"title and semicolons", Options{}, "sep=;\nPuzzles;\n2026;\nnums;target\n1 2;3\n", "line 1: skipped | line 2: skipped | line 3: skipped | 5: [1 2] = 3"},
	{"one column", classic, "Numbers\n3,3,8,8\n\"1,2\"\n", "2: [3 3 8 8] | 3: [1 2]"},
	{"one column of larger hands", classic, "Numbers\n3 3 8 8 2", "2: [3 3 8 8 2]"},
	{"one name above more cells", classic, "Numbers\n3,3,8,8,10", `fatal: line 1: "Numbers" may be a title, or a header`},
	{"one name above row labels", classic, "numbers\n1 3 3 8 8\n2 1 2 3 4", `fatal: line 1: "numbers" may be a title, or a header`},
	{"a card to a column", Options{}, "Puzzle,Card 1,Card 2,Card 3\n7,1,2,3\n8,4,5,\n9,,5,6", "2: [1 2 3] | 3: [4 5] | 4: a cell"},
	{"a title that is mostly numbers", Options{}, "Week 3, 2024\nnumbers,Target Number\n1 2,3", "line 1: skipped | 3: [1 2] = 3"},
	{"merged header", Options{}, "Numbers,,,Target\n1,2,3,6\n4 5,,,9\n4 5,6,,9", `2: [1 2 3] = 6 | 3: [4 5] = 9 | 4: "column 2" may hold a card too`},
	{"a label or count beside the cards", Options{}, "cards,a,b,c\n3,1,2,3\nset two,4,5,6", "2: [1 2 3] | 3: [4 5 6]"},
	{"a hand beside lettered columns", Options{}, "puzzle,A,B\n4 6,4*6,4+6", "2: [4 6]"},
	{"lettered columns", Options{}, "a,b,c,d,target\n1,2,3,4,10\n", "2: [1 2 3 4] = 10"},
	{"named columns", Options{NumbersFields: []string{"L", "R"}, TargetField: "goal"}, "l,r,goal\n1,2,3\n", "2: [1 2] = 3"},
	{"unknown columns", Options{}, "l,r,goal\n1,2,3\n", `fatal: line 1: "l,r,goal" may be a title, or a header`},
	{"missing column", Options{NumbersFields: []string{"hand"}}, "1 2\n", `fatal: line 1: no header above this hand has the column "hand"`},
	{"no answers", answers, "numbers,reply\n1 2,3\n", `fatal: line 1: no column or field is named "answer"`},
	{"a column twice", Options{}, "numbers,target,Target\n1 2,3,3\n1 2,3,4", `2: [1 2] = 3 | 3: "target" and "Target" are two`},
	{"and its remedy", Options{TargetField: "Target"}, "numbers,target,Target\n1 2,3,4", "2: [1 2] = 4"},
	{"a card twice", classic, "n1,n2,n2,n3,target\n1,2,3,4,5", `fatal: line 1: "n2" and "n2" are two`},
	{"bad cells", Options{}, "id,numbers,target\nb,1 2,\na,3,3,8,8\nc,1 2,n/a\nd,1\"2,3\ne,1 2,3",
		`2: "b"the target is empty | 3: "a"the row has more cells | 4: "c"target: invalid | 5: the quotes are malformed: bare " | 6: "e"[1 2] = 3`},
	{"default target", Options{BlankTargets: true}, "numbers,target\n1 2,\n", "2: [1 2]"},
	{"thousands", Options{}, "numbers;target\n1 2;1.200\n", "2: 1.200 is ambiguous"},
	{"open quote", Options{}, "numbers,target\n\"1 2,3\n4 5,6\n", `2: the quotes are malformed: extraneous or missing " in quoted-field; the row was taken to end on line 3`},
	{"forced lines", Options{Format: "lines"}, "1,2\n", "1: [1 2]"},
	{"unknown format", Options{Format: "xml"}, "1 2\n", "fatal: the format is one of"},

	{"JSON Lines", Options{}, `{"id":7,"Nums":[1,"A","1/2"],"target":"3"}` + "\n{oops\n\n" + `{"cards":"1 2","target":24.0}` + "\n[4,5]\n6",
		"1: 7[1 1 1/2] = 3 | 2: the row is not JSON | 4: [1 2] = 24 | 5: [4 5] | 6: the hand is the lone number"},
	{"huge numbers stay exact", Options{}, `{"numbers":[9007199254740993,0.1]}`, "1: [9007199254740993 1/10]"},
	{"bad fields", Options{}, `{"id":"a","main":[1]}` + "\n" + `{"numbers":[1,null]}` + "\n" + `{"numbers":[[1,2]]}`,
		`1: "a"no column or field is named "numbers", only ["id" "main"] | 2: invalid | 3: invalid`},
	{"dotted paths", Options{NumbersFields: []string{"truth.numbers"}, TargetField: "truth.target", AnswerField: "chat.-1.text", NeedAnswers: true},
		`{"truth":"{\"numbers\":[1,2],\"target\":3}","chat":[{"text":"?"},{"text":"1+2"}]}`, "1: [1 2] = 3 : 1+2"},
	{"a target beside nested numbers", Options{NumbersFields: []string{"meta.numbers"}}, `{"meta":{"numbers":[1,2],"target":3}}`, "1: [1 2] = 3"},
	{"before a harness's own", Options{NumbersFields: []string{"doc.nums"}}, `{"doc":{"nums":[1,2],"target":3},"target":0}`, "1: [1 2] = 3"},
	{"steps as a list", answers, `{"numbers":[1,2],"answer":["1+2=3","x"]}`, "1: [1 2] : 1+2=3\nx"},
	{"our own rows", answers, `{"numbers":[4,6],"solved":true,"solution":"6 * 4"}` + "\n" + `{"numbers":[1,1],"solved":false}`,
		"1: [4 6] : 6 * 4 | 2: [1 1] : no solution"},
	{"a key is not an answer", answers, `{"numbers":[4,6],"solved":true,"solution":"6 * 4","reply":"4+6"}`, `1: no column or field is named "answer"`},
	{"array", Options{}, "\n[\n {\n  \"numbers\": [1, 2]\n },\n [3, 4], \"5 6\"\n]\n", "3: [1 2] | 6: [3 4] | 6: [5 6]"},
	{"array under a title", Options{}, "// hands\r\n[\r\n[1,2]]", "line 1: skipped | 3: [1 2]"},
	{"pretty objects", Options{}, "{\n \"numbers\": [1, 2]\n}\n{\n \"numbers\": [3, 4]\n}\n", "1: [1 2] | 4: [3 4]"},
	{"array cut short", Options{}, "[[1,2],\n[3,", "1: [1 2] | fatal: line 2: the JSON cannot be read: unexpected EOF"},
	{"after the array", Options{}, "[[1,2]]\n[[3,4]]", "1: [1 2] | fatal: line 2: something follows"},

	{"each character is one card", classic, "3388\n0358\n\"a55t\",\n３３８８ = 10\n[3388]\n1/25\n358\n33810",
		"1: [3 3 8 8] | 2: [0 3 5 8] | 3: [1 5 5 10] | 4: [3 3 8 8] = 10 | 5: [3388] | 6: [1/25] | 7: the hand is the lone number 358 | 8: the hand is the lone"},
	{"tickets below their count", classic, "2\n3388\nKKQQ", "2: [3 3 8 8] | 3: [13 13 12 12]"},
	{"a count of four digits", classic, "1820\n1 1 1 1", "2: [1 1 1 1] | fatal: line 1: this gives the count"},
	{"tickets in a column", classic, "numbers,,target\n3388,,24", "2: [3 3 8 8] = 24"},
	{"tickets in JSON", classic, `["3388", {"numbers": "12345", "game": "Krypto"}, {"numbers": 3388}]`, "1: [3 3 8 8] | 1: [1 2 3 4 5] in krypto | 1: [3 3 8 8]"},
	{"lists of strings", classic, `["A","5","5","5"]` + "\n" + `["1", "2"]`, "1: [1 5 5 5] | 2: [1 2]"},
	{"a hand and more", Options{}, "0,\"3,3,8,8\"\n[3, 3, 8, 8] 24\n3 3 8 8\t24\n(-3) (1/2) 4\n\"[1, 2]\"", `1: invalid input: "0, | 2: invalid input: "[3, | 3: invalid input: "3 3 | 4: [-3 1/2 4] | 5: [1 2]`},

	{"an index", classic, ",numbers\n0,\"[3, 8]\"", `2: "0"[3 8]`},
	{"an index, and one other column", classic, "Unnamed: 0,hand\n0,3 8", `2: "0"[3 8]`},
	{"an index, and columns by their places", classic, ",0,1\n0,3,8", `2: "0"[3 8]`},
	{"an index, and a series", classic, ",0\n0,\"[3, 8]\"", `2: "0"[3 8]`},
	{"columns by their places, and a target", classic, "0,1,2,3,target\n3,3,8,8,24", `fatal: line 1: "0,1,2,3,target" may be a hand, or a header`},
	{"unknown names, with empty cells below", classic, "Week 3\nw,x,y,z,t,notes\n\n3,3,8,8,24", `fatal: line 2: "w,x,y,z,t,notes" may be a title, or a header`},
	{"unknown names that might be cards", classic, "i,j,k,l,t\n3,3,8,8,24", `fatal: line 1: "i,j,k,l,t" may be a title, or a header`},
	{"an index among spaces", classic, "   a  b  c  d\n0  3  3  8  8", `2: "0"[3 3 8 8]`},
	{"an index and unknown names among spaces", classic, "   w  x  y  z\n0  3  3  8  8", `fatal: line 1: "   w  x  y  z" may be a title, or a header`},
	{"an index among spaces, as R writes it", classic, `"a" "b" "c" "d"` + "\n" + `"1" 3 3 8 8`, `2: "1"[3 3 8 8]`},
	{"an indented title", classic, "    My three puzzles\n3 3 8 8", "line 1: skipped | 2: [3 3 8 8]"},
	{"names after a #", classic, "# n1,n2,target\n3,8,24", "2: [3 8] = 24"},
	{"names among spaces", classic, "# n1 n2  target \n 3  8 24", "2: [3 8] = 24"},
	{"unknown names among spaces", classic, "w x y z t\n3 3 8 8 24", `fatal: line 1: "w x y z t" may be a title, or a header`},
	{"known names above more cells", classic, "numbers target\n3 3 8 8 24", `fatal: line 1: "numbers target" may be a title, or a header`},
	{"a sentence is a title", classic, "Solve these four hands:\n3 3 8 8", "line 1: skipped | 2: [3 3 8 8]"},
	{"a word for each card of the game", classic, "Puzzles for this week\n3 3 8 8\n4 6 = 10", "line 1: skipped | 2: [3 3 8 8] | 3: [4 6] = 10"},
	{"one of which is the target", classic, "a b c goal\n3 3 8 14", "2: [3 3 8] = 14"},
	{"plain words that end in the target", classic, "north south east west target\n3 3 8 8 24", `fatal: line 1: "north south east west target" may be a title, or a header`},
	{"the remedy for a title", Options{Format: "lines"}, "Puzzles for the third week\n3 3 8 8 2", "line 1: skipped | 2: [3 3 8 8 2]"},
	{"names among spaces, and cells among commas", classic, "# n1 n2 target\n3,8,24", "2: [3 8] = 24"},
	{"wide spaces", classic, "数字\u3000目标\n3388\u300010", "2: [3 3 8 8] = 10"},
	{"a merged header that pandas has read", classic, "numbers,Unnamed: 1,target\n3,8,24", "2: [3 8] = 24"},
	{"a target is never the hand", classic, ",target\n3 8,24", `fatal: line 1: ",target" may be a title, or a header`},
	{"a header that may be a hand", classic, "0,1,2,3\n3,3,8,8", `fatal: line 1: "0,1,2,3" may be a hand, or a header`},
	{"and its remedy", Options{NumbersFields: []string{"0", "1", "2"}}, "0,1,2\n3,3,8", "2: [3 3 8]"},
	{"a hand on the line of a fence", classic, "```text\n1 2\n```3 8```\n```", "2: [1 2] | 3: invalid"},
	{"a padded title", classic, "Week 3,,,\n3,3,8,8", "line 1: skipped | 2: [3 3 8 8]"},
	{"a title like a header", classic, "Puzzles, week 3\nnumbers,target\n3 8,24", "line 1: skipped | 3: [3 8] = 24"},
	{"Markdown", classic, "| Cards | Goal |\n|---|--:|\n| 3, 8 | 24 |", "3: [3 8] = 24"},
	{"Chinese names", answers, "序号,牌,,目标,答案\n1,3,8,24,3*8", "2: [3 8] = 24 : 3*8"},
	{"a stray card after the others", classic, "n1,n2,n3,last\n3,3,8,8", `fatal: line 2: "last" may hold a card too`},
	{"a stray card between them", classic, "n1,n2,m,n4,n5\n1,2,3,4,5", `fatal: line 2: "m" may hold a card too`},
	{"a stray card before them", classic, "top card,n2,n3,n4,n5\n1,2,3,4,5", `fatal: line 1: "top card,n2,n3,n4,n5" may be a title, or a header`},
	{"numbers beside a full hand", classic, "rank,a,b,c,d,output\n1,3,3,8,8,10",
		`fatal: line 2: the row has no target, but a number in "output" may`},
	{"a decimal comma", classic, "numbers;target\n3 8;24,0", `2: target: invalid input: "24,0" is not a number; write a decimal comma as a point`},
	{"bare quotes among tabs", answers, "answer\tnumbers\nsay \"3*8\"\t3 8\n\"So\" 3*8\t3 8\n\"a\nb\"\t3 8", "2: [3 8] : say \"3*8\" | 3: [3 8] : \"So\" 3*8 | 4: [3 8] : a\nb"},
	{"a bare quote that is never closed", answers, "numbers\tanswer\n3 8\t\"So 3*8\n4 6\t4*6\n2 12\tsay \"2*12\"\n1 24\t\"1*24",
		`2: [3 8] : "So 3*8 | 3: [4 6] : 4*6 | 4: [2 12] : say "2*12" | 5: [1 24] : "1*24`},
	{"thousands without a header", Options{}, "1.200;2\n1.200 2", "1: 1.200 is ambiguous | 2: [6/5 2]"},

	{"row names from R", classic, "\"V1\" \"V2\" \"V3\"\n\"7\" 3 3 8\n\"9\" 4 6 1", `2: "7"[3 3 8] | 3: "9"[4 6 1]`},
	{"with tabs and a target", classic, "\"a\"\t\"b\"\t\"target\"\n\"1\"\t3\t8\t24", `2: "1"[3 8] = 24`},
	{"with a hand in a cell", classic, "\"numbers\" \"target\"\n\"1\" \"3 8\" 24", `2: "1"[3 8] = 24`},
	{"without quotes", classic, "a b target\n1 3 8 24\n2 4 6 10", "fatal: line 2: the row has more cells"},
	{"with an empty last cell", classic, "\"a\",\"b\",\"note\"\n\"1\",3,8,", "fatal: line 2: the row has more cells"},
	{"a separator after each row", classic, "a,b,c,d\n3,3,8,8,\n1,2,3,4,", "2: [3 3 8 8] | 3: [1 2 3 4]"},
	{"even after a first 1", classic, "a;b;c;target\n1;3;8;24;\n1;4;6;24;", "2: [1 3 8] = 24 | 3: [1 4 6] = 24"},
	{"or a space", classic, "a b c\n1 3 8 \n1 4 6 ", "2: [1 3 8] | 3: [1 4 6]"},
	{"unless the rows count up", classic, "a,b,c,target\n1,3,8,1,\n2,4,6,1,", "fatal: line 2: the row has more cells"},
	{"or the last column may well be empty", classic, "a,b,c,note\n7,3,8,1,\n9,4,6,1,", "fatal: line 2: the row has more cells"},
	{"R's labels before cards in quotes", classic, `"Var1" "Var2"` + "\n" + `"1" "A" "5"`, `2: "1"[1 5]`},
	{"R's labels without a header", classic, `"1" 3 3 8 8` + "\n" + `"2" "4 6"` + "\n" + `"3","8"`, "1: [3 3 8 8] | 2: [4 6] | 3: [3 8]"},
	{"R's labels beside one column", classic, `"numbers"` + "\n" + `"1" "3 3 8 8"`, "2: [3 3 8 8]"},
	{"a vector from R", classic, `"","x"` + "\n" + `"1","3 8"`, `2: "1"[3 8]`},
	{"a row of totals", classic, "name,a,b,c\nAnn,3,8,1\nTotal:,3,8,1\n合计,3,8,1", `2: [3 8 1] | 3: "Total:" sums up | 4: "合计" sums up`},
	{"a separator at the end, where a label would leave no hand", classic, "a,b\n1,8,", "2: [1 8]"},
	{"a label without quotes, where nothing else is a hand", classic, "numbers target solved\n1 3388 24 1\n2 1234 24 1", `2: "1"[3 3 8 8] = 24 | 3: "2"[1 2 3 4] = 24`},
	{"lettered columns out of order", classic, "target,c,b,a\n6,3,2,1", "2: [1 2 3] = 6"},
	{"a first 1 may be a card or a label", classic, "a,b\n1,8,24\n4,6,24", "fatal: line 2: the row has more cells"},
	{"and so may a number in quotes, if all are", classic, "\"a\",\"b\"\n\"3\",\"8\",\"24\"", "fatal: line 2: the row has more cells"},
	{"a target or a label first", classic, "4 6\n24: 5 5 5\n1000：25, 40\n2: 3388\n24: 4 6: 4*6", "1: [4 6] | 2: the number before | 3: the number before | 4: the number before | 5: the number before"},
	{"an answer that is not wanted", classic, "4 6: 4 + 6 = 10\n4 6: 10\n4 6: make 10\n4 6 = 10: 10", `1: [4 6] : 4 + 6 = 10 | 2: "10" after the colon | 3: "make 10" after the colon | 4: [4 6] = 10 : 10`},
	{"a ticket and a poor answer", Options{Game: make24.Classic(), NeedAnswers: true}, "3388: 3 8", "1: [3 3 8 8] : 3 8"},
	{"digits in lines", digits, "3\n31425\n012345 = 100\n10 12", "2: [3 1 4 2 5] | 3: [0 1 2 3 4 5] = 100 | 4: [10 12]"},
	{"digits in a column", digits, "numbers,target\n31425,36", "2: [3 1 4 2 5] = 36"},
	{"digits in JSON", digits, `["31425", {"numbers": 314}, {"numbers": [314, 2]}, {"numbers": 2.5}]`, "1: [3 1 4 2 5] | 1: [3 1 4] | 1: [314 2] | 1: the hand is the lone number"},
	{"an array in a fence", classic, "Here:\n```json\n[\n[1, 2]\n]\n```\n", "line 1: skipped | 4: [1 2]"},
	{"a wrapper in a fence", Options{Format: "json"}, "```\n{\n\"puzzles\": [[1, 2]]\n}\n```", "3: [1 2]"},
	{"more after the fence", classic, "```\n[[1, 2]]\n```\n\n3 4", "2: [1 2] | fatal: line 5: something follows"},
	{"a fault within a wrapper", classic, "{\n\"puzzles\": [\n[1, 2],\n[3, 4]\n[5, 6]\n]}", "fatal: line 5: the JSON cannot be read"},
	{"a fault within a row", classic, "[\n[1, 2],\n{\n\"nums\": [1,\nx]}]", "2: [1 2] | fatal: line 5: the JSON cannot be read"},
	{"a lost comma between rows", classic, "[\n[1, 2]\n[3,\nx]]", "2: [1 2] | fatal: line 3: the JSON cannot be read"},
	{"a field for each card", classic, `{"b":2,"A":1,"c":"K","target":3}` + "\n" + `{"n1":3,"n0":2,"n2":null}` + "\n" + `{"third":3,"first":1,"second":2}`,
		"1: [1 2 13] = 3 | 2: [2 3] | 3: [1 2 3]"},
	{"and a stray one", classic, `{"a":1,"b":2,"d":4,"target":3}`, `fatal: line 1: "d" may hold a card too`},
	{"and rows beside them", classic, `{"a":1,"b":2,"rows":[{"numbers":[3,8]}]}`, `fatal: line 1: "rows" may hold a card too`},
	{"and a lost one", classic, `{"a":1,"b":null,"c":4}`, "1: a cell among the numbers is empty"},
	{"and a wrapper", classic, `{"rows":[{"a":1,"b":2}]}`, "1: [1 2]"},
	{"a list of replies", samples, `{"nums":[1,2,3],"ys":["1+2",null,["1+2=3","3+3=6"]]}` + "\n" + `{"nums":[1,2],"ys":"[\"x\"]"}`,
		`1: [1 2 3] : ["1+2" "" "1+2=3\n3+3=6"] | 2: [1 2] : ["x"]`},
	{"bad lists of replies", samples, `{"nums":[1,2],"ys":[]}` + "\n" + `{"nums":[1,2],"ys":"1+2"}` + "\n" + `{"nums":[1,2],"ys":["",{}]}` + "\n" + `{"nums":[1,2]}` + "\n[1,2]",
		`1: "ys" has no replies | 2: "ys" is not a JSON array | 3: sample 1 of "ys" | 4: no column or field is named "ys" | 5: no column or field is named "ys"`},
	{"replies in a cell", samples, "nums,ys\n1 2,\"[\"\"1*2\"\", \"\"1+2\"\"]\"", `2: [1 2] : ["1*2" "1+2"]`},
	{"U+FFFD in UTF-8", Options{}, "id,numbers\n\ufffd,1 2\n\xff,3 4", "2: \"\ufffd\"[1 2] | 3: the text is not UTF-8"},
	{"Arrow", Options{}, "ARROW1\x00\x00", "fatal: this is an Arrow"},
	{"an Arrow stream", Options{}, "\xff\xff\xff\xff\x78\x00", "fatal: this is an Arrow"},

	{"a label of four digits, or the hand", classic, "puzzle,V1,V2,V3,V4\n1231,3,3,8,8", `fatal: line 2: the hand may be in "puzzle", or in "V1", "V2", "V3", "V4"`},
	{"the same in JSON", classic, `{"puzzle":2460,"n1":3,"n2":3,"n3":8,"n4":8}`, "fatal: line 1: the hand may be in"},
	{"two series", classic, "v1,v2,v3,v4,a,b,target\n3,3,8,8,3,8,24", "fatal: line 2: the hand may be in"},
	{"two candidates that agree", classic, "puzzle,n1,n2,n3,n4\n3388,8,8,3,3", "2: [3 3 8 8]"},
	{"a hand, and prose", classic, `{"puzzle":"Make 24 of 3, 3, 8 and 8","nums":[3,3,8,8],"goal":"use each once","target":24}`, "1: [3 3 8 8] = 24"},
	{"a hand beside gaps that a data set has filled", classic, `{"numbers":null,"nums":[4,6],"target":null,"goal":10,"rules":{"join":null}}`, "1: [4 6] = 10"},
	{"a label under the hand's name", classic, "puzzle,cartes,target\n7,3 3 8 8,24", "fatal: line 2: the hand is the lone number 7"},
	{"a card under a longer name", classic, "Card 1,Card 2,Card 3,Card 4,Bonus card,Target\n1,2,3,4,5,6", `fatal: line 2: "Bonus card" may hold a card too`},
	{"other numbers beside a full hand", classic, "n1,n2,n3,n4,n5,rating,target\n1,2,3,4,5,6,7", "2: [1 2 3 4 5] = 7"},
	{"a shorter hand from R", classic, "a,b,c,d\n4,6,NA,NA", "2: [4 6]"},
	{"a key twice", classic, `{"numbers":[1,2],"target":10,"target":24}`, `fatal: line 1: "target" and "target" are two`},
	{"where each line must get a reply", Options{Format: "jsonl"}, `{"nums":[1,2],"join":"maybe"}` + "\n[3,4]", `1: "join" is the name of a rule | 2: [3 4]`},
	{"a nested key twice", Options{NumbersFields: []string{"p.nums"}}, `{"p":{"nums":[1,2]},"p":{"nums":[3,4]}}`, "fatal: line 1: the hand may be in"},
	{"a rule twice", classic, `{"numbers":[1,2],"rules":{"join":true,"join":false}}`, `fatal: line 1: "rules" is the name of a rule`},
	{"R's labels, and an empty last column", classic, "V1\tV2\ttarget\tnote\n1\t3\t8\t24\t", "fatal: line 2: the row has more cells"},
	{"or an empty column of targets", classic, "a,b,target\n1,3,8,", "fatal: line 2: the row has more cells"},
	{"two indexes from pandas", classic, "Unnamed: 0.1,Unnamed: 0,numbers\n0,0,3 8", `2: "0"[3 8]`},
	{"two titles, of which one names the hand", classic, "Puzzles, week 3\nSpring,\nnumbers,target\n3 8,10", "line 1: skipped | line 2: skipped | 4: [3 8] = 10"},
	{"a header above a heading", classic, "a,b,c,target\nEasy\n3,3,8,14", `fatal: line 1: "a,b,c,target" may be a title, or a header`},
	{"an empty last column among spaces", classic, "V1 V2 target note\n1 3 8 24 ", "fatal: line 2: the row has more cells"},
	{"and an empty column within", classic, "V1 V2 note target\n1 3 8  24", "fatal: line 2: the row has more cells"},
	{"fewer names than a hand has cards", classic, "hand result\n3 8 1 24", `fatal: line 1: "hand result" may be a title, or a header`},
	{"an unknown name for each card but one", classic, "p,q,r,cible\n3,8,1,24", `fatal: line 1: "p,q,r,cible" may be a title, or a header`},
	{"a title above larger hands", classic, "Five cards each\n3 3 8 8 7", `fatal: line 1: "Five cards each" may be a title, or a header`},
	{"unless they have their targets", classic, "Five cards each\n3 3 8 8 7 = 24", "line 1: skipped | 2: [3 3 8 8 7] = 24"},
	{"brackets and require", classic, "numbers,brackets,require\n1 2,1.0,\n1 2,,/\n1 2,some,", `2: [1 2] with {brackets:1} | 3: [1 2] with {require:/} | 4: "brackets" is the name of a rule`},
	{"a game that is not known", classic, `{"nums":[1,2],"game":"chess"}`, `fatal: line 1: "game" is the name of a rule`},
	{"rules for all the rows", classic, `{"game":"krypto","rules":{"join":true},"rows":[[1,2],"12345"]}`, "1: [1 2] in krypto with {join:true} | 1: [1 2 3 4 5] in krypto with {join:true}"},
	{"a number for all the rows", classic, `{"tgt":10,"rows":[{"nums":[1,2],"target":3},[4,6]]}`, `1: [1 2] = 3 | 1: the row has no target, but a number in "tgt"`},
	{"a number in a later row", classic, "numbers,cible\n1 2,\n3 4,10", `2: [1 2] | 3: the row has no target, but a number in "cible"`},
	{"an answer that a flag names is no target", Options{NeedAnswers: true, AnswerField: "target"}, `{"nums":[4,6],"target":"4*6"}`, "1: [4 6] : 4*6"},

	{"gzip", Options{}, gzipped("\ufeff1 2\n"), "1: [1 2]"},
	{"gzip cut short", Options{}, gzipped("1 2\n3 45\n")[:18], "1: [1 2] | fatal: unexpected EOF"},
	{"xlsx", Options{}, "PK\x03\x04\x14", "fatal: this is an Excel workbook"},
	{"Parquet", Options{}, "PAR1\x15\x04", "fatal: this is a Parquet file"},
	{"zstd", Options{}, "\x28\xb5\x2f\xfd\x04", "fatal: this is a zstd file"},
	{"not UTF-8", Options{}, "id,numbers\n\xd5\xc5,1 2\n\ufffd,3 4", "2: the text is not UTF-8; name its encoding, as with --encoding | 3: \"\ufffd\"[3 4]"},
	{"JSON that is not UTF-8", Options{}, "[{\"id\":\"\xd5\xc5\",\"numbers\":[1,2]}]", "1: the text is not UTF-8"},
	{"a header that is not UTF-8", Options{}, "\xca\xfd\xd7\xd6,,\xc4\xbf\xb1\xea\n1,2,3", "fatal: line 1: the text is not UTF-8"},
	{"nor are its names with digits", Options{}, "\xc5\xc61,\xc5\xc62,\xc4\xbf\xb1\xea\n1,2,3", "fatal: line 1: the text is not UTF-8"},
	{"a first hand that is not UTF-8", Options{}, "3\xa3\xac8\n4 6", "fatal: line 1: the text is not UTF-8"},
	{"GBK", Options{Encoding: simplifiedchinese.GBK}, "id,\xca\xfd\xd7\xd6\n\xd5\xc5,1 2\n\xff,3 4", `2: "张"[1 2] | 3: the text is not in GBK`},
	{"UTF-16 without its mark", Options{}, utf16("1 2\n")[2:], "fatal: line 1: the text is not UTF-8"},

	{"a wrapper", classic, "{\n\"model\": \"m\",\n\"tags\": [1, 2],\n\"results\": [\n{\"nums\": [1, 2]},\n{\"nums\": [1, 2]}]}", "5: [1 2] | 6: [1 2]"},
	{"a wrapper to a line", classic, `{"puzzles":[[1,2],"3 4"]}` + "\n" + `{"puzzles":[]}` + "\n{}", `1: [1 2] | 1: [3 4] | fatal: line 3: the object must have one array "puzzles"`},
	{"cards of four digits are no rows", classic, `{"numbers":["1000","2000"]}`, "1: [1000 2000]"},
	{"but puzzles are", classic, `{"puzzles":["1000","2279"]}`, "1: [1 0 0 0] | 1: [2 2 7 9]"},
	{"two arrays of rows", classic, `{"train":[{"nums":[1,2]}],"test":[{"nums":[3,4]}]}`, `fatal: line 1: the object has the arrays "train", "test"`},
	{"a named array", Options{RowsField: "data.test"}, `{"data":{"train":[[1,2]],"test":[[3,4]]}}`, "1: [3 4]"},
	{"an array for each field", classic, `{"numbers":[[1,2]],"target":[3]}`, "fatal: line 1: the object has the arrays"},
	{"a target for all", classic, `{"target":10,"puzzles":[{"nums":[1,2]}]}`, "1: [1 2] = 10"},
	{"a row with an array of objects", classic, `{"tries":[{"nums":[1,1]}],"nums":[1,2]}`, "1: [1 2]"},
	{"pandas by columns", classic, `{"hand":{"0":[1,2]}}`, `1: "hand" holds an object; name a path into it with --numbers-field, or write a row to an object, as pandas does with to_json(orient="records"`},
	{"pandas by index", classic, `{"0":{"numbers":[1,2]}}`, `1: no column or field is named "numbers"`},
	{"a series from pandas", classic, `{"0":[1,2],"1":[3,4]}`, `1: no column or field is named "numbers"`},
	{"an object for the numbers", classic, `{"puzzle":{"nums":[1,2]}}`, `1: "puzzle" holds an object`},
	{"a target in an array", classic, `{"nums":[1,2],"output":[3]}`, `fatal: line 1: the row has no target, but a number in "output" may`},
	{"NaN", classic, `{"numbers":[1,2],"reward":NaN}`, "1: the row is not JSON: invalid character 'N' looking for beginning of value; JSON has no NaN"},
	{"numbers that may be the target", classic, `{"id":1,"nums":[1,2],"output":"3","meta":{"goal":3,"by":"me"}}`, `fatal: line 1: the row has no target, but a number in "output", "meta.goal" may`},
	{"rules", classic, `{"nums":[1,2],"No_Fractions":true,"rules":{"no_fractions":false,"join":true,"ops":"+-"}}`, "1: [1 2] with {no_fractions:true,join:true,ops:+-}"},
	{"other things under the names of rules", classic, `{"nums":[1,2],"game":"chess","point":1,"rules":"none","ops":["+"]}`,
		`fatal: line 1: "rules" is the name of a rule, but it holds "none"`},
	{"rules spelt otherwise", classic, `{"nums":[1,2],"noFractions":true,"rules":{"in-order":true}}`, "1: [1 2] with {no_fractions:true,in_order:true}"},
	{"rules in words", classic, "numbers,No Fractions\n1 2,true", "2: [1 2] with {no_fractions:true}"},
	{"rules beside nested numbers", Options{NumbersFields: []string{"p.numbers"}}, `{"p":{"numbers":[1,2],"goal":3,"rules":{"join":true}},"point":true}`,
		"1: [1 2] = 3 with {join:true,point:true}"},
	{"several replies in a cell", answers, "nums,answer\n1 2,\"['1*2', '1+2']\"\n1 2,[1+2]", "2: the answer's cell holds a list | 3: [1 2] : [1+2]"},
	{"rules in columns", classic, "numbers,in_order,ops\n1 2,TRUE,+*\n3 4,,", "2: [1 2] with {in_order:true,ops:+*} | 3: [3 4]"},
	{"kept fields", Options{Keep: []string{"m.name", "n"}}, `{"nums":[1,2],"m":{"name":"x"}}`, `1: [1 2] keeping ["x" null]`},
	{"kept columns", Options{Keep: []string{"model"}}, "Model,nums\nx,1 2", `2: [1 2] keeping ["x"]`},
	{"several answers", answers, `{"nums":[1,2,3],"answer":["1+2+3=6","1*2*3=6"]}` + "\n" + `{"nums":[1,2,3],"answer":["none","1*2*3"]}`,
		"1: the answer is a list of several | 2: the answer is a list of several"},
	{"several replies", Options{NeedAnswers: true, WholeReplies: true}, `{"nums":[1,2,3],"answer":["1+2=3","So 6"]}` + "\n" + `{"nums":[1,2],"answer":["x"]}`,
		"1: the answer is a list of several | 2: [1 2] : x"},
	{"our rows with more in them", answers, `{"line":1,"model":"m","numbers":[4,6],"target":24,"solved":true,"solution":"6 * 4","seconds":1}`, "1: [4 6] = 24 : 6 * 4"},
	{"nor is it, if the reply is null or comes first", answers, `{"numbers":[4,6],"solved":false,"reply":null}` + "\n" +
		`{"line":1,"model_output":"4+6","numbers":[4,6],"solution":"6 * 4","solved":true,"target":24}`, `1: no column or field is named "answer" | 2: no column or field is named "answer"`},
}

func checkTranscript(t *testing.T, got []string, wanted string) {
	t.Helper()
	want := strings.Split(wanted, " | ")
	for i := range min(len(got), len(want)) {
		if isRow := strings.Contains(got[i], ": [") && !strings.HasPrefix(got[i], "fatal"); !isRow && strings.HasPrefix(got[i], want[i]) {
			got[i] = want[i]
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("\n got %.400s\nwant %s", strings.Join(got, " | "), wanted)
	}
}

func TestScan(t *testing.T) {
	for _, c := range files {
		t.Run(c.name, func(t *testing.T) { checkTranscript(t, transcript(strings.NewReader(c.text), c.options), c.want) })
	}
}

// readsTarget reports whether the first row of a file gets the game's target. It fails the test on any refusal but that of the target.
func readsTarget(t *testing.T, text string, o Options) bool {
	t.Helper()
	lines := transcript(strings.NewReader(text), o)
	last := lines[len(lines)-1]
	isRead := strings.Contains(last, "[3 3 8 8]")
	if !isRead && !(strings.HasPrefix(last, "fatal") && strings.Contains(last, targetAdvice)) {
		t.Errorf("%q: got %q", text, lines)
	}
	return isRead
}

func TestATitleMayNameATarget(t *testing.T) {
	naming := []string{"Target: 10", "target = 10", "TARGET 10", "Target,10,", "Make 10", "Make10, week 3", "Today's target is 1,000", "Target: -24",
		"Get as close as you can to 952", "The 10 game", "Cible : 10", "Zielzahl 10", "Tavoite: 10", "目标：１０", "目标数为10", "算10点", "цель 10", "Puzzles, make 10", "10 is the target",
		"Countdown 952", "Le compte est bon (952)", "Krypto 17", "The 10-puzzle", "Make ten", "凑十"}
	harmless := []string{"Week 3", "Week 3, 2024", "Target: 24", "Make 24 with 4 cards", "24 game, set 2", "24点练习 第3周", "Target practice, week 3",
		"Exported: 2026-01-31 10:30", "Class: 5B", "Budget 2024", "Cards from 1 to 13", "20 puzzles", "Hit the target", "Countdown, round 3", "Homework 12", "Room 101", "100 puzzles", "sep=;"}
	given := classic
	given.WantTargets = false
	for _, title := range slices.Concat(naming, harmless) {
		for _, rows := range []string{"3 3 8 8", "id,numbers\na,3 3 8 8", `{"nums":[3,3,8,8]}`} {
			if title == "Puzzles, make 10" && rows != "3 3 8 8" { // above other rows it is taken for their header
				continue
			}
			text := title + "\n" + rows
			if got, want := readsTarget(t, text, classic), slices.Contains(harmless, title); got != want || !readsTarget(t, text, given) {
				t.Errorf("%q: read is %v, want %v; and a given target must settle it", text, got, want)
			}
		}
	}
}

func TestAFieldWithNoUseMayBeTheTarget(t *testing.T) {
	for field, isRead := range map[[2]string]bool{
		{"result", "10"}: false, {"x", "24"}: false, {"Ziel", "-3"}: false, {"结果", "１０"}: false, {"x", "952.0"}: false, {"x", "9.52e+02"}: false,
		{"x", "1,000"}: false, {"x", "24,0"}: false, {"x", "[10]"}: false, {"result", "8/3"}: false, {"targets", "[10, 20]"}: false,
		{"meta", `{"a": {"b": "10"}}`}: false, {"meta", "{'goal': 10}"}: false, {"meta", `[{"goal": 10}]`}: false,
		{"score", "10 pts"}: false, {"x", "10点"}: false, {"x", `="10"`}: false, {"question", "Use 3, 3, 8 and 8 to make 10."}: false,
		{"prompt", `[{"role": "user", "content": "Find one that equals 10"}]`}: false, {"q", "用这些数算出10"}: false,
		{"question", "First make 8, and then 24"}: true, {"x", "3 + 8 = 11"}: true, {"model", "gpt-4"}: true,
		{"task_id", "7"}: true, {"No.", "7"}: true, {"题号", "7"}: true, {"AMT (s)", "5"}: true, {"solved_rate", "1.0"}: true, {"valid", "1"}: false,
		{"id", "7"}: true, {"Index", "7"}: true, {"Rank", "7"}: true, {"line", "7"}: true, {"序号", "7"}: true, {"meta", `{"index": 7}`}: true,
		{"x", "0.5"}: true, {"x", "99.2%"}: true, {"x", "A"}: true, {"x", "2026-01-31"}: true, {"x", "[1, 2]"}: true, {"result", "8/(3-8/3)"}: true,
	} {
		name, value := field[0], field[1]
		texts := []string{
			fmt.Sprintf("numbers,%s\n3 3 8 8,\"%s\"", name, strings.ReplaceAll(value, `"`, `""`)),
			fmt.Sprintf(`{"numbers":[3,3,8,8],%q:%q}`, name, value),
		}
		if json.Valid([]byte(value)) {
			texts = append(texts, fmt.Sprintf(`{"numbers":[3,3,8,8],%q:%s}`, name, value))
		}
		for _, text := range texts {
			if got := readsTarget(t, text, classic); got != isRead {
				t.Errorf("%q: read is %v, want %v", text, got, isRead)
			}
		}
	}
}

func TestAHeaderAloneHasNoRows(t *testing.T) {
	if got := transcript(strings.NewReader("Rank,Puzzles\n"), classic); got != nil {
		t.Errorf("got %q", got)
	}
}

func TestRowsPastTheLimit(t *testing.T) {
	long, lines := strings.Repeat("7", maxRowBytes+1), strings.Repeat(strings.Repeat("7", 1<<20)+"\n", 4)
	for text, want := range map[string]string{
		long + "\n1 2\n":                                    "1: limit exceeded | 2: [1 2]",
		"{}\n" + long + "\n[1,2]":                           "1: no column or field | 2: limit exceeded | 3: [1 2]",
		"numbers,id\n" + long + "\n1 2,":                    "2: limit exceeded | 3: [1 2]",
		"numbers,id\n\"" + lines + "1 2,":                   "2: limit exceeded | 6: [1 2]",
		`[[1,2],"` + long + long + long + `"]`:              "1: [1 2] | fatal: line 1: the JSON cannot be read: limit exceeded",
		strings.Repeat("1 ", cardtext.MaxWords+1) + "\n2 4": "1: limit exceeded | 2: [2 4]",
	} {
		checkTranscript(t, transcript(strings.NewReader(text), Options{}), want)
	}
}

// A rule that the library gains must be learnt here too.
func TestEveryRuleIsRead(t *testing.T) {
	var all make24.Rules
	for field, value := range reflect.ValueOf(&all).Elem().Fields() {
		switch field.Name {
		case "Ops":
			all.Ops = make24.Ops(make24.Add)
		case "Brackets":
			all.Brackets = make24.MaxBrackets(0)
		case "Require":
			all.Require = make24.Require(make24.Add)
		default:
			value.SetBool(true)
		}
	}
	text, _ := json.Marshal(make24.Puzzle{Numbers: make24.Ints(1, 2), Rules: all})
	var row Row
	err := Scan(bytes.NewReader(text), classic, func(r Record) { row, _ = r.Decode() })
	if got := row.Rules.Over(make24.Rules{}); err != nil || got != all || override.Unusual(all).Over(make24.Rules{}) != all {
		t.Errorf("%s: got %+v and %v", text, got, err)
	}
}

func TestAWrapperMayBeLongerThanARow(t *testing.T) {
	long := strings.Repeat("x", maxRowBytes)
	got := transcript(strings.NewReader(`{"rows":[{"nums":[1,2]},"`+long+`",[3,4]]}`), Options{})
	checkTranscript(t, got, "1: [1 2] | 1: limit exceeded | 1: [3 4]")
	got = transcript(strings.NewReader(`{"nums":[1,2],"x":"`+long+`"}`+"\n[3,4]"), Options{})
	checkTranscript(t, got, "1: limit exceeded | 2: [3 4]")
}

// A program that writes one row and waits for its reply must get it.
func TestScanDoesNotReadAhead(t *testing.T) {
	for _, text := range []string{"1 2\n", "1 2\r", `["1","2"]` + "\n", `{"puzzles":[[1,2]]}` + "\n", `{"numbers":[1,2]}` + "\n", "numbers,target\n1 2,3\n", `[{"numbers":[1,2]},` + "\n"} {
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
		o.Note = func(string) {}
		Scan(strings.NewReader(text), o, func(r Record) {
			if r.Line < last {
				t.Errorf("line %d comes after line %d", r.Line, last)
			}
			last = r.Line
		})
	})
}

// FuzzParseLine checks that a line that is read, and written again as a list, gives the same puzzle.
func FuzzParseLine(f *testing.F) {
	for _, text := range []string{"3388", "A, 5, 5, t -> 24: x", "[-1/2, 2.5] = 1e3", "３、３；８", "('6', '7')", "3,,8"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		row, err := classic.ParseLine(text)
		if err != nil || row.Target == nil {
			return
		}
		written := fmt.Sprintf("%v = %v", row.Numbers, row.Target)
		again, err := classic.ParseLine(written)
		if errors.Is(err, make24.ErrLimit) { // an exponent is shorter than its digits
			return
		}
		if err != nil || !slices.EqualFunc(row.Numbers, again.Numbers, make24.Rat.Equal) || !row.Target.Equal(*again.Target) {
			t.Errorf("%q was read as %s, and that as %v = %v, with the error %v", text, written, again.Numbers, again.Target, err)
		}
	})
}
