//go:build !windows

package terminal

import (
	"github.com/peterh/liner"
)

// takesEscapes reports whether the terminal acts on escape sequences. It does not if TERM is dumb, or not set.
func takesEscapes() bool { return liner.TerminalSupported() }

// systemLocale has nothing to add, as the locale is in the environment.
func systemLocale() string { return "" }
