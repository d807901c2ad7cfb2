package server

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"example.com/make24/cmd/internal/ask"
)

func testHandler(t testing.TB, origins ...string) http.Handler {
	allowed, err := ParseOrigins(origins)
	if err != nil {
		t.Fatal(err)
	}
	handler, err := NewHandler(ask.API{Timeout: time.Minute}, allowed)
	if err != nil {
		t.Fatal(err)
	}
	return handler
}

func send(handler http.Handler, method, path, body string) *httptest.ResponseRecorder {
	response := httptest.NewRecorder()
	handler.ServeHTTP(response, httptest.NewRequest(method, path, strings.NewReader(body)))
	return response
}

func TestHTTPErrors(t *testing.T) {
	for _, c := range []struct {
		method, path, body string
		status             int
		says               string
	}{
		{"GET", "/api/nothing", "", 404, "/api/solve"},
		{"GET", "/api/solve", "", 405, "POST"},
		{"POST", "/api/solve", "{}", 400, "no field"},
		{"POST", "/api/solve", strings.Repeat(" ", maxBodyBytes+1), 413, "1 MiB"},
	} {
		got := send(testHandler(t), c.method, c.path, c.body)
		if got.Code != c.status || !strings.Contains(got.Body.String(), c.says) || got.Header().Get("Content-Type") != "application/json" {
			t.Errorf("got %d %s; want %d and a JSON error about %q", got.Code, got.Body, c.status, c.says)
		}
	}
}

func TestLongSearchesCannotStarveShortOnes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := newGate(2)
		var group sync.WaitGroup
		errs := make([]error, 10)
		for i := range errs {
			group.Go(func() {
				_, errs[i] = ask.Within(t.Context(), 5*time.Second, func(ctx context.Context) (any, error) {
					return g.run(ctx, func(ctx context.Context) (any, error) {
						<-ctx.Done()
						return nil, ctx.Err()
					})
				})
			})
		}
		time.Sleep(20 * time.Millisecond) // they have left the first lane, and queue for the second
		start := time.Now()
		if _, err := g.run(t.Context(), func(context.Context) (any, error) { return nil, nil }); err != nil || time.Since(start) > 0 {
			t.Errorf("a short search waited %v, and got %v", time.Since(start), err)
		}
		time.Sleep(time.Second) // they have left the second too
		if running, admitted := len(g[2].running), len(g[2].admitted); running != 1 || admitted != 5 {
			t.Errorf("%d long searches run, of %d admitted; want 1 of 5", running, admitted)
		}
		group.Wait()
		for _, err := range errs {
			if !errors.Is(err, errBusy) && err != ask.TimeoutError(5*time.Second) {
				t.Errorf("a long search got %v", err)
			}
		}
	})
}

func TestShutdownLetsARequestFinish(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	page, stopped := testHandler(t), make(chan error)
	go func() {
		stopped <- Serve(ctx, listener, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			interrupt()
			time.Sleep(20 * time.Millisecond)
			page.ServeHTTP(w, r)
		}), time.Minute)
	}()
	response, err := http.Get("http://" + listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	body, err := io.ReadAll(response.Body)
	if err := errors.Join(err, <-stopped); err != nil || !strings.Contains(string(body), "<title>make24</title>") {
		t.Errorf("got %v and %s", err, body)
	}
}

func TestStalledUploadsLeaveRoomForSmallRequests(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := new(apiHandler)
		const small = `{"numbers":[4,6]}`
		large := small + strings.Repeat(" ", 2*smallBodyBytes)
		var clients []io.Closer
		for range 2 * bodyBudgetBytes / maxBodyBytes {
			body, client := io.Pipe() // of unknown length, so it counts as the longest
			clients = append(clients, client)
			go a.ServeHTTP(httptest.NewRecorder(), httptest.NewRequest("POST", "/api/solve", body))
			io.WriteString(client, large)
		}
		synctest.Wait()
		status := func(body string) int { return send(a, "POST", "/api/solve", body).Code }
		if a.bodies.taken.Load() != bodyBudgetBytes || status(small) != 200 || status(large) != 503 {
			t.Errorf("with %d bytes taken, a small request gets %d and a large one %d", a.bodies.taken.Load(), status(small), status(large))
		}
		for _, client := range clients {
			client.Close()
		}
		synctest.Wait()
		if a.bodies.taken.Load() != 0 || status(large) != 200 {
			t.Errorf("after the uploads, %d bytes are taken, and a large request gets %d", a.bodies.taken.Load(), status(large))
		}
	})
}

func TestOrigins(t *testing.T) {
	const ours, friend, stranger = "http://example.com", "https://friend.example", "https://stranger.example"
	for _, c := range []struct {
		allowed, method, origin string
		status                  int
		isReadable              bool
	}{
		{"", "POST", "", 200, false}, // no browser
		{"", "POST", ours, 200, false},
		{"", "POST", stranger, 403, false},
		{"", "OPTIONS", stranger, 405, false},
		{friend, "POST", friend, 200, true},
		{"HTTPS://Friend.example/", "OPTIONS", friend, 204, true},
		{friend, "POST", stranger, 403, false},
		{"*", "POST", stranger, 200, true},
		{friend, "POST", friend + ".org", 403, false},
		{friend + ":443", "POST", friend, 200, true},
		{friend + ":80", "POST", friend, 403, false},
		{"http://[::1]:80", "POST", "http://[::1]", 200, true},
		{"http://localhost:5173", "POST", "http://localhost:5173", 200, true},
		{"https://*.friend.example", "POST", "https://a.b.friend.example", 200, true},
		{"https://*.friend.example", "POST", friend, 403, false},
		{"https://*.friend.example", "POST", "https://unfriend.example", 403, false},
		{"https://*.friend.example", "POST", "http://a.friend.example", 403, false},
		{"https://*.friend.example", "POST", "https://a.friend.example:8443", 403, false},
	} {
		handler := testHandler(t, strings.Fields(c.allowed)...)
		request, got := httptest.NewRequest(c.method, ours+"/api/solve", strings.NewReader(`{"numbers":[4,6]}`)), httptest.NewRecorder()
		request.Header.Set("Origin", c.origin)
		handler.ServeHTTP(got, request)
		isReadable := got.Header().Get("Access-Control-Allow-Origin") != ""
		allowsJSON := strings.Contains(got.Header().Get("Access-Control-Allow-Headers"), "Content-Type")
		if got.Code != c.status || isReadable != c.isReadable || allowsJSON != (c.status == 204) {
			t.Errorf("%+v: got %d %v", c, got.Code, got.Header())
		}
	}
	for _, origin := range []string{
		"", "friend.example", friend + "/page", friend + "?a=1",
		friend + "*", "https://*", "https://*friend.example", "https://me@friend.example", "https://朋友.example", friend + ":65536",
	} {
		if _, err := ParseOrigins([]string{stranger, origin}); err == nil {
			t.Errorf("%q was taken, though no browser sends it", origin)
		}
	}
}
