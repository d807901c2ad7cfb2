package ask

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"example.com/make24"
)

func testAPI(timeout time.Duration) *API {
	return &API{Settings: make24.Settings{Workers: 1, MemoryLimit: 64 << 20}, Timeout: timeout}
}

type response struct {
	Code int
	Body []byte
}

func post(a *API, route, body string) (r response) {
	r.Code, r.Body = a.Answer(context.Background(), route, []byte(body))
	return r
}

var refusals = []struct {
	route, body string
	status      int
	says        string
}{
	{"nothing", `{}`, 404, "/api/solve"},
	{"solve", ``, 400, "one JSON object"},
	{"solve", `[3,3,8,8]`, 400, "one JSON object"},
	{"solve", `{"numbers":[1]} {}`, 400, "one JSON object"},
	{"solve", `{"numbers":[1]}}`, 400, "nothing after it"},
	{"solve", `{"numbers":[1]} ] x`, 400, "nothing after it"},
	{"solve", `null`, 400, "one JSON object"},
	{"solve", "{\"numbers\":[1],\"id\":\"\xff\"}", 400, "not UTF-8"},
	{"solve", `{"numbers":[1],"rules":{"joins":true}}`, 400, `unknown field "joins"`},
	{"check", `{"numbers":[4,6],"answer":["So 4*6","So 4+6"]}`, 400, "several replies"},
	{"reach", `{"numbers":[1],"to":10001}`, 422, "10000 targets"},
	{"solve", `{"numbers":[1`, 400, "cannot be read"},
	{"solve", `{}`, 400, `no field "numbers"`},
	{"solve", `{"numbers":[1,"x"]}`, 400, `"x" is not a number`},
	{"solve", `{"numbers":[1],"no_fraction":true}`, 400, `unknown field "no_fraction"`},
	{"solve", `{"numbers":[1],"all":"yes"}`, 400, `"all" cannot be this string`},
	{"solve", `{"numbers":[1],"game":"countdown"}`, 400, "no fixed target"},
	{"solve", `{"numbers":[1],"ops":"√","engine":"postfix"}`, 422, "no square roots"},
	{"solve", `{"numbers":"` + strings.Repeat("1 ", 21) + `"}`, 422, "21 numbers"},
	{"check", `{"numbers":[1]}`, 400, `no field "answer"`},
	{"deal", `{"count":1001}`, 400, "from 1 to 1000"},
	{"deal", `{"size":1.5}`, 400, "not a signed 64-bit integer"},
	{"deal", `{"max":1000000}`, 422, "1000000 cards"},
	{"deal", `{"deck":"1 1 1 1"}`, 422, "is solvable"},
}

func TestAPIErrors(t *testing.T) {
	check := func(got response, status int, says string) {
		t.Helper()
		var f refusal
		err := json.Unmarshal(got.Body, &f)
		if err != nil || got.Code != status || !strings.Contains(f.Error, says) {
			t.Errorf("got %d %s; want %d and a JSON error about %q", got.Code, got.Body, status, says)
		}
	}
	a := testAPI(time.Minute)
	for _, c := range refusals {
		check(post(a, c.route, c.body), c.status, c.says)
	}
	const endless = `{"numbers":"1 2 3 4 5 6 7 8 9","target":38103,"engine":"postfix"}`
	check(post(testAPI(300*time.Millisecond), "solve", endless), 422, "timed out after 300ms")
}

