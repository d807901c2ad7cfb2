// Package page holds the files of the page that "make24 serve" serves. The page only draws: the rules of a round are in package game.
package page

import (
	"embed"
	"io/fs"
)

//go:embed files
var embedded embed.FS

// Files returns the page, with index.html at its root.
func Files() fs.FS {
	files, _ := fs.Sub(embedded, "files") // fails only for a malformed name
	return files
}
