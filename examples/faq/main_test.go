package main

import (
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

func builtInFAQ(t *testing.T) *faq {
	t.Helper()
	f, err := readFAQ(t.Context(), strings.NewReader(builtIn))
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func send(h http.Handler, method, target, body string) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	h.ServeHTTP(w, httptest.NewRequest(method, target, strings.NewReader(body)))
	return w
}

func expect(t *testing.T, w *httptest.ResponseRecorder, status int, message string) {
	t.Helper()
	if w.Code != status || !strings.Contains(w.Body.String(), message) {
		t.Errorf("got %d %q, want %d and %q", w.Code, w.Body, status, message)
	}
}

func best(t *testing.T, h http.Handler, question string) match {
	t.Helper()
	w := send(h, "GET", "/search?k=1&q="+url.QueryEscape(question), "")
	var matches []match
	if err := json.Unmarshal(w.Body.Bytes(), &matches); err != nil || len(matches) > 1 {
		t.Fatalf("got %d %q, want at most one match", w.Code, w.Body)
	}
	return append(matches, match{})[0]
}

func TestSearch(t *testing.T) {
	h := newHandler(builtInFAQ(t))
	if m := best(t, h, "How can I reset my password?"); !m.Paraphrase || !strings.Contains(m.Answer, "Forgot password") {
		t.Errorf("a reworded question: got %+v", m)
	}
	if m := best(t, h, "The shoes are too small, so please return my money."); !strings.Contains(m.Answer, "30 days") {
		t.Errorf("a question on the same subject: got %+v", m)
	}
	expect(t, send(h, "GET", "/search?q=Who+painted+the+ceiling+of+the+chapel", ""), http.StatusOK, "[]")
}

func TestPutReplaceAndDelete(t *testing.T) {
	h := newHandler(builtInFAQ(t))
	const question = "Do you sell gift cards?"
	for _, answer := range []string{"Not yet.", "Yes."} {
		expect(t, send(h, "PUT", "/entries/gift", `{"question": "`+question+`", "answer": "`+answer+`"}`), http.StatusNoContent, "")
		if m := best(t, h, question); m.ID != "gift" || m.Answer != answer {
			t.Errorf("got %+v, want the answer %q", m, answer)
		}
	}
	expect(t, send(h, "PUT", "/entries/gift", `{"question": " ", "answer": "No."}`), http.StatusBadRequest, "")
	if m := best(t, h, question); m.Answer != "Yes." {
		t.Errorf("after a refused change: got %+v", m)
	}
	expect(t, send(h, "DELETE", "/entries/gift", ""), http.StatusNoContent, "")
	if m := best(t, h, question); m.ID == "gift" {
		t.Errorf("after deleting: got %+v", m)
	}
}

func TestBadRequests(t *testing.T) {
	h := newHandler(builtInFAQ(t))
	for _, c := range []struct {
		name, method, target, body string
		status                     int
		message                    string
	}{
		{"no question", "GET", "/search", "", 400, "q: "},
		{"not UTF-8", "GET", "/search?q=%ff", "", 400, "UTF-8"},
		{"long question", "GET", "/search?q=" + strings.Repeat("why+", 30*maxTokens), "", 400, strconv.Itoa(maxTokens)},
		{"k is 0", "GET", "/search?q=why&k=0", "", 400, "k must"},
		{"k is large", "GET", "/search?q=why&k=21", "", 400, "k must"},
		{"k is a word", "GET", "/search?q=why&k=all", "", 400, "k must"},
		{"wrong method", "POST", "/search", "", 405, ""},
		{"not JSON", "PUT", "/entries/x", "question=why", 400, "invalid character"},
		{"no answer", "PUT", "/entries/x", `{"question": "Why?"}`, 400, "answer"},
		{"large body", "PUT", "/entries/x", strings.Repeat(" ", maxRequestBytes+1), 413, "bytes"},
		{"unknown ID", "DELETE", "/entries/x", "", 404, "ID"},
	} {
		t.Run(c.name, func(t *testing.T) { expect(t, send(h, c.method, c.target, c.body), c.status, c.message) })
	}
}

func TestAFullListAllowsOnlyReplacing(t *testing.T) {
	f := builtInFAQ(t)
	f.capacity = f.index.Len()
	h, body := newHandler(f), `{"question": "Why?", "answer": "Because."}`
	expect(t, send(h, "PUT", "/entries/new", body), http.StatusInsufficientStorage, "entries")
	expect(t, send(h, "PUT", "/entries/2", body), http.StatusNoContent, "")
}

func TestBadFiles(t *testing.T) {
	for content, want := range map[string]string{
		"question,reply\nWhy is it so?,Because.\n":             "answer",
		"question,answer\nWhy is it so?,Because.\nAnd how?,\n": "line 3",
	} {
		if _, err := readFAQ(t.Context(), strings.NewReader(content)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want an error with %q", content, err, want)
		}
	}
}

func TestAnswersStayWithTheirQuestions(t *testing.T) {
	f := builtInFAQ(t)
	versions := []entry{{"Do you sell gift cards?", "Yes."}, {"Where is the nearest shop?", "In town."}}
	ctx, stop := context.WithCancel(t.Context())
	var writer sync.WaitGroup
	defer writer.Wait()
	defer stop()
	writer.Go(func() {
		for i := 0; ctx.Err() == nil; i++ {
			if err := f.put(t.Context(), "changing", versions[i%2]); err != nil {
				t.Error(err)
			}
		}
	})
	for range 100 {
		matches, err := f.search(t.Context(), versions[0].Question, 1)
		if err != nil {
			t.Fatal(err)
		}
		if len(matches) > 0 && matches[0].Probability == 1 && matches[0].entry != versions[0] {
			t.Fatalf("got %+v", matches[0])
		}
	}
}

func TestSlowRequestsTimeOutAndExcessOnesAreRefused(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := limit(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
			if r.URL.Path == "/slow" {
				time.Sleep(2 * requestTimeout)
			}
		}))
		for range maxInProgress {
			go func() { expect(t, send(h, "GET", "/slow", ""), http.StatusServiceUnavailable, "too long") }()
		}
		synctest.Wait()
		expect(t, send(h, "GET", "/", ""), http.StatusTooManyRequests, "too many")
		time.Sleep(3 * requestTimeout)
		expect(t, send(h, "GET", "/", ""), http.StatusOK, "")
	})
}

// A watchedListener says when it is closed.
type watchedListener struct {
	net.Listener
	closed chan struct{}
}

func (l watchedListener) Close() error {
	close(l.closed)
	return l.Listener.Close()
}

func TestShutdownLetsARequestFinish(t *testing.T) {
	inner, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	listener := watchedListener{inner, make(chan struct{})}
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	served := make(chan error, 1)
	go func() {
		served <- serve(ctx, listener, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			interrupt()
			<-listener.closed
			_, _ = io.WriteString(w, "finished")
		}))
	}()
	response, err := http.Get("http://" + listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if body, err := io.ReadAll(response.Body); err != nil || string(body) != "finished" {
		t.Errorf("got %q and %v", body, err)
	}
	if err := <-served; err != nil {
		t.Error(err)
	}
}