func TestAPIErrorsHaveFacts(t *testing.T) {
	a := testAPI(time.Minute)
	const tooManyDigits = `"code":"limit","limit":"digits","most":100`
	cards := func(n int) string { return `"numbers":"` + strings.Repeat("1 ", n) + `"` }
	for _, c := range []struct{ routes, fields, want string }{
		{"hint", `"numbers":"3388","after":"3+3=7"`, `"code":"invalid","fault":{"code":`},
		{"hint", `"numbers":[1],"game":"go"`, `"code":"invalid"}`},
		{"solve", `"numbers":"3 3 8 z"`, `"code":"numbers","cause":"not-a-number","word":"z"`},
		{"solve", `"numbers":"1,5 2 4 2"`, `"code":"numbers","cause":"split-two-ways"`},
		{"solve", `"numbers":"1,5, 2, 4, 2"`, `"code":"numbers","cause":"split-two-ways"`},
		{"solve", `"numbers":"1/0 2"`, `"code":"numbers","cause":"zero-denominator","word":"1/0"`},
		{"deal", `"ops":"+-","level":"hard"`, `"code":"no_level","tried":1820,"complete":true,"levels":["easy"`},
		{"play", `"action":"start","setup":{"ops":"+-","level":"hard"}`, `"code":"no_level"`},
		{"solve", `"numbers":"3,,8,8"`, `"code":"numbers","cause":"gap"`},
		{"solve", `"numbers":[1],"target":"ten"`, `"code":"target","cause":"not-a-number","word":"ten"`},
		{"solve hint rate reach", `"numbers":[1e999]`, tooManyDigits + `,"word":"1e999"`},
		{"solve hint rate reach", `"numbers":"1 1e999"`, tooManyDigits},
		{"solve hint rate", `"numbers":[1],"target":1e999`, tooManyDigits},
		{"deal worksheet", `"deck":"1 2 3 1e999"`, `"limit":"digits","most":100`},
		{"solve hint", cards(21), `"limit":"numbers","most":20`},
		{"check", cards(21) + `,"answer":"1"`, `"limit":"numbers","most":20`},
		{"solve", `"numbers":"1 2 3 4 5 6 7 8","all":true`, `"limit":"numbers","most":7`},
		{"reach", cards(13), `"limit":"numbers","most":10`},
		{"rate", cards(13), `"limit":"numbers","most":`},
	} {
		for route := range strings.FieldsSeq(c.routes) {
			if got := string(post(a, route, "{"+c.fields+"}").Body); !strings.Contains(got, c.want) {
				t.Errorf("%s %s: got %s, want %s", route, c.fields, got, c.want)
			}
		}
	}
}

func TestClosestValueOfAHandTooLargeToList(t *testing.T) {
	for fields, want := range map[string]string{
		`"numbers":"1 1 1 1 1 1 1 2","target":100`:     `"value":27,"away":73`,
		`"numbers":"1 2 3 4 5 6 7 8 9 10 11 12 13 14"`: `"value":24,"away":0`, // too large for any closest value but the target
	} {
		if got := string(post(testAPI(0), "solve", `{"closest":true,`+fields+"}").Body); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", fields, got, want)
		}
	}
}

// FuzzAPI checks that any body gets a reply in JSON.
func FuzzAPI(f *testing.F) {
	for _, c := range refusals {
		f.Add(c.route, c.body)
	}
	f.Add("check", `{"id":1,"numbers":[3,3,8,8],"target":24,"answer":"8/(3-8/3)","ops":"+-*/^"}`)
	a := testAPI(100 * time.Millisecond)
	f.Fuzz(func(t *testing.T, route, body string) {
		if routes[route] == nil {
			route = "solve"
		}
		if got := post(a, route, body); !json.Valid(got.Body) || !utf8.Valid(got.Body) {
			t.Errorf("got %d %s", got.Code, got.Body)
		}
	})
}

// The package must stay small enough to run in a browser.
func TestNothingHeavyIsImported(t *testing.T) {
	list := exec.Command("go", "list", "-deps", ".")
	list.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	imports, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	if heavy := regexp.MustCompile(`net/http|spf13|liner|progressbar|htmlindex|chinese`).FindAll(imports, -1); heavy != nil {
		t.Errorf("it imports %s", heavy)
	}
}

