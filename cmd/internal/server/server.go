// Package server puts package ask and the page on HTTP, and bounds what its clients can make it do.
package server

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/make24/cmd/internal/ask"
	"example.com/make24/cmd/internal/page"
)

// NewHandler serves the page at /, and the API under /api/. The API's Settings.Workers is the count of
// cores for all requests together. Pages of the given origins may use the API, besides the server's own.
func NewHandler(a ask.API, origins Origins) (http.Handler, error) {
	if a.Timeout == 0 {
		return nil, errors.New("a server needs a --timeout above 0")
	}
	a.Schedule = newGate(a.Settings.Workers).run
	a.Settings.Workers = 1 // the gate shares out the cores
	mux := http.NewServeMux()
	mux.Handle("/api/", origins.guard(&apiHandler{api: a}))
	mux.Handle("/", http.FileServerFS(page.Files()))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", page.Policy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		mux.ServeHTTP(w, r)
	}), nil
}

// Serve answers requests until the context ends, and then lets those under way finish.
func Serve(ctx context.Context, listener net.Listener, handler http.Handler, searchTime time.Duration) error {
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
	api    ask.API
	bodies bodyBudget
}

var errNotPost = &ask.StatusError{Status: http.StatusMethodNotAllowed, Code: "invalid", Message: "the API takes POST, with a JSON object as the body"}

func (h *apiHandler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	route := strings.TrimPrefix(r.URL.Path, "/api/")
	if err := ask.CheckRoute(route); err != nil {
		writeError(w, err)
		return
	}
	if r.Method != http.MethodPost {
		w.Header().Set("Allow", http.MethodPost)
		writeError(w, errNotPost)
		return
	}
	body, share, err := h.bodies.read(w, r)
	defer h.bodies.taken.Add(-share)
	if err != nil {
		writeError(w, err)
		return
	}
	status, reply := h.api.Answer(r.Context(), route, body)
	writeReply(w, status, reply)
}

func writeError(w http.ResponseWriter, err error) {
	status, reply := ask.Refuse(err)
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

var errCrossOrigin = &ask.StatusError{Status: http.StatusForbidden, Code: "invalid",
	Message: "a page of another origin may not use this API; start the server with --allow-origin"}

// Origins are those of the other pages that may use the API.
type Origins []originPattern

// guard lets pages of the allowed origins use the API, by CORS, and refuses posts from pages of any other origin.
func (allowed Origins) guard(api http.Handler) http.Handler {
	protection := http.NewCrossOriginProtection()
	protection.SetDenyHandler(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { writeError(w, errCrossOrigin) }))
	protected := protection.Handler(api)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header, origin := w.Header(), r.Header.Get("Origin")
		header.Add("Vary", "Origin")
		if origin == "" || !slices.ContainsFunc(allowed, func(p originPattern) bool { return p.matches(origin) }) {
			protected.ServeHTTP(w, r)
			return
		}
		header.Set("Access-Control-Allow-Origin", origin)
		if r.Method != http.MethodOptions {
			header.Set("Access-Control-Expose-Headers", "Retry-After")
			api.ServeHTTP(w, r)
			return
		}
		header.Set("Access-Control-Allow-Methods", http.MethodPost)
		header.Set("Access-Control-Allow-Headers", "Content-Type, Authorization") // the second for a proxy in front
		header.Set("Access-Control-Max-Age", "3600")
		w.WriteHeader(http.StatusNoContent)
	})
}

// An originPattern is an origin as a browser sends it, with at most one * that stands for any text.
type originPattern string

func (p originPattern) matches(origin string) bool {
	before, after, hasStar := strings.Cut(string(p), "*")
	rest, hasStart := strings.CutPrefix(origin, before)
	return hasStart && (rest == "" && !hasStar || hasStar && strings.HasSuffix(rest, after))
}

var (
	defaultPorts = map[string]string{"http": "80", "https": "443"}
	hostPattern  = regexp.MustCompile(`^(\*\.)?[a-z0-9_.:-]+$`) // an IPv6 address has the colons
)

// ParseOrigins reads the values of --allow-origin; "*" is every origin. It refuses one that no browser would send.
func ParseOrigins(origins []string) (allowed Origins, err error) {
	for _, origin := range origins {
		u, err := url.Parse(strings.TrimSuffix(strings.ToLower(origin), "/"))
		switch {
		case strings.TrimSuffix(origin, "/") == "*":
			allowed = append(allowed, "*")
		case err != nil || u.Scheme == "" || u.User != nil || u.Host == "" || !isPort(u.Port()) || u.Path != "" || u.RawQuery != "" || u.Fragment != "":
			return nil, fmt.Errorf("--allow-origin takes a scheme, a host and perhaps a port, such as https://example.com:8080 or https://*.example.com, or *; not %q", origin)
		case !hostPattern.MatchString(u.Hostname()):
			return nil, fmt.Errorf("--allow-origin %q can match no page: write its host in ASCII (the xn-- form), with any * as the whole of its first part", origin)
		default:
			allowed = append(allowed, asBrowsersSend(u))
		}
	}
	return allowed, nil
}

func isPort(digits string) bool {
	_, err := strconv.ParseUint(digits, 10, 16)
	return err == nil || digits == ""
}

// asBrowsersSend writes an origin without its default port.
func asBrowsersSend(u *url.URL) originPattern {
	host := strings.TrimSuffix(u.Host, ":"+u.Port())
	if port := strings.TrimLeft(u.Port(), "0"); port != "" && port != defaultPorts[u.Scheme] {
		host += ":" + port
	}
	return originPattern(u.Scheme + "://" + host)
}
