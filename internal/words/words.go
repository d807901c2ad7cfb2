// Package words holds the library's messages, in one catalogue for each language.
package words

import (
	"os"
	"strings"
)

// A Catalogue has all the messages of one language. A key is a fault's code, a hint's kind after
// "hint:", or the name of a piece of a message. The keys of an operator end in its sign, as "rules:!" does.
// In a message, $name stands for a fact.
type Catalogue map[string]string

// Say returns a message with its facts filled in. They are given in pairs: a name, then its text.
func (c Catalogue) Say(key string, facts ...string) string {
	return os.Expand(c[key], func(name string) string {
		for i := 0; i < len(facts); i += 2 {
			if facts[i] == name {
				return facts[i+1]
			}
		}
		return ""
	})
}

// List writes items as in a sentence: "2, 3 and 5".
func (c Catalogue) List(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	return strings.Join(items[:last], c["list:comma"]) + c["list:and"] + items[last]
}

// Brief cuts the middle out of a text that would swamp a message.
func Brief(text string) string {
	const kept = 60 // characters at each end
	runes := []rune(text)
	if len(runes) <= 2*kept+1 {
		return text
	}
	return string(runes[:kept]) + "…" + string(runes[len(runes)-kept:])
}
