package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"sync"
)

const (
	maxBodyBytes = 1 << 20

	// A body of up to smallBodyBytes costs no more than its connection's own buffer, and is always read.
	// Larger ones share roomBytes, so that slow or stalled uploads cannot fill the memory.
	smallBodyBytes = 4 << 10
	roomBytes      = 24 << 20
)

var errTooBig = &StatusError{Status: http.StatusRequestEntityTooLarge, Code: "limit", Message: "the body is longer than 1 MiB"}

// A bodyRoom counts the bytes that are set aside for large bodies.
type bodyRoom struct {
	mutex sync.Mutex
	taken int64
}

func (room *bodyRoom) take(size int64) bool {
	room.mutex.Lock()
	defer room.mutex.Unlock()
	if room.taken+size > roomBytes {
		return false
	}
	room.taken += size
	return true
}

func (room *bodyRoom) give(size int64) {
	room.mutex.Lock()
	defer room.mutex.Unlock()
	room.taken -= size
}

// read returns the body of a request, which holds its room until release is called.
// Room is taken only once the body has proved large, as a stated length costs the client nothing.
func (room *bodyRoom) read(w http.ResponseWriter, r *http.Request) (body []byte, release func(), err error) {
	in := http.MaxBytesReader(w, r.Body, maxBodyBytes)
	body, err = io.ReadAll(io.LimitReader(in, smallBodyBytes+1))
	release = func() {}
	if err == nil && len(body) > smallBodyBytes {
		size := r.ContentLength
		if size < 0 || size > maxBodyBytes {
			size = maxBodyBytes
		}
		if !room.take(size) {
			io.Copy(io.Discard, in) // a client that is still sending would miss the reply
			return nil, nil, errBusy
		}
		release = func() { room.give(size) }
		body, err = readRest(body, in, size)
	}
	if _, tooBig := errors.AsType[*http.MaxBytesError](err); tooBig {
		err = errTooBig
	} else if err != nil {
		err = fmt.Errorf("the body cannot be read: %w", err)
	}
	if err != nil {
		release()
		return nil, nil, err
	}
	return body, release, nil
}

// readRest reads into a buffer of the full size, since one that grows leaves as much again as garbage.
func readRest(start []byte, rest io.Reader, size int64) ([]byte, error) {
	whole := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	whole.Write(start)
	_, err := whole.ReadFrom(rest)
	return whole.Bytes(), err
}
