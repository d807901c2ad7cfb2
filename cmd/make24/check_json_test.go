package main

import (
	"bytes"
	"encoding/json"
	"reflect"
	"testing"

	"example.com/make24"
)

func FuzzCheckReplyJSON(f *testing.F) {
	for _, answer := range []string{"8/(3-8/3)", "3+3+8+9", "8/3", `"<3>" \ 八`, "3*8=25, 1", "\xff\x00", ""} {
		f.Add(answer)
	}
	f.Fuzz(func(t *testing.T, answer string) {
		p := make24.Hand(3, 3, 8, 8)
		verdict, err := make24.Check(t.Context(), p, answer)
		if err != nil {
			t.Fatal(err)
		}
		bare := checkReply{heading: heading{ID: json.RawMessage(`"a 1"`)}}
		bare.setVerdict(verdict)
		for _, r := range []checkReply{bare, fullCheckReply(answer)} {
			var got, want bytes.Buffer
			r.writeJSON(objectWriter{&got, newEncoder(&got)})
			newEncoder(&want).Encode(r)
			if got.String() != want.String() {
				t.Errorf("got  %swant %s", &got, &want)
			}
		}
	})
}

func fullCheckReply(text string) checkReply {
	third, _ := make24.ParseRat("1/3")
	numbers := append(make24.Ints[int64](-3, 1<<40, 1<<60), third)
	return checkReply{
		heading: heading{Line: 7, ID: json.RawMessage(`{"a": 1}`), Numbers: numbers, Target: &third, Rules: make24.Countdown().Rules, Note: "note"},
		Correct: true, Reason: make24.ReasonOK, Message: "a" + text, Extracted: &text, Marker: make24.MarkerEnd, Offset: new(0),
		Value: &third, Missing: numbers, Extra: numbers, Fault: &make24.Fault{Quote: text}, Steps: []stepReply{{OK: true}},
	}
}

// A field that is added to the reply must be filled in above, so that the fuzzer asks writeJSON for it.
func TestFullCheckReplyHasEveryField(t *testing.T) {
	full := reflect.ValueOf(fullCheckReply(""))
	for _, field := range reflect.VisibleFields(full.Type()) {
		if field.IsExported() && full.FieldByIndex(field.Index).IsZero() {
			t.Errorf("it lacks %s", field.Name)
		}
	}
}
