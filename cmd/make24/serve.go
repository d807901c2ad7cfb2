package main

import (
	"context"
	"fmt"
	"net"
	"net/http"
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
		api, err := newAPI(search, a.lang)
		if err != nil {
			return err
		}
		guarded, err := guardOrigins(api, *origins)
		if err != nil {
			return err
		}
		listener, err := net.Listen("tcp", *address)
		if err != nil {
			return err
		}
		fmt.Fprintf(a.stderr, "Listening on http://%v\n", listener.Addr())
		return serve(cmd.Context(), listener, newHandler(guarded), search.timeout)
	}
	return cmd
}

func newHandler(api http.Handler) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/api/", api)
	mux.Handle("/", http.FileServerFS(page.Files()))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", "default-src 'self'")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		mux.ServeHTTP(w, r)
	})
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
