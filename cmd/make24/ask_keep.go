package main

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
)

// keptKeys returns the JSON keys of the fields that --keep names. A name that the task's
// replies may have too gets "row_" before it, so that an old verdict never passes for the new.
func keptKeys(names []string, t task) (keys []json.RawMessage) {
	taken := jsonNames(reflect.TypeFor[failure](), replyType(t))
	for _, name := range names {
		if slices.Contains(taken, name) {
			name = "row_" + name
		}
		key, _ := json.Marshal(name) // a string cannot fail
		keys = append(keys, key)
	}
	return keys
}

func replyType(t task) reflect.Type {
	switch t.(type) {
	case *checkTask:
		return reflect.TypeFor[checkReply]()
	case *hintTask:
		return reflect.TypeFor[hintReply]()
	case *rateTask:
		return reflect.TypeFor[rateReply]()
	case *reachTask:
		return reflect.TypeFor[reachReply]()
	}
	return reflect.TypeFor[solveReply]()
}

// jsonNames returns the names that the fields of some structs have in JSON.
func jsonNames(structs ...reflect.Type) (names []string) {
	for _, t := range structs {
		for _, field := range reflect.VisibleFields(t) {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			if name != "" && name != "-" {
				names = append(names, name)
			}
		}
	}
	return names
}

// insertKept puts fields after the "line" of the last reply in out, which starts at that offset.
func insertKept(out *bytes.Buffer, start int, keys, values []json.RawMessage) {
	afterLine := start + bytes.IndexByte(out.Bytes()[start:], ',') + 1
	rest := string(out.Bytes()[afterLine:])
	out.Truncate(afterLine)
	for i, key := range keys {
		out.Write(key)
		out.WriteByte(':')
		json.Compact(out, values[i]) // the reader has checked it
		out.WriteByte(',')
	}
	out.WriteString(rest)
}
