package main

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
)

var errCrossOrigin = &StatusError{Status: http.StatusForbidden, Code: "invalid",
	Message: "a page of another origin may not use this API; start the server with --allow-origin"}

// guardOrigins lets pages of the given origins use the API, by CORS, and refuses posts from those of any other. "*" is every origin.
func guardOrigins(api http.Handler, origins []string) (http.Handler, error) {
	protection := http.NewCrossOriginProtection()
	protection.SetDenyHandler(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { writeError(w, errCrossOrigin) }))
	var allowed []string
	for _, origin := range origins {
		origin = strings.TrimSuffix(strings.ToLower(origin), "/") // as a browser sends it
		allowed = append(allowed, origin)
		if origin == "*" {
			continue
		}
		if err := protection.AddTrustedOrigin(origin); err != nil {
			return nil, fmt.Errorf("--allow-origin takes an origin such as https://example.com:8080, or *: %w", err)
		}
	}
	protected := protection.Handler(api)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header, origin := w.Header(), r.Header.Get("Origin")
		header.Add("Vary", "Origin")
		if origin == "" || !slices.Contains(allowed, origin) && !slices.Contains(allowed, "*") {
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
	}), nil
}
