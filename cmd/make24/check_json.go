package main

import (
	"bytes"
	"encoding/json"
	"strconv"

	"example.com/make24"
)

// writeJSON writes just what an encoder would. When a file is graded, the encoder's
// reflection, and its second reading of each number, would take a quarter of the time.
func (r *checkReply) writeJSON(w objectWriter) {
	w.out.WriteByte('{')
	if r.Line != 0 {
		w.integer("line", int64(r.Line))
	}
	if r.ID != nil {
		w.compact("id", r.ID)
	}
	if r.Numbers != nil {
		w.numbers("numbers", r.Numbers)
	}
	w.number("target", r.Target)
	if r.Rules != (make24.Rules{}) {
		w.encoded("rules", r.Rules)
	}
	if r.Note != "" {
		w.text("note", r.Note)
	}
	w.end(strconv.AppendBool(w.start("correct"), r.Correct))
	w.text("reason", string(r.Reason))
	w.text("message", r.Message)
	if r.Extracted != nil {
		w.text("extracted", *r.Extracted)
	}
	if r.Marker != "" {
		w.text("marker", string(r.Marker))
	}
	if r.Offset != nil {
		w.integer("offset", int64(*r.Offset))
	}
	w.number("value", r.Value)
	if len(r.Missing) > 0 {
		w.numbers("missing", r.Missing)
	}
	if len(r.Extra) > 0 {
		w.numbers("extra", r.Extra)
	}
	if r.Fault != nil {
		fault, _ := r.Fault.MarshalJSON() // it has no field that can fail
		w.end(append(w.start("fault"), fault...))
	}
	if r.Steps != nil {
		w.encoded("steps", r.Steps)
	}
	w.out.Truncate(w.out.Len() - len(","))
	w.out.WriteString("}\n")
}

// An objectWriter writes the fields of a JSON object, each with a comma after it.
type objectWriter struct {
	out     *bytes.Buffer
	encoder *json.Encoder // into out
}

// start returns the name of a field, in the spare space of the buffer, for its value to be appended to.
func (w objectWriter) start(name string) []byte {
	return append(append(append(w.out.AvailableBuffer(), '"'), name...), `":`...)
}

func (w objectWriter) end(field []byte) { w.out.Write(append(field, ',')) }

func (w objectWriter) integer(name string, n int64) { w.end(strconv.AppendInt(w.start(name), n, 10)) }

func (w objectWriter) numbers(name string, list numberList) { w.end(list.appendJSON(w.start(name))) }

// number writes nothing for nil.
func (w objectWriter) number(name string, x *make24.Rat) {
	if x != nil {
		w.end(appendNumber(w.start(name), *x))
	}
}

func (w objectWriter) text(name, s string) {
	for _, c := range []byte(s) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' {
			w.encoded(name, s)
			return
		}
	}
	w.end(append(append(append(w.start(name), '"'), s...), '"'))
}

func (w objectWriter) compact(name string, value json.RawMessage) {
	if value[0] == '{' || value[0] == '[' { // only these can have spaces to take out
		w.encoded(name, value)
		return
	}
	w.end(append(w.start(name), value...))
}

func (w objectWriter) encoded(name string, value any) {
	w.out.Write(w.start(name))
	w.encoder.Encode(value) // no field of a reply can fail
	w.out.Truncate(w.out.Len() - len("\n"))
	w.out.WriteByte(',')
}
