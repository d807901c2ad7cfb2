package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image/png"
	"testing"
)

// The tests that compile the program, weigh the site and run it are in the module browser.

func TestAssemble(t *testing.T) {
	s, err := assemble([]byte("program"), nil)
	if err != nil {
		t.Fatal(err)
	}
	for name, content := range s {
		if name != offlineName && !bytes.Contains(s[offlineName], fmt.Appendf(nil, "%q:%q", name, integrity(content))) {
			t.Errorf("%s is not kept for offline use", name)
		}
	}
	other, _ := assemble([]byte("Program"), nil)
	if bytes.Equal(other[offlineName], s[offlineName]) {
		t.Error("a new program leaves the service worker as it was, so no browser would fetch it")
	}

	var manifest struct{ Icons []struct{ Src, Sizes string } }
	if err := json.Unmarshal(s["manifest.json"], &manifest); err != nil || len(manifest.Icons) == 0 {
		t.Fatalf("the manifest has the icons %v, %v", manifest.Icons, err)
	}
	for _, icon := range manifest.Icons {
		config, err := png.DecodeConfig(bytes.NewReader(s[icon.Src]))
		if got := fmt.Sprint(config.Width, "x", config.Height); err != nil || got != icon.Sizes {
			t.Errorf("%s is %s, %v; want %s", icon.Src, got, err, icon.Sizes)
		}
	}
}