// FuzzReadingIsBounded checks that before a search starts, any request allocates at most in proportion to
// its text, plus one deck of the largest size. The context has ended, so all work that obeys it stops at once.
func FuzzReadingIsBounded(f *testing.F) {
	round := func(old, new string) string {
		return `{"action":"look","round":` + strings.Replace(storedRound, old, new, 1) + `}`
	}
	const largest = `"dealer":{"v":1,"deck":"1..250000x4","size":4,"targets":"24","seed":"1"},`
	f.Add("play", `{"action":"look","round":{"v":1,"dealer":{"v":1,"deck":"1..1000000","size":20,"targets":"24","seed":"1"}}}`)
	f.Add("play", round(`1..13x4","size":4`, `1..1000000","size":20`))
	f.Add("play", round(`1..13x4`, `1..250000x4`))
	f.Add("play", round(`"dealer"`, strings.Repeat(largest, 100)+`"dealer"`))
	f.Add("deal", `{"max":20000,"size":20,"seed":1,"skip":1000000000,"count":1000}`)
	f.Add("deal", `{"deck":"`+strings.Repeat("1e99 ", 10_000)+`"}`)
	f.Add("deal", `{"deck":"1..250000x4"}`)
	f.Add("deal", `{"max":250000}`)
	f.Add("deal", `{"deck":"1e99x400000"}`)
	f.Add("deal", `{"deck":"1..99999999999x4"}`)
	f.Add("solve", `{"digits":true,"numbers":"`+strings.Repeat("7", 100_000)+`"}`)
	f.Add("reach", `{"numbers":[1,2,3],"from":-9000000000000000000,"to":9000000000000000000}`)
	f.Add("check", `{"numbers":[4,6],"markers":"`+strings.Repeat("end,", 10_000)+`end","answer":"`+strings.Repeat("so 4*6 ", 10_000)+`"}`)
	ended, cancel := context.WithCancel(context.Background())
	cancel()
	f.Fuzz(func(t *testing.T, route, body string) {
		const perByte, perDeck = 500, 128 * 1_000_000 // a million cards, and the dealer's copy and piles of it
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		testAPI(0).Answer(ended, route, []byte(body))
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; used > uint64(perByte*len(body)+perDeck) {
			t.Errorf("a body of %d bytes allocated %d", len(body), used)
		}
	})
}

func TestNoSolutionSaysWhatStepsWereTried(t *testing.T) {
	const hand = `"numbers":[5,5,4],"target":400,"ops":"+-*/^√"`
	for _, c := range []struct{ route, fields, want string }{
		{"solve", hand, `"caveat":"No solution with rational steps (powers`},
		{"solve", hand + `,"closest":true,"lang":"zh"`, `"caveat":"`},
		{"solve", hand + `,"all":true`, `"caveat":"`},
		{"solve", `"numbers":[22,20],"target":462,"ops":"/!"`, "20!"}, // 22! / 20!
		{"solve", `"numbers":[4,6],"ops":"*^"`, ""},
		{"solve", `"numbers":[1,1,1,1]`, ""},
		{"hint", hand, `"caveat":"`},
		{"hint", `"numbers":[2,3,4],"ops":"+*^","after":"3+4=7"`, "from here with rational steps"},
		{"hint", `"numbers":[2,3,4],"after":"3+4=7"`, ""},
		{"rate", hand, `"caveat":"`},
		{"reach", `"numbers":[1,2],"ops":"+^","to":3,"solutions":true`, ""},
		{"reach", `"numbers":[1,2],"ops":"+^","to":4`, `"caveat":"`},
	} {
		got := post(testAPI(0), c.route, "{"+c.fields+"}")
		isPlain := !bytes.Contains(got.Body, []byte("rational")) && !bytes.Contains(got.Body, []byte("caveat"))
		if got.Code != 200 || !bytes.Contains(got.Body, []byte(c.want)) || isPlain != (c.want == "") {
			t.Errorf("%+v: got %d %s", c, got.Code, got.Body)
		}
	}
}
