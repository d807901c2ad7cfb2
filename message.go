package make24

import (
	"os"
	"strings"
)

// A catalogue has all the words of one language. A key is a FaultCode, a HintKind after "hint:",
// or the name of a piece of a message. In an entry, $name stands for a fact.
type catalogue map[string]string

// say returns an entry with its facts filled in. They are given in pairs: a name, then its text.
func (c catalogue) say(key string, facts ...string) string {
	return os.Expand(c[key], func(name string) string {
		for i := 0; i < len(facts); i += 2 {
			if facts[i] == name {
				return facts[i+1]
			}
		}
		return ""
	})
}

// list writes numbers as in a sentence: "2, 3 and 5".
func (c catalogue) list(numbers []Rat) string {
	var names []string
	for _, x := range numbers[:min(len(numbers), maxNumbers)] {
		names = append(names, brief(x.String()))
	}
	if len(numbers) > maxNumbers {
		names = append(names, c["list:more"])
	}
	if len(names) < 2 {
		return strings.Join(names, "")
	}
	last := len(names) - 1
	return strings.Join(names[:last], c["list:comma"]) + c["list:and"] + names[last]
}

// brief cuts the middle out of a text that would swamp a message.
func brief(text string) string {
	const kept = 60 // characters at each end
	runes := []rune(text)
	if len(runes) <= 2*kept+1 {
		return text
	}
	return string(runes[:kept]) + "…" + string(runes[len(runes)-kept:])
}
