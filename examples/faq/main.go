// Faq is an HTTP service that matches a question against a list of frequently
// asked ones. It starts with a few built-in entries, or with those of a TSV, CSV
// or JSON Lines file that has the columns question and answer. Give an answer
// several wordings of its question, and it is found more often. A question that
// is about something else gets an empty list.
//
//	go run ./examples/faq [-addr 127.0.0.1:8080] [-entries FILE]
//
//	curl -G 127.0.0.1:8080/search -d k=2 --data-urlencode 'q=How can I reset my password?'
//	curl -X PUT 127.0.0.1:8080/entries/gift -d '{"question": "Do you sell gift cards?", "answer": "Yes."}'
//	curl -X DELETE 127.0.0.1:8080/entries/gift
//
// Changes are kept in memory only. There is no authentication, so put some in
// front of it before listening beyond loopback.
package main

import (
	"context"
	_ "embed"
	"flag"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"
)

//go:embed entries.tsv
var builtIn string

func main() {
	addr := flag.String("addr", "127.0.0.1:8080", "listen on this `address`")
	entries := flag.String("entries", "", "read questions and answers from this `file`")
	if flag.Parse(); flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err := run(*addr, *entries); err != nil {
		log.Fatal(err)
	}
}

func run(addr, path string) error {
	var entries io.Reader = strings.NewReader(builtIn)
	if path != "" {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer file.Close()
		entries = file
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	f, err := readFAQ(ctx, entries)
	if err != nil {
		return fmt.Errorf("reading the entries: %w", err)
	}
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return err
	}
	log.Printf("serving %d entries at http://%s/search?q=QUESTION", f.index.Len(), listener.Addr())
	return serve(ctx, listener, newHandler(f))
}

// serve answers requests until ctx ends, and then lets those in progress finish.
func serve(ctx context.Context, listener net.Listener, handler http.Handler) error {
	server := &http.Server{
		Handler:        handler,
		MaxHeaderBytes: maxRequestBytes,
		ReadTimeout:    requestTimeout,
		WriteTimeout:   2 * requestTimeout,
		IdleTimeout:    time.Minute,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), server.WriteTimeout)
	defer cancel()
	return server.Shutdown(grace)
}
