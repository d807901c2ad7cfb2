package make24

import (
	"encoding/json"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// stored-v1.jsonl was written by the first release, and must never be rewritten.
// Each value must be read whole: written again, it has all that it had.
func TestStoredValuesAreRead(t *testing.T) {
	data, err := os.ReadFile("testdata/stored-v1.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	types := map[string]reflect.Type{}
	for _, v := range []any{Rat{}, OpSet{}, Rules{}, Puzzle{}, Expr{}, Rating{}, Verdict{}, Game{}, Deal{}, Survey{}} {
		types[reflect.TypeOf(v).Name()] = reflect.TypeOf(v)
	}
	for line := range strings.Lines(string(data)) {
		var stored struct {
			Type  string
			Value json.RawMessage
		}
		if err := json.Unmarshal([]byte(line), &stored); err != nil {
			t.Fatal(err)
		}
		value := reflect.New(types[stored.Type]).Interface()
		if err := json.Unmarshal(stored.Value, value); err != nil {
			t.Errorf("%s: %v", line, err)
		}
		again, _ := json.Marshal(value)
		var got, want any
		json.Unmarshal(again, &got)
		json.Unmarshal(stored.Value, &want)
		if fields, ok := got.(map[string]any); ok {
			for name := range fields {
				if _, isOld := want.(map[string]any)[name]; !isOld {
					delete(fields, name)
				}
			}
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("a %s (-stored +written again):\n%s", stored.Type, diff)
		}
	}
}
