// Command site writes the page as plain files, which work under any path of any static host:
//
//	go run ./cmd/site DIR
//
// The files are those that "make24 serve" serves, but they ask package ask in the browser, as WebAssembly.
package main

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/make24/cmd/internal/page"
)

// ownFiles are added to the page's. One of them, channel.js, takes the place of the page's own.
//
//go:embed files
var ownFiles embed.FS

const (
	programName = "make24.wasm"
	offlineName = "offline.js"
)

// headOfSite takes the place of the scripts in index.html. A static host sends no policy.
const headOfSite = `<meta http-equiv="Content-Security-Policy" content="%s; script-src '%s' blob: 'wasm-unsafe-eval'; worker-src 'self' blob:; connect-src 'self' blob:">
<link rel="manifest" href="manifest.json">
<link rel="apple-touch-icon" href="icon-192.png">
<script>%s</script>
`

// These match what index.html links to.
var (
	scripts    = regexp.MustCompile(`(<script .*\n)+`)
	stylesheet = regexp.MustCompile(`<link rel="stylesheet" href="(.*)">`)
)

// A site holds the contents of each file, by its name.
type site map[string][]byte

func main() {
	if len(os.Args) != 2 || strings.HasPrefix(os.Args[1], "-") {
		fmt.Fprintln(os.Stderr, "usage: go run ./cmd/site DIR\n\nIt writes the page into DIR, as files for any static host.")
		os.Exit(2)
	}
	if err := write(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "site:", err)
		os.Exit(1)
	}
}

// write replaces the files of an earlier build, and leaves any others alone.
func write(folder string) error {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	program, runtime, err := compile()
	if err != nil {
		return err
	}
	s, err := assemble(program, runtime)
	if err != nil {
		return err
	}
	for name, content := range s {
		if err := os.WriteFile(filepath.Join(folder, name), content, 0o644); err != nil {
			return err
		}
	}
	return nil
}

// inlined are the packages in which a search spends its time. To inline in the others too would add 0.2 MB to the download.
var inlined = []string{"example.com/make24", "example.com/make24/internal/...", "math/...", "runtime", "internal/...", "sync/...", "slices", "maps", "cmp", "iter"}

// compile returns the WebAssembly program, and the script that the same Go release provides to run it.
func compile() (program, runtime []byte, err error) {
	folder, err := os.MkdirTemp("", "make24")
	if err != nil {
		return nil, nil, err
	}
	defer os.RemoveAll(folder)
	output := filepath.Join(folder, programName)
	build := []string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", output, "-gcflags=all=-l"}
	for _, pattern := range inlined {
		build = append(build, "-gcflags="+pattern+"=")
	}
	for _, name := range []string{"cardtext", "reply", "syntax", "words"} { // these read and write text, and do not search
		build = append(build, "-gcflags=example.com/make24/internal/"+name+"=-l")
	}
	if _, err := goForWasm(append(build, "example.com/make24/cmd/site/wasm")...); err != nil {
		return nil, nil, err
	}
	if program, err = os.ReadFile(output); err != nil {
		return nil, nil, err
	}
	root, err := goForWasm("env", "GOROOT")
	if err != nil {
		return nil, nil, err
	}
	runtime, err = os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	return program, runtime, err
}

func goForWasm(args ...string) (output string, err error) {
	cmd := exec.Command("go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return strings.TrimSpace(string(out)), nil
}

func assemble(program, runtime []byte) (site, error) {
	s := site{programName: program}
	if err := s.add(page.Files(), "."); err != nil {
		return nil, err
	}
	if err := s.add(ownFiles, "files"); err != nil {
		return nil, err
	}
	s["worker.js"] = slices.Concat(runtime, s["worker.js"])
	offline := s.take(offlineName)
	s["index.html"] = s.inline(s.take("index.html"))
	s[offlineName] = slices.Concat(s.describe(), offline)
	return s, nil
}

// inline moves the styles and the first scripts into the document, which can then show, and check the other files, by itself.
func (s site) inline(html []byte) []byte {
	html = stylesheet.ReplaceAllFunc(html, func(link []byte) []byte {
		return fmt.Appendf(nil, "<style>%s</style>", s.take(string(stylesheet.FindSubmatch(link)[1])))
	})
	loader := slices.Concat(s.take("notice.js"), s.take("load.js"))
	script := slices.Concat(s.describe(), loader)
	return scripts.ReplaceAllLiteral(html, fmt.Appendf(nil, headOfSite, page.Policy, integrity(script), script))
}

// take removes a file, and returns its contents.
func (s site) take(name string) []byte {
	defer delete(s, name)
	return s[name]
}

func (s site) add(files fs.FS, folder string) error {
	entries, err := fs.ReadDir(files, folder)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if s[entry.Name()], err = fs.ReadFile(files, path.Join(folder, entry.Name())); err != nil {
			return err
		}
	}
	return nil
}

// describe returns a line of JavaScript that defines "build". It differs for each, which is how a browser learns of a new one.
func (s site) describe() []byte {
	hashes := map[string]string{}
	for name, content := range s {
		hashes[name] = integrity(content)
	}
	files, _ := json.Marshal(hashes) // strings cannot fail
	return fmt.Appendf(nil, "const build = {id: '%.8x', programBytes: %d, files: %s};\n", sha256.Sum256(files), len(s[programName]), files)
}

// integrity returns a hash in the form that a browser checks.
func integrity(content []byte) string {
	hash := sha256.Sum256(content)
	return "sha256-" + base64.StdEncoding.EncodeToString(hash[:])
}
