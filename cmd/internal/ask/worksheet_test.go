package ask

import (
	"encoding/json"
	"strings"
	"testing"
	"time"
)

func TestWorksheetRoute(t *testing.T) {
	var reply worksheetReply
	response := post(testAPI(time.Minute), "worksheet", `{"count": 3, "sheets": 2, "ops": "+", "level": "hard", "title": "<b>&", "lang": "zh"}`)
	json.Unmarshal(response.Body, &reply)
	if strings.Count(reply.HTML, `class="number"`) != 6 || !strings.Contains(reply.HTML, "&lt;b&gt;&amp;") || len(reply.Notes) != 1 {
		t.Errorf("got %d %s", response.Code, response.Body)
	}
}

func TestBadWorksheetRequests(t *testing.T) {
	for body, code := range map[string]string{
		`{"sheets": 0}`:                                "count",
		`{"sheets": 51}`:                               "count",
		`{"count": -1}`:                                "count",
		`{"method": "3"}`:                              "method",
		`{"method": "3*8", "ops": "+"}`:                "method",
		`{"game": "go", "method": "3"}`:                "invalid",
		`{"title": "` + strings.Repeat("长", 31) + `"}`: "title",
	} {
		var got refusal
		response := post(testAPI(time.Minute), "worksheet", body)
		if json.Unmarshal(response.Body, &got); response.Code != 400 || got.Code != code {
			t.Errorf("%s: got %d %s, want the code %s", body, response.Code, response.Body, code)
		}
	}
}
