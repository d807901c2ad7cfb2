package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// TestTranscript sends the lines of the transcript that start with "> ", and expects the rest.
// The bot starts afresh from its file for each, as it would after a restart.
func TestTranscript(t *testing.T) {
	want, err := os.ReadFile("testdata/transcript.txt")
	if err != nil {
		t.Fatal(err)
	}
	file := filepath.Join(t.TempDir(), "chat.json")
	seeded := `{"Dealer": {"v": 1, "deck": "1..13x4", "size": 4, "targets": "24", "level": "easy", "seed": "193"}}`
	if err := os.WriteFile(file, []byte(seeded), 0o600); err != nil {
		t.Fatal(err)
	}
	var got strings.Builder
	for line := range strings.Lines(string(want)) {
		message, isMessage := strings.CutPrefix(line, "> ")
		if !isMessage {
			continue
		}
		text, err := reply(file, message)
		if err != nil {
			t.Fatalf("%s: %v", message, err)
		}
		got.WriteString(line + text + "\n")
	}
	if diff := cmp.Diff(string(want), got.String()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestANewChatIsDealtAHand(t *testing.T) {
	text, err := reply(filepath.Join(t.TempDir(), "chat.json"), "hello")
	if err != nil || !strings.Contains(text, "Make 24 with [") {
		t.Errorf("got %q, %v", text, err)
	}
}
