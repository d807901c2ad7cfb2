package browser

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

// A firefox speaks Marionette, Firefox's own remote protocol, and so needs no other program.
// Each message is a length, a colon, and so many bytes of JSON.
type firefox struct {
	conn    net.Conn
	replies *bufio.Reader
}

type object = map[string]any

// The tests share one Firefox, which starts when the first needs it.
var (
	sharedFirefox = sync.OnceValues(startFirefox)
	stopFirefox   = func() {}
)

// A firefoxTab takes commands while it is in front.
type firefoxTab struct {
	firefox
	handle string
}

func newFirefoxTab(t *testing.T) firefoxTab {
	f, err := sharedFirefox()
	if errors.Is(err, exec.ErrNotFound) {
		t.Skipf("set FIREFOX, or install firefox-esr: %v", err)
	}
	var opened struct{ Handle string }
	if err == nil {
		err = f.callFor("WebDriver:NewWindow", object{"type": "tab"}, &opened)
	}
	tab := firefoxTab{f, opened.Handle}
	if err == nil {
		err = tab.toFront()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		var others []string
		if tab.toFront() == nil && f.callFor("WebDriver:CloseWindow", object{}, &others) == nil && len(others) > 0 {
			firefoxTab{f, others[0]}.toFront()
		}
	})
	return tab
}

func (f firefoxTab) toFront() error {
	return f.call("WebDriver:SwitchToWindow", object{"handle": f.handle}, nil)
}

func startFirefox() (f firefox, err error) {
	home, err := os.MkdirTemp("", "firefox")
	if err != nil {
		return f, err
	}
	stopFirefox = func() { os.RemoveAll(home) }
	if err := os.CopyFS(home, os.DirFS("testdata/firefox")); err != nil {
		return f, err
	}
	process := exec.Command(cmp.Or(os.Getenv("FIREFOX"), "firefox-esr"), "--headless", "--marionette", "--no-remote", "--profile", home)
	process.Env = append(os.Environ(), "HOME="+home, "TZ=UTC", "MOZ_HEADLESS_WIDTH=500", "MOZ_HEADLESS_HEIGHT=900",
		"MOZ_REMOTE_SETTINGS_DEVTOOLS=1", "MOZ_CRASHREPORTER_DISABLE=1")
	if err := process.Start(); err != nil {
		return f, err
	}
	stopFirefox = func() {
		process.Process.Kill()
		process.Wait()
		os.RemoveAll(home)
	}
	if !eventually(func() bool {
		port, _ := os.ReadFile(filepath.Join(home, "MarionetteActivePort"))
		if len(port) > 0 {
			f.conn, _ = net.Dial("tcp", "127.0.0.1:"+strings.TrimSpace(string(port)))
		}
		return f.conn != nil
	}) {
		return f, errors.New("the browser Firefox did not start")
	}
	f.replies = bufio.NewReader(f.conn)
	if _, err := f.receive(); err != nil { // a greeting
		return f, err
	}
	return f, f.call("WebDriver:NewSession", object{}, nil)
}

func (f firefox) receive() ([]byte, error) {
	f.conn.SetDeadline(time.Now().Add(2 * patience))
	var length int
	if _, err := fmt.Fscanf(f.replies, "%d:", &length); err != nil {
		return nil, err
	}
	message := make([]byte, length)
	_, err := io.ReadFull(f.replies, message)
	return message, err
}

// call runs a command, and decodes the value of its result into value, if that is not nil.
func (f firefox) call(command string, parameters object, value any) error {
	return f.callFor(command, parameters, &struct{ Value any }{value})
}

func (f firefox) callFor(command string, parameters object, result any) error {
	const isCommand, id = 0, 1 // one id does, as one command runs at a time
	request, err := json.Marshal([]any{isCommand, id, command, parameters})
	if err != nil {
		return err
	}
	if _, err := fmt.Fprintf(f.conn, "%d:%s", len(request), request); err != nil {
		return err
	}
	message, err := f.receive()
	if err != nil {
		return err
	}
	var failure struct{ Error, Message string }
	if err := json.Unmarshal(message, &[]any{nil, nil, &failure, result}); err != nil {
		return err
	}
	if failure.Error != "" {
		return fmt.Errorf("%s: %s: %s", command, failure.Error, failure.Message)
	}
	return nil
}

func (f firefox) load(address string) error {
	return f.call("WebDriver:Navigate", object{"url": address}, nil)
}

func (f firefox) reload() error { return f.call("WebDriver:Refresh", object{}, nil) }

func (f firefox) evaluate(expression string) (value string, err error) {
	err = f.call("WebDriver:ExecuteScript", object{"script": "return " + expression, "args": []any{}}, &value)
	return value, err
}

func (f firefox) screenshot() (image []byte, err error) {
	err = f.call("WebDriver:TakeScreenshot", object{"full": false}, &image)
	return image, err
}

func (f firefox) perform(device string, actions ...object) error {
	return f.call("WebDriver:PerformActions", object{"actions": []object{{"type": device, "id": device, "actions": actions}}}, nil)
}

func (f firefox) clickAt(x, y int) error {
	return f.perform("pointer",
		object{"type": "pointerMove", "x": x, "y": y},
		object{"type": "pointerDown", "button": 0},
		object{"type": "pointerUp", "button": 0})
}

func (f firefox) typeKey(key rune) error {
	if key == '\r' {
		key = '\uE007' // WebDriver's code for Enter
	}
	return f.perform("key", object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
}
