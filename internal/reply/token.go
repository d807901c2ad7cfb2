package reply

import (
	"cmp"
	"iter"
	"strings"

	"example.com/make24/internal/lazy"
)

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

// tokens has the special tokens of the model families, in lower case. Any other <|name|> is taken to end a turn.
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

	// Seed.
	{"<seed:think>", opensThought}, {"</seed:think>", closesThought},
	{"<seed:bos>system", opensPrompt}, {"<seed:bos>user", opensPrompt}, {"<seed:bos>assistant", closesPrompt}, {"<seed:eos>", endsTurn},

	// Cohere's Command.
	{"<|start_thinking|>", opensThought}, {"<|end_thinking|>", closesThought},
	{"<|system_token|>", opensPrompt}, {"<|user_token|>", opensPrompt}, {"<|chatbot_token|>", closesPrompt},

	// MiniMax.
	{"<mm:think>", opensThought}, {"</mm:think>", closesThought}, {"[e~[", endsTurn},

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

var otherToken = lazy.Regexp(`^<[|｜][\w▁]+[|｜]>`)

// tokenAt returns the special token with which a text in lower case starts. If there is none, the length is 0.
func tokenAt(lower string) (length int, r role) {
	if lower[0] != '<' && lower[0] != '[' && !strings.HasPrefix(lower, "◁") && !strings.HasPrefix(lower, "assistant") {
		return 0, endsTurn // no token starts otherwise
	}
	for _, t := range tokens {
		if strings.HasPrefix(lower, t.text) {
			return len(t.text), t.role
		}
	}
	return len(otherToken().FindString(head(lower, maxLead))), endsTurn
}

// splitAtTokens yields the text before each special token, with the token's role. The end of the transcript ends a turn.
func splitAtTokens(transcript string) iter.Seq2[string, role] {
	return func(yield func(string, role) bool) {
		lower, from := lowerASCII(transcript), 0
		for at := 0; at < len(lower); {
			length, r := tokenAt(lower[at:])
			if length > 0 {
				if !yield(transcript[from:at], r) {
					return
				}
				from = at + length
			}
			at += max(1, length)
		}
		yield(transcript[from:], endsTurn)
	}
}

// A turn is what the model wrote after the last prompt, without special tokens. A model's own box is rewritten as LaTeX's.
type turn struct {
	spoken    string // all that is outside thoughts
	last      string // what follows the last token of a thought, unless a user has spoken since
	isThought bool   // last is a thought that is never closed
	unopened  string // what precedes a first </think> without a <think>: a thought that the prompt opened, unless the tag is a stray one
}

// tokenTexts has what stands in the place of a token.
var tokenTexts = [...]string{endsTurn: "\n", opensBox: `\boxed{`, closesBox: "}"}

func readTurn(transcript string) (t turn) {
	var spoken, last strings.Builder
	isPrompt, hasThought := false, false
	for text, r := range splitAtTokens(transcript) {
		if isPrompt && strings.TrimSpace(text) != "" {
			last.Reset()
		}
		switch {
		case r == closesPrompt: // start afresh
			t, spoken, last, isPrompt, hasThought = turn{}, strings.Builder{}, strings.Builder{}, false, false
		case isPrompt: // skip it, with any tokens that it quotes
		case r == closesThought && !hasThought:
			t.unopened, hasThought = last.String()+text, true
			spoken.Reset()
			last.Reset()
		default:
			last.WriteString(text + tokenTexts[r])
			if !t.isThought {
				spoken.WriteString(text + cmp.Or(tokenTexts[r], "\n"))
			}
			isPrompt = r == opensPrompt
			if r == opensThought || r == closesThought {
				t.isThought, hasThought = r == opensThought, true
				last.Reset()
			}
		}
	}
	t.spoken, t.last = afterSpeaker(spoken.String()), afterSpeaker(last.String())
	if opensBareThought(t.spoken) && !t.isThought {
		t.spoken, t.isThought = "", true
	}
	return t
}

// afterSpeaker drops a prompt that is written as a dialogue.
func afterSpeaker(text string) string {
	parts := strings.Split(text, "Assistant:")
	return strings.TrimSpace(parts[len(parts)-1])
}

// opensBareThought reports whether text starts as a thought of gpt-oss does without its special tokens: "analysisWe need".
func opensBareThought(text string) bool {
	rest, ok := strings.CutPrefix(text, "analysis")
	return ok && strings.IndexAny(rest, " :\r\n") != 0
}
