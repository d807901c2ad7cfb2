package reply

import "strings"

// A role is what a model's special token does in a transcript.
type role uint8

const (
	opensThought role = iota
	closesThought
	opensPrompt  // what follows is not the model's
	closesPrompt // what went before is not the model's reply
	endsTurn
	opensBox
	closesBox
)

// tokens has the special tokens of the model families, in lower case. Beside these,
// any <|name|> at the end of a reply is taken to end the turn.
var tokens = []struct {
	text string
	role
}{
	// DeepSeek, Qwen and many prompts.
	{"<think>", opensThought}, {"</think>", closesThought},
	{"<thinking>", opensThought}, {"</thinking>", closesThought},
	{"<reasoning>", opensThought}, {"</reasoning>", closesThought},
	{"<thought>", opensThought}, {"</thought>", closesThought},
	{"<|begin_of_thought|>", opensThought}, {"<|end_of_thought|>", closesThought},
	{"<｜user｜>", opensPrompt}, {"<｜assistant｜>", closesPrompt},
	{"<|im_start|>system", opensPrompt}, {"<|im_start|>user", opensPrompt}, {"<|im_start|>assistant", closesPrompt},
	{"</s>", endsTurn}, {"<eos>", endsTurn}, {"<pad>", endsTurn},

	// Llama.
	{"<|start_header_id|>system", opensPrompt}, {"<|header_start|>system", opensPrompt},
	{"<|start_header_id|>user", opensPrompt}, {"<|start_header_id|>assistant<|end_header_id|>", closesPrompt},
	{"<|header_start|>user", opensPrompt}, {"<|header_start|>assistant<|header_end|>", closesPrompt},

	// Mistral.
	{"[think]", opensThought}, {"[/think]", closesThought},
	{"[inst]", opensPrompt}, {"[/inst]", closesPrompt},

	// Kimi.
	{"◁think▷", opensThought}, {"◁/think▷", closesThought},
	{"<|im_system|>", opensPrompt}, {"<|im_user|>", opensPrompt}, {"<|im_assistant|>assistant<|im_middle|>", closesPrompt},

	// Seed, and Cohere's Command.
	{"<seed:think>", opensThought}, {"</seed:think>", closesThought},
	{"<|start_thinking|>", opensThought}, {"<|end_thinking|>", closesThought},

	// Gemma.
	{"<|channel>thought", opensThought}, {"<channel|>", closesThought},
	{"<start_of_turn>user", opensPrompt}, {"<start_of_turn>model", closesPrompt}, {"<end_of_turn>", endsTurn},
	{"<|turn>system", opensPrompt}, {"<|turn>user", opensPrompt}, {"<|turn>model", closesPrompt}, {"<turn|>", endsTurn},

	// GLM.
	{"<|system|>", opensPrompt}, {"<|user|>", opensPrompt}, {"<|assistant|>", closesPrompt},
	{"<|begin_of_box|>", opensBox}, {"<|end_of_box|>", closesBox},

	// gpt-oss, with its special tokens and as it is decoded without them. See also opensBareThought.
	{"<|channel|>analysis<|message|>", opensThought}, {"<|channel|>final<|message|>", closesPrompt},
	{"<|start|>system", opensPrompt}, {"<|start|>developer", opensPrompt}, {"<|start|>user", opensPrompt},
	{"assistantanalysis", opensThought}, {"assistantfinal", closesPrompt},
}

// tokensByStart holds, for each first byte, the indexes of the tokens that start with it.
var tokensByStart = func() (indexes [256][]int) {
	for i, t := range tokens {
		indexes[t.text[0]] = append(indexes[t.text[0]], i)
	}
	return indexes
}()

// A token is one use of a special token.
type token struct {
	span
	role
}

// findTokens returns the special tokens of a text, in order.
func findTokens(text string) (found []token) {
	lower := lowerASCII(text)
	for at := 0; at < len(lower); at++ {
		for _, i := range tokensByStart[lower[at]] {
			if t := tokens[i]; strings.HasPrefix(lower[at:], t.text) {
				found = append(found, token{span{at, at + len(t.text)}, t.role})
				at += len(t.text) - 1
				break
			}
		}
	}
	return found
}

// ownWords returns the part of a transcript that may hold the answer, and whether that part is a thought that is never closed.
// It is what follows the last prompt or thought. A model's own box is rewritten as LaTeX's.
func ownWords(transcript string) (text string, isThought bool) {
	transcript, found := withoutEnding(transcript, findTokens(transcript))
	var own strings.Builder
	from, isPrompt := 0, false
	for _, t := range found {
		if t.role == endsTurn {
			continue
		}
		if !isPrompt {
			own.WriteString(transcript[from:t.start])
		}
		from = t.end
		switch {
		case t.role == opensPrompt:
			isPrompt = true
		case t.role == closesPrompt, !isPrompt && (t.role == opensThought || t.role == closesThought):
			own.Reset()
			isPrompt, isThought = false, t.role == opensThought
		case isPrompt:
		case t.role == opensBox:
			own.WriteString(`\boxed{`)
		case t.role == closesBox:
			own.WriteString("}")
		}
	}
	if !isPrompt {
		own.WriteString(transcript[from:])
	}
	text = own.String()
	const speaker = "Assistant:" // ends a prompt that is written as a dialogue
	if at := strings.LastIndex(text, speaker); at >= 0 {
		text = text[at+len(speaker):]
	}
	text, _ = withoutEnding(text, findTokens(text)) // the end token of a turn before a prompt
	text = strings.TrimSpace(text)
	return text, isThought || opensBareThought(text)
}

// opensBareThought reports whether text starts as a thought of gpt-oss does without its special tokens: "analysisWe need".
func opensBareThought(text string) bool {
	rest, ok := strings.CutPrefix(text, "analysis")
	return ok && strings.IndexAny(rest, " :\r\n") != 0
}

// withoutEnding drops from a text and its tokens what may follow an answer: the tokens with which
// a model ends and pads its turn, and whole thoughts with no more than closing words after them.
func withoutEnding(text string, found []token) (string, []token) {
	const longestName = 64
	for {
		text = strings.TrimRight(text, " \t\r\n")
		n := len(found)
		endsWithToken := n > 0 && found[n-1].end == len(text)
		tail := text[max(0, len(text)-longestName):]
		switch name := tail[max(0, strings.LastIndexByte(tail, '<')):]; {
		case endsWithToken && found[n-1].role == endsTurn:
			text, found = text[:found[n-1].start], found[:n-1]
		case isSpecial(name) && (n == 0 || found[n-1].end <= len(text)-len(name)):
			text = text[:len(text)-len(name)]
		case endsWithWholeThought(found) && isSignOff(text[found[n-1].end:]):
			text, found = text[:found[n-2].start], found[:n-2]
		default:
			return text, found
		}
	}
}

// endsWithWholeThought reports whether the last two tokens open and close a thought, which is not within another.
func endsWithWholeThought(found []token) bool {
	n := len(found)
	return n > 1 && found[n-2].role == opensThought && found[n-1].role == closesThought && (n == 2 || found[n-3].role != opensThought)
}

// isSignOff reports whether text has nothing that could be an answer, or take one back.
func isSignOff(text string) bool {
	return len(text) <= maxAnswer && !strings.ContainsAny(text, "<[{") && !hasOffer(text) && !secondThought().MatchString(text) &&
		labels(lowerASCII(text)+"\n", 0) == nil
}

func isSpecial(name string) bool {
	return strings.HasPrefix(name, "<|") && strings.HasSuffix(name, "|>") ||
		strings.HasPrefix(name, "<｜") && strings.HasSuffix(name, "｜>")
}
