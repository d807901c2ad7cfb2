package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strings"
	"time"

	"example.com/make24/cmd/internal/page"
	"github.com/spf13/cobra"
)

func (a *app) serveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve a page to play on, and a JSON API",
		Example: `  make24 serve
  make24 serve --listen :8080 --timeout 2s
  curl -d '{"numbers": [3, 3, 8, 8]}' http://127.0.0.1:2424/api/solve`,
		Args: cobra.NoArgs,
	}
	address := cmd.Flags().String("listen", "127.0.0.1:2424", "the address to listen on; a host of 0.0.0.0, or none, opens it to other machines")
	origins := cmd.Flags().StringSlice("allow-origin", nil, "the `origins` of other pages that may use the API, such as https://example.com; * for all")
	search := searchOptions{timeout: 5 * time.Second, memoryMiB: 256}
	search.addFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		settings, err := search.settings()
		if err != nil {
			return err
		}
		handler, err := newHandler(api{Settings: settings, Lang: a.lang, Timeout: search.timeout}, *origins)
		if err != nil {
			return err
		}
		listener, err := net.Listen("tcp", *address)
		if err != nil {
			return err
		}
		fmt.Fprintf(a.stderr, "Listening on http://%v\n", listener.Addr())
		return serve(cmd.Context(), listener, handler, search.timeout)
	}
	return cmd
}

// newHandler serves the page at /, and the API under /api/. The API's Settings.Workers is the count of
// cores for all requests together. Pages of the given origins may use the API, besides the server's own.
func newHandler(a api, origins []string) (http.Handler, error) {
	if a.Timeout == 0 {
		return nil, errors.New("a server needs a --timeout above 0")
	}
	a.Schedule = newGate(a.Settings.Workers).run
	a.Settings.Workers = 1 // the gate shares out the cores
	guarded, err := guardOrigins(&apiHandler{api: a}, origins)
	if err != nil {
		return nil, err
	}
	mux := http.NewServeMux()
	mux.Handle("/api/", guarded)
	mux.Handle("/", http.FileServerFS(page.Files()))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", "default-src 'self'")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		mux.ServeHTTP(w, r)
	}), nil
}

// serve answers requests until the context ends, and then lets those under way finish.
func serve(ctx context.Context, listener net.Listener, handler http.Handler, searchTime time.Duration) error {
	const transferTime = 10 * time.Second
	server := &http.Server{
		Handler:        handler,
		ReadTimeout:    transferTime,
		WriteTimeout:   searchTime + 2*transferTime,
		IdleTimeout:    time.Minute,
		MaxHeaderBytes: 16 << 10,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.Background(), searchTime+time.Second)
	defer cancel()
	if server.Shutdown(grace) != nil {
		return server.Close() // only stalled clients are left
	}
	return nil
}

// An apiHandler answers POST /api/NAME.
type apiHandler struct {
	api    api
	bodies bodyRoom
}

var errNotPost = &StatusError{Status: http.StatusMethodNotAllowed, Code: "invalid", Message: "the API takes POST, with a JSON object as the body"}

func (h *apiHandler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	route := strings.TrimPrefix(r.URL.Path, "/api/")
	if err := checkRoute(route); err != nil {
		writeError(w, err)
		return
	}
	if r.Method != http.MethodPost {
		w.Header().Set("Allow", http.MethodPost)
		writeError(w, errNotPost)
		return
	}
	body, release, err := h.bodies.read(w, r)
	if err != nil {
		writeError(w, err)
		return
	}
	defer release()
	status, reply := h.api.Answer(r.Context(), route, body)
	writeReply(w, status, reply)
}

func writeError(w http.ResponseWriter, err error) {
	status, reply := refuse(err)
	writeReply(w, status, reply)
}

func writeReply(w http.ResponseWriter, status int, reply []byte) {
	if status == http.StatusServiceUnavailable {
		w.Header().Set("Retry-After", "1")
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	w.Write(reply) // fails only if the client has gone
}
