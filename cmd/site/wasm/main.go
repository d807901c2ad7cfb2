//go:build js && wasm

// Command wasm puts package ask in a browser's worker, as the JavaScript function answer(route, body, milliseconds).
package main

import (
	"context"
	"syscall/js"
	"time"

	"example.com/make24"
	"example.com/make24/cmd/internal/ask"
)

// settings suit a phone, which may close a tab that takes much more memory.
var settings = make24.Settings{Workers: 1, MemoryLimit: 256 << 20}

func answer(_ js.Value, args []js.Value) any {
	route, body, timeout := args[0].String(), args[1].String(), time.Duration(args[2].Int())*time.Millisecond
	api := ask.API{Settings: settings, Timeout: timeout}
	status, reply := api.Answer(context.Background(), route, []byte(body))
	return map[string]any{"status": status, "text": string(reply)}
}

func main() {
	js.Global().Set("answer", js.FuncOf(answer))
	select {} // the function lasts only while the program runs
}
