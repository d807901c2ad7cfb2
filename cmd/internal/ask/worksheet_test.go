package ask

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/make24"
)

func postWorksheet(t *testing.T, format string, args ...any) (reply worksheetReply) {
	t.Helper()
	response := post(testAPI(time.Minute), "worksheet", fmt.Sprintf(format, args...))
	if json.Unmarshal(response.Body, &reply); response.Code != 200 {
		t.Fatalf("%.200s: got %d %s", fmt.Sprintf(format, args...), response.Code, response.Body)
	}
	return reply
}

func TestWorksheetRoute(t *testing.T) {
	html := postWorksheet(t, `{"count": 3, "sheets": 2, "title": "<b>&\u001b[2J", "lang": "zh"}`).HTML
	if strings.Count(html, `class="number"`) != 6 || !strings.Contains(html, "&lt;b&gt;&amp; [2J") {
		t.Errorf("got %s", html)
	}
}

func TestACodeBringsBackTheSameSheets(t *testing.T) {
	for _, fields := range []string{
		`"method": "12+12", "brackets": 2, "sheets": 2`,
		`"deck": "-3..3 0.25 -1/3 1e30", "from": -2, "to": 2, "size": 3, "shuffle": true, "unsolvable_share": 0.2`,
		`"deck": "2..5x2", "ops": "+-*/^√!~", "join": true, "point": true, "size": 2, "from": -99, "to": 99, "count": 100`,
		`"game": "countdown", "large": 4, "count": 2`,
	} {
		dealt := postWorksheet(t, `{"seed": 1, %s}`, fields)
		if again := postWorksheet(t, `{"code": %q}`, dealt.Code); again.HTML != dealt.HTML || again.Code != dealt.Code {
			t.Errorf("%s: the sheets\n%s\ncome back as\n%s", fields, dealt.HTML, again.HTML)
		}
		key := postWorksheet(t, `{"code": %q, "title": "Week 3", "key_only": true}`, dealt.Code).HTML
		_, answers, _ := strings.Cut(dealt.HTML, "<ol>")
		if !strings.HasSuffix(key, answers) || !strings.Contains(key, "Week 3") || strings.Contains(key, `class="page`) {
			t.Errorf("%s: the key alone is %s", fields, key)
		}
	}
}

func TestADealInPartsGivesTheSameSheets(t *testing.T) {
	const fields = `"seed": 1, "size": 3, "max": 8, "count": 10, "sheets": 9, "method": "4*6", "skip": 2, "shuffle": true`
	want, more := postWorksheet(t, "{%s}", fields), []byte("null")
	for range 5 {
		r := newWorksheetRequest(make24.English).(*worksheetRequest)
		if err := decode(fmt.Appendf(nil, `{%s, "more": %s}`, fields, more), r); err != nil {
			t.Fatal(err)
		}
		if set, err := r.dealOn(t.Context(), make24.Settings{}, collecting(new([]string)), &r.More, func() bool { return true }); set != nil || err != nil {
			t.Fatalf("got %v, %v; want a pause", set, err)
		}
		more = marshal(r.More)
	}
	if got := postWorksheet(t, `{%s, "more": %s}`, fields, more); got.Code != want.Code || !slices.Equal(got.Notes, want.Notes) {
		t.Errorf("got %v, want %v", got, want)
	}
	forged := strings.Replace(string(more), `"target":"24"`, `"target":"25"`, 1)
	if response := post(testAPI(time.Minute), "worksheet", fmt.Sprintf(`{%s, "more": %s}`, fields, forged)); response.Code != 400 {
		t.Errorf("a wrong key gets %d", response.Code)
	}
}

func TestWhyNoPuzzleFits(t *testing.T) {
	for body, want := range map[string]string{
		`{"size": 3, "method": "100x100", "level": "easy"}`: "no_step",
		`{"size": 2, "method": "4x6", "level": "hard"}`:     "no_level",
		`{"max": 1, "method": "4x6"}`:                       "no_puzzle",
	} {
		o := newWorksheetRequest(make24.English)
		decode([]byte(body), o)
		if _, err := o.answer(t.Context(), make24.Settings{}); !errors.Is(err, make24.ErrInvalid) || noFitCode(err) != want {
			t.Errorf("%s: got %v, want the code %s", body, err, want)
		}
	}
}

func TestATimeOutBlamesAStepThatManyPuzzlesLack(t *testing.T) {
	o := DefaultSheetOptions(make24.English)
	o.Method = "100x100"
	for tried, isBlamed := range map[int64]bool{5: false, 200: true} {
		d, err := o.dealer(t.Context(), make24.Settings{}, time.Minute, nil)
		if err != nil {
			t.Fatal(err)
		}
		d.Accept = func(ctx context.Context, p make24.Puzzle) (bool, error) {
			if d.withoutStep == tried {
				return false, context.DeadlineExceeded
			}
			return d.accepts(ctx, p)
		}
		_, err = d.next(t.Context())
		if _, timedOut := errors.AsType[TimeoutError](err); !timedOut || (noFitCode(err) == "no_step") != isBlamed {
			t.Errorf("after %d puzzles, got %v", tried, err)
		}
	}
}

func TestARequestLaysOutOneSavedDeck(t *testing.T) {
	const dealer = `"dealer": {"v": 1, "deck": "1..1000000", "size": 4, "targets": "24", "seed": "1"}, `
	body := []byte(`{"more": {` + strings.Repeat(dealer, 20) + `"pool": []}}`)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	err := decode(body, newWorksheetRequest(make24.English))
	if runtime.ReadMemStats(&after); err != nil || after.TotalAlloc-before.TotalAlloc > 24<<20 {
		t.Errorf("reading it allocates %d bytes: %v", after.TotalAlloc-before.TotalAlloc, err)
	}
}

func TestBadWorksheetRequests(t *testing.T) {
	for body, code := range map[string]string{
		`{"sheets": 0}`:                                       "count",
		`{"sheets": 51}`:                                      "count",
		`{"count": -1}`:                                       "count",
		`{"min": 9, "max": 1}`:                                "deck",
		`{"code": "1.AAAA"}`:                                  "code",
		`{"method": "3"}`:                                     "method",
		`{"method": "3*8", "ops": "+"}`:                       "method",
		`{"game": "go", "method": "3"}`:                       "invalid",
		`{"title": "` + strings.Repeat("长", 31) + `"}`:        "title",
		`{"title": "a` + strings.Repeat("\u0301", 999) + `"}`: "title",
	} {
		var got refusal
		response := post(testAPI(time.Minute), "worksheet", body)
		if json.Unmarshal(response.Body, &got); response.Code != 400 || got.Code != code {
			t.Errorf("%s: got %d %s, want the code %s", body, response.Code, response.Body, code)
		}
	}
}
