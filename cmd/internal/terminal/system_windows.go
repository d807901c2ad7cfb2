package terminal

import (
	"os"

	"golang.org/x/sys/windows"
)

// A Windows console prints escape sequences as they are, until it is told to act on them.
func init() {
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		console := windows.Handle(stream.Fd())
		var mode uint32
		if windows.GetConsoleMode(console, &mode) == nil { // it fails for a file or a pipe
			windows.SetConsoleMode(console, mode|windows.ENABLE_PROCESSED_OUTPUT|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING)
		}
	}
}

// takesEscapes reports whether the console acts on escape sequences. An old one refuses when it is told to, at the start.
func takesEscapes() bool {
	var mode uint32
	err := windows.GetConsoleMode(windows.Stdout, &mode)
	return err == nil && mode&windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING != 0 && os.Getenv("TERM") != "dumb"
}

// systemLocale returns the user's display language, which Windows does not put in the environment.
func systemLocale() string {
	names, _ := windows.GetUserPreferredUILanguages(windows.MUI_LANGUAGE_NAME)
	if len(names) == 0 {
		return ""
	}
	return names[0]
}
