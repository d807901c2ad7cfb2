package main

import (
	"fmt"
	"io"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"example.com/make24"
)

func newTestAPI(t testing.TB) *api {
	a, err := newAPI(searchOptions{timeout: time.Second, memoryMiB: 64, workers: 1}, make24.English)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func TestStalledUploadsLeaveRoomForSmallRequests(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := newTestAPI(t)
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

// dearestTiny are requests at the edge of what may skip the lanes.
var dearestTiny = []struct{ route, body string }{
	{"solve", `{"numbers":[997,991,983,977],"target":1000}`},
	{"solve", `{"numbers":[997,0,983,1000],"target":999,"allow_unused":true,"no_fractions":true}`},
	{"solve", `{"numbers":"1e3 9.97e2 1982/2 ９８３","target":"0.999e3","id":"` + strings.Repeat(`\u0041`, 30) + `"}`},
	{"check", `{"numbers":[997,991,983,977],"answer":"` + strings.Repeat("9", 31) + "/" + strings.Repeat("7", 32) + `"}`},
	{"check", `{"numbers":[997,991,983,977],"answer":"` + strings.Repeat("(", 31) + "1" + strings.Repeat(")", 31) + `"}`},
	{"check", `{"numbers":[1,1,1,1],"answer":"` + strings.Repeat("1*1=", 15) + `1"}`},
	{"check", `{"numbers":[1,1,2,2],"answer":"` + strings.Repeat("1+1=2 ", 10) + `"}`},
}

func TestOnlyCheapRequestsSkipTheLanes(t *testing.T) {
	a := newTestAPI(t)
	a.gate.fast = newLane(0, 0) // so that whatever needs a lane is turned away
	for _, c := range dearestTiny {
		if got := send(a, "POST", "/api/"+c.route, c.body); got.Code != 200 {
			t.Errorf("%s %s: got %d %s", c.route, c.body, got.Code, got.Body)
		}
	}
	const hand = `"numbers":[3,3,8,8]`
	for route, requests := range map[string][]string{
		"solve": {
			`"numbers":[1,2,3,4,5]`, `"numbers":[1e99,2,3,4]`, `"numbers":["1/7",2,3,4]`, hand + `,"target":1e99`,
			hand + `,"ops":"+-*/^"`, hand + `,"ops":"+-*/!"`, hand + `,"join":true`, hand + `,"rules":{"point":true}`,
			hand + `,"all":true`, hand + `,"engine":"postfix"`, `"numbers":"` + strings.Repeat("1 ", 200) + `x"`,
		},
		"check": {
			hand + `,"answer":"8^8^3^3"`, hand + `,"answer":"9e99"`, hand + `,"answer":"3*8","extract":true`,
			hand + `,"answer":"` + strings.Repeat("1+", 40) + `1"`,
		},
		"hint": {hand}, "rate": {hand}, "reach": {hand}, "deal": {""},
	} {
		for _, fields := range requests {
			if got := send(a, "POST", "/api/"+route, "{"+fields+"}"); got.Code != 503 {
				t.Errorf("%s {%s} skipped the lanes, and got %d", route, fields, got.Code)
			}
		}
	}
}

func BenchmarkDearestTinyRequest(b *testing.B) {
	a := newTestAPI(b)
	for i, c := range dearestTiny {
		b.Run(fmt.Sprint(c.route, i), func(b *testing.B) {
			for b.Loop() {
				send(a, "POST", "/api/"+c.route, c.body)
			}
		})
	}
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
		handler, err := guardOrigins(newTestAPI(t), strings.Fields(c.allowed))
		if err != nil {
			t.Fatal(err)
		}
		request, got := httptest.NewRequest(c.method, ours+"/api/solve", strings.NewReader(`{"numbers":[4,6]}`)), httptest.NewRecorder()
		request.Header.Set("Origin", c.origin)
		handler.ServeHTTP(got, request)
		isReadable := got.Header().Get("Access-Control-Allow-Origin") != ""
		allowsJSON := strings.Contains(got.Header().Get("Access-Control-Allow-Headers"), "Content-Type")
		if got.Code != c.status || isReadable != c.isReadable || allowsJSON != (c.status == 204) {
			t.Errorf("%+v: got %d %v", c, got.Code, got.Header())
		}
	}
	if _, err := guardOrigins(newTestAPI(t), []string{"friend.example"}); err == nil {
		t.Error("an origin without its scheme was taken")
	}
}
