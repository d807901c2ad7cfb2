package main

import "golang.org/x/sys/windows"

// enableEscapes turns on virtual-terminal output, and reports whether the console has it.
func enableEscapes() bool {
	var mode uint32
	if windows.GetConsoleMode(windows.Stdout, &mode) != nil {
		return false
	}
	return windows.SetConsoleMode(windows.Stdout, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}

// systemLocale returns the user's display language, which Windows does not put in the environment.
func systemLocale() string {
	names, _ := windows.GetUserPreferredUILanguages(windows.MUI_LANGUAGE_NAME)
	if len(names) == 0 {
		return ""
	}
	return names[0]
}
