package browser

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

// A proxy stands between one test's page and the server, or is the static site's host.
// Its own port gives the page a storage of its own.
type proxy struct {
	*httptest.Server
	form    form
	routes  *http.ServeMux
	forward *httputil.ReverseProxy
	trouble atomic.Pointer[http.HandlerFunc] // answers calls of the API in the server's place
	calls   atomic.Int32                     // of the API
	dropped atomic.Int32                     // held calls that the page gave up
	files   sync.Map                         // an http.HandlerFunc for each name, to answer in the place of that file
}

// sitePath is where the static site is, as it must work under any path.
const sitePath = "/games/make 24/"

func newProxy(t *testing.T, f form) *proxy {
	p := &proxy{form: f, routes: http.NewServeMux(), forward: httputil.NewSingleHostReverseProxy(server)}
	p.forward.ModifyResponse = addHarness
	p.forward.ErrorHandler = func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) }
	if f == served {
		p.routes.Handle("/", p.unlessReplaced(p.forward.ServeHTTP))
		p.routes.HandleFunc("/api/", p.call)
	} else {
		// As many hosts do, FileServer redirects index.html.
		p.routes.Handle("/", http.StripPrefix(sitePath, p.unlessReplaced(http.FileServer(http.Dir(site)).ServeHTTP)))
		p.replace("offline.js", http.NotFound) // or each test would leave a copy of the site in the browser
	}
	p.routes.HandleFunc("/harness.js", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "max-age=3600") // for the page offline
		http.ServeFile(w, r, "testdata/harness.js")
	})
	p.Server = serveOnNewPort(p.routes)
	t.Cleanup(p.shutDown)
	return p
}

var usedAddresses = map[string]bool{}

// serveOnNewPort passes over the port of an earlier test, whose storage the browser still has.
func serveOnNewPort(handler http.Handler) *httptest.Server {
	s := httptest.NewServer(handler)
	if usedAddresses[s.URL] {
		defer s.Close()
		return serveOnNewPort(handler)
	}
	usedAddresses[s.URL] = true
	return s
}

func (p *proxy) shutDown() {
	p.CloseClientConnections()
	p.Close()
}

func (p *proxy) address() string {
	if p.form == served {
		return p.URL + "/"
	}
	return p.URL + (&url.URL{Path: sitePath}).EscapedPath()
}

// unlessReplaced lets a test answer in the place of a file.
func (p *proxy) unlessReplaced(usual http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		handle, _ := p.files.Load(strings.TrimPrefix(r.URL.Path, "/"))
		if handle, isReplaced := handle.(http.HandlerFunc); isReplaced {
			handle(w, r)
		} else {
			usual(w, r)
		}
	}
}

func (p *proxy) replace(name string, handle http.HandlerFunc) { p.files.Store(name, handle) }
func (p *proxy) restore(name string)                          { p.files.Delete(name) }

func (p *proxy) call(w http.ResponseWriter, r *http.Request) {
	handle := p.forward.ServeHTTP
	if trouble := p.trouble.Load(); trouble != nil {
		handle = *trouble
	}
	p.calls.Add(1)
	handle(w, r)
}

func addHarness(response *http.Response) error {
	if response.Request.URL.Path != "/" {
		return nil
	}
	page, err := io.ReadAll(response.Body)
	response.Body.Close()
	response.Body = io.NopCloser(bytes.NewReader(withHarness(page)))
	response.Header.Del("Content-Length")
	return err
}

func withHarness(html []byte) []byte {
	return bytes.Replace(html, []byte("<title>"), []byte(`<script src="/harness.js"></script><title>`), 1)
}

// host serves a document beside the page, and returns its address.
func (p *proxy) host(html []byte) string {
	p.routes.HandleFunc("/document", func(w http.ResponseWriter, _ *http.Request) { w.Write(withHarness(html)) })
	return p.URL + "/document"
}

func (p *proxy) misbehave(trouble http.HandlerFunc) { p.trouble.Store(&trouble) }
func (p *proxy) mend()                              { p.trouble.Store(nil) }

// answer gives this reply to every call.
func (p *proxy) answer(status int, body string) {
	p.misbehave(func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		io.WriteString(w, body)
	})
}

// hangUp closes the connection of every call.
func (p *proxy) hangUp() {
	p.misbehave(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
}

// hold keeps calls waiting until release, which lets them and all later ones through.
func (p *proxy) hold() (release func()) {
	released := make(chan struct{})
	p.misbehave(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body) // or the server would not notice the page go
		r.Body = io.NopCloser(bytes.NewReader(body))
		select {
		case <-released:
			p.forward.ServeHTTP(w, r)
		case <-r.Context().Done():
			p.dropped.Add(1)
		}
	})
	return func() { close(released) }
}
