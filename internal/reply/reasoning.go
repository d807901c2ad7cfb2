package reply

import "strings"

// A boundary is a text before which nothing counts, as it ends the prompt or a thought, or starts a thought.
type boundary struct {
	text           string
	startsAThought bool
}

var boundaries = []boundary{
	{"<think>", true}, {"</think>", false},
	{"<thinking>", true}, {"</thinking>", false},
	{"<reasoning>", true}, {"</reasoning>", false},
	{"<|channel|>analysis<|message|>", true}, {"<|channel|>final<|message|>", false},
	{"<|im_start|>assistant", false},
	{"<|start_header_id|>assistant<|end_header_id|>", false},
}

// afterReasoning returns the part of a reply that may hold its answer,
// and whether that part is a thought that is never closed.
func afterReasoning(reply string) (text string, isThought bool) {
	end, isThought := lastBoundary(reply)
	text = reply[end:]
	const speaker = "Assistant:" // ends a prompt that is written as a dialogue
	if at := strings.LastIndex(text, speaker); at >= 0 {
		text = text[at+len(speaker):]
	}
	return strings.TrimSpace(text), isThought
}

// lastBoundary returns the offset after the last boundary, or 0.
func lastBoundary(text string) (end int, startsAThought bool) {
	for at := strings.LastIndexByte(text, '<'); at >= 0; at = strings.LastIndexByte(text[:at], '<') {
		for _, b := range boundaries {
			if hasPrefixFold(text[at:], b.text) {
				return at + len(b.text), b.startsAThought
			}
		}
	}
	return 0, false
}

// withoutEndTokens drops the tokens with which a model ends and pads its reply, such as <|endoftext|>.
func withoutEndTokens(reply string) string {
	for {
		reply = strings.TrimSpace(reply)
		at := strings.LastIndexByte(reply, '<')
		if at < 0 || !isEndToken(reply[at:]) {
			return reply
		}
		reply = reply[:at]
	}
}

func isEndToken(text string) bool {
	switch text {
	case "</s>", "<eos>", "<pad>", "<end_of_turn>":
		return true
	}
	return strings.HasPrefix(text, "<|") && strings.HasSuffix(text, "|>") ||
		strings.HasPrefix(text, "<｜") && strings.HasSuffix(text, "｜>")
}
