package main

import (
	"fmt"
	"net"
	"time"

	"example.com/make24/cmd/internal/ask"
	"example.com/make24/cmd/internal/server"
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
		allowed, err := server.ParseOrigins(*origins)
		if err != nil {
			return err
		}
		handler, err := server.NewHandler(ask.API{Settings: settings, Lang: a.lang, Timeout: search.timeout}, allowed)
		if err != nil {
			return err
		}
		listener, err := net.Listen("tcp", *address)
		if err != nil {
			return err
		}
		fmt.Fprintf(a.stderr, "Listening on http://%v\n", listener.Addr())
		return server.Serve(cmd.Context(), listener, handler, search.timeout)
	}
	return cmd
}
