package browser

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
)

func card(place int) string       { return fmt.Sprintf("#cards button:nth-child(%d)", place) }
func operator(sign string) string { return fmt.Sprintf("#operators [value='%s']", sign) }

func TestPlay(t *testing.T) {
	p := open(t)
	p.stackDeck(`deck: '3 3 8 8'`)
	p.choose("level", "hard")
	p.seeCards("3 3 8 8")

	// A step that the rules refuse leaves the cards alone, and undo takes back one that they allow.
	p.click(card(1), operator("-"), card(2))
	p.seeCards("0 8 8")
	p.click(card(2), operator("/"), card(1))
	p.see("#message", "divides by zero")
	p.click("#undo")
	p.seeCards("3 3 8 8")

	p.click(card(3), operator("/"), card(2))
	p.seeCards("3 8/3 8")
	p.click(card(1), operator("-"), card(2))
	p.seeCards("1/3 8")
	p.click(card(2), operator("/"), card(1))
	p.see("#message", "Correct! +3")
	p.see("#last", "8 ÷ (3 − 8 ÷ 3)")

	// The same by keyboard, with a hint that costs a point.
	p.seeCards("3 3 8 8")
	p.do(chromedp.KeyEvent("h3/2"))
	p.seeCards("3 8/3 8")
	p.see("#message", "The last step is a division.")
	p.do(chromedp.KeyEvent("1-"))
	p.waitFor(`document.querySelectorAll('[aria-pressed=true]').length === 2`)
	p.look("play")
	p.do(chromedp.KeyEvent("22/1"))
	p.see("#score", "5")
	p.see("#streak", "2")

	p.enter("#typed input", "3*8")
	p.see("#message", "3 and 8 are not used")
	p.enter("#typed input", "8/(3-8/3) = 24")
	p.see("#score", "8")
	p.click("#skip")
	p.see("#streak", "0")
}

func TestTimedCountdown(t *testing.T) {
	p := open(t)
	p.stackDeck(`deck: '3 6 25 50 75 100', target: 125`)
	p.choose("game", "countdown")
	p.choose("mode", "timed")
	p.waitFor(`document.querySelector('#hint').disabled`)
	p.seeCards("3 6 25 50 75 100")
	p.click(card(1), operator("-"), card(2))
	p.see("#message", "no negatives")
	p.look("countdown")
	p.click(card(6), operator("+"), card(3))
	p.see("#message", "Correct!")

	p.run(`const now = Date.now; Date.now = () => now() + 120_000`)
	p.see("#message", "Time is up. You solved 1")
	p.check(`document.querySelector('#table').disabled && document.activeElement.id === 'again'`)
	p.do(chromedp.KeyEvent("\r"))
	p.waitFor(`!document.querySelector('#table').disabled && document.querySelector('#score').innerText === '0'`)
}

func TestSolve(t *testing.T) {
	p := open(t)
	const background, numbers = "getComputedStyle(document.body).backgroundColor", "[name=numbers]"
	p.useScheme("light")
	light := p.text(background)
	if p.useScheme("dark"); p.text(background) == light {
		t.Errorf("the background is %s in both schemes", light)
	}
	p.click("[href='#solve']")
	p.enter(numbers, "1 4 5 6")
	p.see("#outcome", "2 distinct solutions")
	p.see("details[open] ol", "5 ÷ 4 = 5/4")
	p.check(`document.querySelectorAll('details[open] circle').length === 3`)
	p.look("solve")

	p.enter(numbers, "1 1 1 1")
	p.see("#outcome", "The closest is 4, which is 20 away.")
	p.enter(numbers, "1 2 3 4 5 6 7 8 9 10 J Q K")
	p.see("#outcome", "too large to list")
	p.look("large")

	p.enter(numbers, "<b>3</b> 8")
	p.see("#outcome", `"<b>3</b>" is not a number`)
	p.check(`document.querySelector('#outcome b') === null`)
}
