// Chatbot plays the 24 game in a chat, in English or Chinese. It stands on the library alone.
//
// It reads one message to a line, and prints its replies. To put it in a real chat, call reply
// from that service's handler, with a file for each conversation.
//
//	go run ./examples/chatbot chat.json
package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"math/rand/v2"
	"os"
	"strings"
	"time"

	"example.com/make24"
)

// A chat is all that the bot remembers of one conversation.
type chat struct {
	Language make24.Language
	Dealer   make24.Dealer
	Position make24.Position
	Hints    int // given since the last move
}

var prompts = map[make24.Language]string{
	make24.English: "Make %v with %v. Type a step, hint, undo, new, new 3388 or 中文.",
	make24.Chinese: "用 %[2]v 算出 %[1]v。请输入一步算式，或：提示、撤销、换题、换题 3388、English。",
}

var notAHand = map[make24.Language]string{make24.English: "A hand is four cards, such as A 5 5 5 or 3388.", make24.Chinese: "一手牌有四张，如 A 5 5 5 或 3388。"}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: chatbot FILE, where it keeps the conversation")
	}
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		text, err := reply(os.Args[1], lines.Text())
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(text)
	}
}

// reply answers one message. It keeps nothing but the file, so a restart loses nothing.
func reply(file, message string) (string, error) {
	c := chat{Dealer: make24.Dealer{Game: make24.Classic(), Level: make24.Easy, Seed: rand.Uint64()}}
	saved, err := os.ReadFile(file)
	if err == nil {
		err = json.Unmarshal(saved, &c)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	remark, err := c.take(ctx, strings.TrimSpace(message))
	if err != nil {
		return "", err
	}
	saved, err = json.Marshal(c)
	if err != nil {
		return "", err
	}
	prompt := fmt.Sprintf(prompts[c.Language], c.Position.Puzzle().Target, c.Position.Values())
	return strings.TrimSpace(remark + "\n" + prompt), os.WriteFile(file, saved, 0o600)
}

// take acts on a message, and returns what there is to say about it.
func (c *chat) take(ctx context.Context, message string) (string, error) {
	word := strings.ToLower(message)
	for _, command := range []string{"new", "换题"} {
		if hand, found := strings.CutPrefix(word, command); found && hand != "" && len(c.Position.Hand()) > 0 {
			return c.takeHand(hand), nil
		}
	}
	switch {
	case word == "new" || word == "换题" || len(c.Position.Hand()) == 0:
		return make24.Rules{}.Describe(c.Language), c.deal(ctx)
	case word == "english":
		c.Language = make24.English
	case word == "中文":
		c.Language = make24.Chinese
	case word == "undo" || word == "撤销":
		c.Position, c.Hints = c.Position.Undo(), 0
	case word == "hint" || word == "提示":
		hints, err := c.Position.Hints(ctx)
		if errors.Is(err, make24.ErrNoSolution) { // the hand is the player's own
			return c.Position.Puzzle().Rules.NoSolutionText(c.Language), nil
		}
		if err != nil {
			return "", err
		}
		c.Hints = min(c.Hints+1, len(hints))
		return hints[c.Hints-1].Text(c.Language), nil
	default:
		return c.judge(ctx, message)
	}
	return "", nil
}

func (c *chat) judge(ctx context.Context, answer string) (string, error) {
	next, verdict, err := c.Position.Enter(ctx, answer)
	switch {
	case err != nil:
		return "", err
	case verdict.Correct:
		return verdict.Text(c.Language), c.deal(ctx)
	case verdict.Reason == make24.ReasonUnfinished:
		c.Position, c.Hints = next, 0
		return "", nil
	}
	return verdict.Text(c.Language), nil
}

// takeHand starts on a hand of the player's own.
func (c *chat) takeHand(text string) string {
	game := c.Dealer.Game
	hand, err := game.ParseHand(text)
	if err != nil || len(hand) != game.Size {
		return notAHand[c.Language]
	}
	position, err := make24.Start(make24.Puzzle{Numbers: hand, Target: make24.Int(game.MinTarget), Rules: game.Rules})
	if err != nil {
		return err.Error()
	}
	c.Position, c.Hints = position, 0
	return ""
}

func (c *chat) deal(ctx context.Context) error {
	deal, err := c.Dealer.Deal(ctx)
	if err != nil {
		return err
	}
	c.Hints = 0
	c.Position, err = make24.Start(deal.Puzzle)
	return err
}
