//go:build !windows

package main

// Only Windows has to be asked for escapes, or for its language.

func enableEscapes() bool  { return true }
func systemLocale() string { return "" }
