package main

import (
	"io"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
)

func TestStalledUploadsLeaveRoomForSmallRequests(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := new(apiHandler)
		const small = `{"numbers":[4,6]}`
		large := small + strings.Repeat(" ", 2*smallBodyBytes)
		var clients []io.Closer
		for range 2 * roomBytes / maxBodyBytes {
			body, client := io.Pipe() // of unknown length, so it counts as the longest
			clients = append(clients, client)
			go a.ServeHTTP(httptest.NewRecorder(), httptest.NewRequest("POST", "/api/solve", body))
			io.WriteString(client, large)
		}
		synctest.Wait()
		status := func(body string) int { return send(a, "POST", "/api/solve", body).Code }
		if a.bodies.taken != roomBytes || status(small) != 200 || status(large) != 503 {
			t.Errorf("with %d bytes taken, a small request gets %d and a large one %d", a.bodies.taken, status(small), status(large))
		}
		for _, client := range clients {
			client.Close()
		}
		synctest.Wait()
		if a.bodies.taken != 0 || status(large) != 200 {
			t.Errorf("after the uploads, %d bytes are taken, and a large request gets %d", a.bodies.taken, status(large))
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
	if _, err := guardOrigins(new(apiHandler), []string{"friend.example"}); err == nil {
		t.Error("an origin without its scheme was taken")
	}
}
