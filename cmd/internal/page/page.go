// Package page holds the files of the page, which "make24 serve" serves and cmd/site writes.
// The page only draws: the rules of a round are in package game.
package page

import (
	"embed"
	"io/fs"
)

//go:embed files
var embedded embed.FS

// Policy is the page's Content-Security-Policy. A worksheet brings its own styles.
const Policy = "default-src 'self'; style-src 'self' 'unsafe-inline'"

// Files returns the page, with index.html at its root.
func Files() fs.FS {
	files, _ := fs.Sub(embedded, "files") // fails only for a malformed name
	return files
}
