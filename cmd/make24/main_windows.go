package main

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
