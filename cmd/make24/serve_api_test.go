package main

import (
	"context"
	"encoding/json"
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
	"unicode/utf8"

	"example.com/make24"
)

func testHandler(t testing.TB, origins ...string) http.Handler {
	handler, err := newHandler(api{Timeout: time.Minute}, origins)
	if err != nil {
		t.Fatal(err)
	}
	return handler
}

func testAPI(timeout time.Duration) *api {
	return &api{Settings: make24.Settings{Workers: 1, MemoryLimit: 64 << 20}, Timeout: timeout}
}

type response struct {
	Code int
	Body []byte
}

func post(a *api, route, body string) (r response) {
	r.Code, r.Body = a.Answer(context.Background(), route, []byte(body))
	return r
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

func send(handler http.Handler, method, path, body string) *httptest.ResponseRecorder {
	response := httptest.NewRecorder()
	handler.ServeHTTP(response, httptest.NewRequest(method, path, strings.NewReader(body)))
	return response
}

func TestAPIRepliesAsTheCommandDoes(t *testing.T) {
	for _, c := range []struct{ route, body, flags string }{
		{"solve", `{"numbers":[3,3,8,8],"steps":true}`, "3 3 8 8 --steps"},
		{"solve", `{"numbers":"1 2 3 4","all":true,"trees":true,"limit":2}`, "1 2 3 4 --all --trees --limit 2"},
		{"solve", `{"numbers":[25,50,75,100,3,6],"target":340,"game":"countdown","closest":true}`, "25 50 75 100 3 6 --target 340 --game countdown --closest"},
		{"solve", `{"numbers":[3,3,8,8],"no_fractions":true,"engine":"postfix"}`, "3 3 8 8 --no-fractions --engine postfix"},
		{"check", `{"numbers":[3,3,8,8],"answer":"so \\boxed{3*8}","extract":true}`, `3 3 8 8 --extract --answer "so \boxed{3*8}"`},
		{"hint", `{"numbers":["A",5,5,5],"count":2}`, "A 5 5 5 --count 2"},
		{"solve", `{"numbers":[1,2,3,4],"all":true,"skip":1,"limit":1,"notation":"pretty"}`, "1 2 3 4 --all --skip 1 --limit 1 --notation pretty"},
		{"solve", `{"numbers":[3,3,8,8],"rules":{"no_fractions":true,"ops":"+-*/"}}`, "3 3 8 8 --no-fractions"},
		{"solve", `{"numbers":[4,6],"in_order":true,"join":true,"point":true,"lang":"zh"}`, "4 6 --in-order --join --point --lang zh"},
		{"reach", `{"numbers":[4,4,4,4],"from":0,"to":12}`, "4 4 4 4 --from 0 --to 12"},
		{"reach", `{"numbers":[4,4],"to":50,"join":true,"solutions":true,"notation":"latex"}`, "4 4 --to 50 --join --solutions --notation latex"},
		{"rate", `{"numbers":[1,5,5,5]}`, "1 5 5 5"},
		{"deal", `{"seed":7,"level":"hard","max":20,"to":50}`, "--seed 7 --level hard --max 20 --to 50"},
	} {
		want, _, _ := execute(t, t.Context(), "make24 "+c.route+" --json "+c.flags, "")
		if c.route == "deal" {
			want = `{"puzzles":[` + strings.TrimSpace(want) + "]}\n"
		}
		if status, got := new(api).Answer(t.Context(), c.route, []byte(c.body)); status != 200 || string(got) != want {
			t.Errorf("%s %s:\n got %d %s\nwant 200 %s", c.route, c.body, status, got, want)
		}
	}
}

var refusals = []struct {
	route, body string
	status      int
	says        string
}{
	{"nothing", `{}`, 404, "/api/solve"},
	{"solve", ``, 400, "one JSON object"},
	{"solve", `[3,3,8,8]`, 400, "one JSON object"},
	{"solve", `{"numbers":[1]} {}`, 400, "one JSON object"},
	{"solve", `{"numbers":[1]}}`, 400, "nothing after it"},
	{"solve", `{"numbers":[1]} ] x`, 400, "nothing after it"},
	{"solve", `null`, 400, "one JSON object"},
	{"solve", "{\"numbers\":[1],\"id\":\"\xff\"}", 400, "not UTF-8"},
	{"solve", `{"numbers":[1],"rules":{"joins":true}}`, 400, `unknown field "joins"`},
	{"check", `{"numbers":[4,6],"answer":["So 4*6","So 4+6"]}`, 400, "several replies"},
	{"reach", `{"numbers":[1],"to":10001}`, 422, "10000 targets"},
	{"solve", `{"numbers":[1`, 400, "cannot be read"},
	{"solve", `{}`, 400, `no field "numbers"`},
	{"solve", `{"numbers":[1,"x"]}`, 400, `"x" is not a number`},
	{"solve", `{"numbers":[1],"no_fraction":true}`, 400, `unknown field "no_fraction"`},
	{"solve", `{"numbers":[1],"all":"yes"}`, 400, `"all" cannot be this string`},
	{"solve", `{"numbers":[1],"game":"countdown"}`, 400, "no fixed target"},
	{"solve", `{"numbers":[1],"ops":"√","engine":"postfix"}`, 422, "no square roots"},
	{"solve", `{"numbers":"` + strings.Repeat("1 ", 21) + `"}`, 422, "21 numbers"},
	{"check", `{"numbers":[1]}`, 400, `no field "answer"`},
	{"deal", `{"count":1001}`, 400, "from 1 to 1000"},
	{"deal", `{"size":1.5}`, 400, "not a signed 64-bit integer"},
	{"deal", `{"max":1000000}`, 422, "100000 numbers"},
	{"deal", `{"deck":"1 1 1 1"}`, 400, "is solvable"},
}

func TestAPIErrors(t *testing.T) {
	check := func(got response, status int, says string) {
		t.Helper()
		var f refusal
		err := json.Unmarshal(got.Body, &f)
		if err != nil || got.Code != status || !strings.Contains(f.Error, says) {
			t.Errorf("got %d %s; want %d and a JSON error about %q", got.Code, got.Body, status, says)
		}
	}
	a := testAPI(time.Minute)
	for _, c := range refusals {
		check(post(a, c.route, c.body), c.status, c.says)
	}
	const endless = `{"numbers":"1 2 3 4 5 6 7 8 9","target":38103,"engine":"postfix"}`
	check(post(testAPI(300*time.Millisecond), "solve", endless), 422, "timed out after 300ms")
}

func TestAPIErrorsHaveCodes(t *testing.T) {
	a := testAPI(time.Minute)
	for body, want := range map[string]string{
		`{"numbers":"3388","after":"3+3=7"}`: `"code":"invalid","fault":{"code":`,
		`{"numbers":"3 3 8 z"}`:              `"code":"numbers","word":"z"`,
		`{"numbers":[1],"target":"ten"}`:     `"code":"target","word":"ten"`,
		`{"numbers":[1e999]}`:                `"code":"limit"`,
		`{"numbers":[1],"game":"go"}`:        `"code":"invalid"`,
	} {
		if got := string(post(a, "hint", body).Body); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", body, got, want)
		}
	}
}

// FuzzAPI checks that any body gets a reply in JSON.
func FuzzAPI(f *testing.F) {
	for _, c := range refusals {
		f.Add(c.route, c.body)
	}
	f.Add("check", `{"id":1,"numbers":[3,3,8,8],"target":24,"answer":"8/(3-8/3)","ops":"+-*/^"}`)
	a := testAPI(100 * time.Millisecond)
	f.Fuzz(func(t *testing.T, route, body string) {
		if routes[route] == nil {
			route = "solve"
		}
		if got := post(a, route, body); !json.Valid(got.Body) || !utf8.Valid(got.Body) {
			t.Errorf("got %d %s", got.Code, got.Body)
		}
	})
}

func TestLongSearchesCannotStarveShortOnes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := newGate(2)
		var group sync.WaitGroup
		errs := make([]error, 10)
		for i := range errs {
			group.Go(func() {
				_, errs[i] = within(t.Context(), 5*time.Second, func(ctx context.Context) (any, error) {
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
			if !errors.Is(err, errBusy) && err != timeoutError(5*time.Second) {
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
		stopped <- serve(ctx, listener, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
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
