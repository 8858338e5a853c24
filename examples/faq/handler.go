package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"time"
)

const (
	maxRequestBytes = 16 << 10 // For the headers, and again for the body.
	maxMatches      = 20
	maxInProgress   = 64
	requestTimeout  = 5 * time.Second
)

func newHandler(f *faq) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /search", f.handleSearch)
	mux.HandleFunc("PUT /entries/{id}", f.handlePut)
	mux.HandleFunc("DELETE /entries/{id}", f.handleDelete)
	return limit(mux)
}

// limit bounds the requests in progress, and each one's size and time. A timeout
// ends the request's context, which stops its search.
func limit(next http.Handler) http.Handler {
	slots := make(chan struct{}, maxInProgress)
	admit := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		select {
		case slots <- struct{}{}:
			defer func() { <-slots }()
			next.ServeHTTP(w, r)
		default:
			w.Header().Set("Retry-After", "1")
			http.Error(w, "too many requests are in progress", http.StatusTooManyRequests)
		}
	})
	return http.MaxBytesHandler(http.TimeoutHandler(admit, requestTimeout, "the request took too long\n"), maxRequestBytes)
}

func (f *faq) handleSearch(w http.ResponseWriter, r *http.Request) {
	query := r.URL.Query()
	k, err := strconv.Atoi(cmp.Or(query.Get("k"), "3"))
	if err != nil || k < 1 || k > maxMatches {
		http.Error(w, fmt.Sprintf("k must be a number from 1 to %d", maxMatches), http.StatusBadRequest)
		return
	}
	matches, err := f.search(r.Context(), query.Get("q"), k)
	if r.Context().Err() != nil {
		http.Error(w, "the search was stopped", http.StatusServiceUnavailable)
		return
	}
	if err != nil {
		http.Error(w, "q: "+err.Error(), http.StatusBadRequest)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(matches) // It fails only if the client has gone.
}

func (f *faq) handlePut(w http.ResponseWriter, r *http.Request) {
	var e entry
	body, err := io.ReadAll(r.Body)
	if err == nil {
		err = json.Unmarshal(body, &e)
	}
	if err == nil {
		err = f.put(r.Context(), r.PathValue("id"), e)
	}
	switch _, tooLarge := errors.AsType[*http.MaxBytesError](err); {
	case err == nil:
		w.WriteHeader(http.StatusNoContent)
	case tooLarge:
		http.Error(w, fmt.Sprintf("the body is over %d bytes", maxRequestBytes), http.StatusRequestEntityTooLarge)
	case errors.Is(err, errFull):
		http.Error(w, err.Error(), http.StatusInsufficientStorage)
	default:
		http.Error(w, err.Error(), http.StatusBadRequest)
	}
}

func (f *faq) handleDelete(w http.ResponseWriter, r *http.Request) {
	if !f.index.Remove(r.PathValue("id")) {
		http.Error(w, "no entry has that ID", http.StatusNotFound)
		return
	}
	w.WriteHeader(http.StatusNoContent)
}
