package main

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// A pseudoTerminal has a game running in it.
type pseudoTerminal struct {
	*testing.T
	keyboard *os.File // also reads the screen
	device   *os.File // the game's side
	game     *exec.Cmd
	output   string // not yet awaited
}

// playInTerminal runs the game in a process of its own, as the line editor takes the real standard input.
// That process is the calling test again, which here turns into the command.
func playInTerminal(t *testing.T, env ...string) *pseudoTerminal {
	const isGame = "MAKE24_TEST_IS_GAME"
	if os.Getenv(isGame) != "" {
		os.Args = []string{"make24", "play", "timed", "--seed", "1"}
		main()
	}
	term := openTerminal(t)
	term.game = exec.CommandContext(t.Context(), os.Args[0], "-test.run", "^"+t.Name()+"$")
	term.game.Env = append(env, isGame+"=1")
	term.game.Stdin = term.device
	term.game.Stdout = term.device
	term.must(term.game.Start())
	return term
}

func openTerminal(t *testing.T) *pseudoTerminal {
	fd, err := unix.Open("/dev/ptmx", unix.O_RDWR|unix.O_NOCTTY|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	if err != nil {
		t.Skipf("there is no pseudo-terminal: %v", err)
	}
	term := &pseudoTerminal{T: t, keyboard: os.NewFile(uintptr(fd), "keyboard")}
	t.Cleanup(func() { term.keyboard.Close() })
	term.must(term.keyboard.SetDeadline(time.Now().Add(5 * time.Second)))
	term.must(unix.IoctlSetPointerInt(fd, unix.TIOCSPTLCK, 0))
	term.must(unix.IoctlSetWinsize(fd, unix.TIOCSWINSZ, &unix.Winsize{Row: 24, Col: 80}))
	number, err := unix.IoctlGetUint32(fd, unix.TIOCGPTN)
	term.must(err)
	term.device, err = os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	term.must(err)
	t.Cleanup(func() { term.device.Close() })
	return term
}

func (t *pseudoTerminal) must(err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v, after %q", err, t.output)
	}
}

// exchange types some keys, waits for a text, and returns what was written before it.
func (t *pseudoTerminal) exchange(keys, awaited string) (before string) {
	t.Helper()
	_, err := t.keyboard.WriteString(keys)
	t.must(err)
	buffer := make([]byte, 4096)
	for !strings.Contains(t.output, awaited) {
		n, err := t.keyboard.Read(buffer)
		t.must(err)
		t.output += string(buffer[:n])
	}
	before, t.output, _ = strings.Cut(t.output, awaited)
	return before
}

func (t *pseudoTerminal) exitStatus() int {
	t.game.Wait()
	return t.game.ProcessState.ExitCode()
}

func TestWideCharactersTakeTwoColumns(t *testing.T) {
	const backspace = "\x7f"
	cursorAt := func(column int) string { return fmt.Sprintf("\x1b[0K\x1b[%dG", column) } // after clearing the rest
	term := playInTerminal(t, "TERM=xterm", "LANG=zh_CN.UTF-8")
	term.exchange("", "> ")
	term.exchange("（１＋２）×3"+backspace, "> （１＋２）×"+cursorAt(14))
	term.exchange(backspace+backspace, "> （１＋２"+cursorAt(11))
	term.exchange(strings.Repeat(backspace, 4)+"退出\r", "共 0 题")
	if status := term.exitStatus(); status != exitDone {
		t.Errorf("got exit status %d", status)
	}
}

func TestCtrlCRestoresTheTerminal(t *testing.T) {
	term := playInTerminal(t, "TERM=xterm")
	term.exchange("", "> ")
	term.exchange("10 -", "10 -") // once it echoes, the editor has made Ctrl-C a key
	term.exchange("\x03", "Solved 0 of 0.")
	status := term.exitStatus()
	modes, err := unix.IoctlGetTermios(int(term.device.Fd()), unix.TCGETS)
	term.must(err)
	const usual = unix.ECHO | unix.ICANON | unix.ISIG
	if status != exitInterrupted || modes.Lflag&usual != usual {
		t.Errorf("got exit status %d and the modes %#x", status, modes.Lflag)
	}
}

func TestDumbTerminalGetsNoEscapes(t *testing.T) {
	term := playInTerminal(t, "TERM=dumb")
	output := term.exchange("", "> ") + term.exchange("1 +\r", "> ") + term.exchange("q\r", "best streak 0.")
	if status := term.exitStatus(); status != exitDone || strings.Contains(output, "\x1b") || !strings.Contains(output, "Not yet") {
		t.Errorf("got exit status %d and %q", status, output)
	}
}
