package browser

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// A firefox is a driver that speaks Marionette, Firefox's own remote protocol, and so needs no other program.
// Each message is a length, a colon, and so many bytes of JSON.
type firefox struct {
	conn    net.Conn
	replies *bufio.Reader
}

type object = map[string]any

func newFirefox(t *testing.T) firefox {
	path, err := exec.LookPath(cmp.Or(os.Getenv("FIREFOX"), "firefox-esr"))
	if err != nil {
		t.Skipf("set FIREFOX, or install firefox-esr: %v", err)
	}
	home, err := os.MkdirTemp("", "firefox") // not t.TempDir, which fails the test if a dying process still writes there
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(home) })
	if err := os.CopyFS(home, os.DirFS("testdata/firefox")); err != nil {
		t.Fatal(err)
	}
	process := exec.CommandContext(t.Context(), path, "--headless", "--marionette", "--no-remote", "--profile", home)
	process.Env = append(os.Environ(), "HOME="+home, "MOZ_REMOTE_SETTINGS_DEVTOOLS=1", "MOZ_CRASHREPORTER_DISABLE=1")
	if err := process.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { process.Wait() })

	var conn net.Conn
	if !eventually(func() bool {
		port, _ := os.ReadFile(filepath.Join(home, "MarionetteActivePort"))
		if len(port) > 0 {
			conn, _ = net.Dial("tcp", "127.0.0.1:"+strings.TrimSpace(string(port)))
		}
		return conn != nil
	}) {
		t.Fatal("Firefox did not start")
	}
	t.Cleanup(func() { conn.Close() })
	conn.SetDeadline(time.Now().Add(3 * patience))
	f := firefox{conn, bufio.NewReader(conn)}
	if _, err := f.receive(); err != nil { // a greeting
		t.Fatal(err)
	}
	if err := f.call("WebDriver:NewSession", object{}, nil); err != nil {
		t.Fatal(err)
	}
	return f
}

func (f firefox) receive() ([]byte, error) {
	var length int
	if _, err := fmt.Fscanf(f.replies, "%d:", &length); err != nil {
		return nil, err
	}
	message := make([]byte, length)
	_, err := io.ReadFull(f.replies, message)
	return message, err
}

// call runs a command, and decodes its result into value, if that is not nil.
func (f firefox) call(command string, parameters object, value any) error {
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
	result := struct{ Value any }{value}
	if err := json.Unmarshal(message, &[]any{nil, nil, &failure, &result}); err != nil {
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
