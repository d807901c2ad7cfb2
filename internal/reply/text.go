package reply

import (
	"regexp"
	"strings"

	"example.com/make24/internal/lazy"
)

// fence matches a Markdown fence or triple quotes, and captures what they hold.
var fence = lazy.Regexp("(?s)^(?:```(?:[a-zA-Z][\\w+-]*[ \t\r]*\n)?|\"\"\"|''')\\s*(.*?)\\s*(?:```|\"\"\"|''')?$")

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
	return trimAll(text, strings.TrimPrefix, " ", "\t", "\n", "$", "**", `\(`, `\[`, "!", ":")
}

// trimRightWrappers also drops the bracket that opens a remark.
func trimRightWrappers(text string) string {
	return trimAll(text, strings.TrimSuffix, `\ `, " ", "\t", "$", "**", `\)`, `\]`, " (", "（")
}

// trimAll trims each of some prefixes or suffixes until none is left.
func trimAll(text string, trim func(text, affix string) string, affixes ...string) string {
	for longer := ""; longer != text; {
		longer = text
		for _, affix := range affixes {
			text = trim(text, affix)
		}
	}
	return text
}

var bullet = lazy.Regexp(`^[ \t]*[-*] `)

func withoutBullet(line string) string { return without(bullet(), line) }

func without(pattern *regexp.Regexp, text string) string { return pattern.ReplaceAllString(text, "") }

// head and tail return at most n bytes from the start and from the end of text.
func head(text string, n int) string { return text[:min(len(text), n)] }
func tail(text string, n int) string { return text[max(0, len(text)-n):] }

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}

func lastLine(text string) string { return text[strings.LastIndexByte(text, '\n')+1:] }

// afterLast returns the text after the last of the given characters, or all of it.
func afterLast(text, characters string) string {
	return text[len(strings.TrimRightFunc(text, func(r rune) bool { return !strings.ContainsRune(characters, r) })):]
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
