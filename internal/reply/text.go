package reply

import (
	"strings"
	"unicode/utf8"

	"example.com/make24/internal/lazy"
)

var fence = lazy.Regexp("(?s)^(?:```(?:[a-zA-Z][\\w+-]*[ \t\r]*\n)?|\"\"\"|''')(.*?)(?:```|\"\"\"|''')?$")

// withoutFence returns what a Markdown fence or triple quotes hold.
func withoutFence(text string) string {
	text = strings.TrimSpace(text)
	if _, isFenced := cutAnyPrefix(text, "```", `"""`, "'''"); isFenced {
		return strings.TrimSpace(fence().FindStringSubmatch(text)[1])
	}
	return text
}

// bold matches Markdown's bold where it cannot be a power.
var bold = lazy.Regexp(`^(?:\s*(?:\*\*|__))+|(?:\*\*|__)[.\s✅]*$|(?:\*\*)?(\s*=\s*)(?:\*\*)?`)

// withoutBold drops the bold around a line and its sides. Half of a pair may have gone with the label.
func withoutBold(text string) string {
	if strings.Contains(text, "**") || strings.Contains(text, "__") {
		text = bold().ReplaceAllString(text, "$1")
	}
	return strings.TrimSpace(text)
}

// withoutWrappers drops the marks of bold and of LaTeX's mathematics from both ends of an expression.
func withoutWrappers(text string) string {
	return withoutBold(trimLeftWrappers(trimRightWrappers(text)))
}

func trimLeftWrappers(text string) string {
	for isCut := true; isCut; {
		text, isCut = cutAnyPrefix(text, " ", "\t", "\n", "$", "**", `\(`, `\[`, "!", ":")
	}
	return text
}

// trimRightWrappers also drops the bracket that opens a remark.
func trimRightWrappers(text string) string {
	for isCut := true; isCut; {
		text, isCut = cutAnySuffix(text, `\ `, " ", "\t", "$", "**", `\)`, `\]`, " (", "（")
	}
	return text
}

func withoutBullet(line string) string {
	line, _ = cutAnyPrefix(strings.TrimLeft(line, " \t"), "- ", "* ")
	return line
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}

func lastLine(text string) string { return text[strings.LastIndexByte(text, '\n')+1:] }

// afterLast returns the text after the last of the given characters, or all of it.
func afterLast(text, characters string) string {
	at := strings.LastIndexAny(text, characters)
	if at < 0 {
		return text
	}
	_, size := utf8.DecodeRuneInString(text[at:])
	return text[at+size:]
}

func cutAnyPrefix(text string, prefixes ...string) (rest string, found bool) {
	for _, prefix := range prefixes {
		if strings.HasPrefix(text, prefix) {
			return text[len(prefix):], true
		}
	}
	return text, false
}

func cutAnySuffix(text string, suffixes ...string) (rest string, found bool) {
	for _, suffix := range suffixes {
		if strings.HasSuffix(text, suffix) {
			return text[:len(text)-len(suffix)], true
		}
	}
	return text, false
}

func hasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}

// lowerASCII lowers the case of text without moving any byte.
func lowerASCII(text string) string {
	b := []byte(text)
	for i, c := range b {
		if 'A' <= c && c <= 'Z' {
			b[i] = c + 'a' - 'A'
		}
	}
	return string(b)
}

func isASCIILetter(r rune) bool { return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' }

// wordLength returns how many ASCII letters text starts with.
func wordLength(text string) int { return len(text) - len(strings.TrimLeftFunc(text, isASCIILetter)) }

func startsWithDigit(text string) bool { return text != "" && '0' <= text[0] && text[0] <= '9' }
