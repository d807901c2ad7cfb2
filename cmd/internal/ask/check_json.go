package ask

import (
	"bytes"
	"encoding/json"
	"strconv"
	"strings"

	"example.com/make24"
)

// AppendJSON appends the line that [NewEncoder] writes for a reply, and for a verdict in a quarter of the time.
// Left to encoding/json, writing a verdict takes as long as reaching it.
func AppendJSON(b []byte, reply any) []byte {
	r, isVerdict := reply.(*CheckReply)
	if !isVerdict {
		return append(b, marshal(reply)...)
	}
	start := len(b)
	field := func(key string, isPresent bool, value any) {
		if isPresent {
			b = appendValue(append(b, key...), value)
		}
	}
	field(`,"line":`, r.Line != 0, &r.Line)
	field(`,"id":`, r.ID != nil, &r.ID)
	field(`,"numbers":`, r.Numbers != nil, &r.Numbers)
	field(`,"target":`, r.Target != nil, r.Target)
	field(`,"rules":`, r.Rules != make24.Rules{}, &r.Rules)
	field(`,"caveat":`, r.Caveat != "", &r.Caveat)
	field(`,"note":`, r.Note != "", &r.Note)
	field(`,"sample":`, r.Sample != nil, r.Sample)
	field(`,"correct":`, true, &r.Correct)
	field(`,"reason":`, true, (*string)(&r.Reason))
	field(`,"message":`, true, &r.Message)
	field(`,"extracted":`, r.Extracted != nil, r.Extracted)
	field(`,"marker":`, r.Marker != "", (*string)(&r.Marker))
	field(`,"offset":`, r.Offset != nil, r.Offset)
	field(`,"value":`, r.Value != nil, r.Value)
	field(`,"operations":`, r.Operations != nil, r.Operations)
	field(`,"missing":`, len(r.Missing) > 0, &r.Missing)
	field(`,"extra":`, len(r.Extra) > 0, &r.Extra)
	field(`,"fault":`, r.Fault != nil, r.Fault)
	field(`,"steps":`, r.Steps != nil, &r.Steps)
	b[start] = '{'
	return append(b, "}\n"...)
}

// appendValue writes the plainest values itself, and leaves the rest to encoding/json. The value is a pointer.
func appendValue(b []byte, value any) []byte {
	switch x := value.(type) {
	case *int:
		return strconv.AppendInt(b, int64(*x), 10)
	case *bool:
		return strconv.AppendBool(b, *x)
	case *string:
		if !strings.ContainsFunc(*x, func(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' }) {
			return append(append(append(b, '"'), *x...), '"')
		}
	case *json.RawMessage:
		if !bytes.ContainsAny(*x, " \t\n") {
			return append(b, *x...)
		}
	case *make24.Rat:
		if n, ok := x.Int64(); ok && n == int64(int32(n)) {
			return strconv.AppendInt(b, n, 10)
		}
	case *[]make24.Rat:
		b = append(b, '[')
		for i := range *x {
			b = append(appendValue(b, &(*x)[i]), ',')
		}
		return append(bytes.TrimSuffix(b, []byte(",")), ']')
	}
	return append(b, bytes.TrimSpace(marshal(value))...)
}
