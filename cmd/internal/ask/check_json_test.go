package ask

import (
	"encoding/json"
	"reflect"
	"testing"

	"example.com/make24"
)

// FuzzAppendJSON holds the fast writer to encoding/json, on a reply with every field and on one with none.
func FuzzAppendJSON(f *testing.F) {
	f.Add("correct", int64(24), int64(1))
	f.Add("<a> \"8 ÷ 3\"\\\n\u2028\xff", int64(-8), int64(3))
	f.Add("", int64(1)<<60, int64(1))
	f.Fuzz(func(t *testing.T, text string, num, den int64) {
		x := make24.Int(num)
		if den != 0 {
			x, _ = make24.ParseRat(x.String() + "/" + make24.Int(max(den, 1)).String())
		}
		id, _ := json.MarshalIndent(map[string]any{"a": num}, "", " ")
		list := []make24.Rat{x, make24.Int(num)}
		full := &CheckReply{
			Heading: Heading{Line: 1, ID: id, Numbers: list, Target: &x, Rules: make24.Rules{Join: true}, Caveat: "c" + text, Note: "n" + text, Sample: new(0)},
			Correct: true, Reason: make24.ReasonValue, Message: "m" + text, Extracted: &text, Marker: make24.MarkerEnd,
			Offset: new(2), Value: &x, Operations: new(3), Missing: list, Extra: list[:1], Fault: &make24.Fault{Quote: text}, Steps: []StepReply{{Left: list}},
		}
		for _, field := range reflect.VisibleFields(reflect.TypeOf(*full)) {
			if tag := field.Tag.Get("json"); tag != "" && tag != "-" && reflect.ValueOf(*full).FieldByIndex(field.Index).IsZero() {
				t.Fatalf("set %s here, and write it in AppendJSON", field.Name)
			}
		}
		for _, r := range []*CheckReply{full, {}, {Heading: Heading{ID: json.RawMessage(`"a"`), Numbers: []make24.Rat{}}}} {
			if got, want := string(AppendJSON([]byte("before"), r)), "before"+string(marshal(r)); got != want {
				t.Errorf("\n got %swant %s", got, want)
			}
		}
	})
}
