// Cache keeps the answers of a slow service, such as a language model, and reuses one only for
// a question that means the same. A cache that goes by similarity alone answers "12/7" with the
// answer to "12*7". Here a strict detector rejects a question whose facts conflict with the
// cached one's, and each user has a cache of their own.
//
//	go run ./examples/cache
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/paraphrase/paraphrase"
)

// minProbability is above the detector's threshold, because a wrong answer costs more than asking again.
const minProbability = 0.8

// A cache is safe for concurrent use. It never forgets, so a real one also removes old entries.
type cache struct {
	index   *paraphrase.Index
	service func(ctx context.Context, question string) (string, error)
}

// ask returns the answer to a user's question, and whether it was in the cache.
func (c cache) ask(ctx context.Context, user, question string) (answer string, cached bool, err error) {
	hits, err := c.index.Find(ctx, question, paraphrase.SearchSettings{
		Rank: paraphrase.ByMeaning, K: 1, MinScore: minProbability, Tenant: user,
	})
	if err != nil {
		return "", false, err
	}
	if len(hits) > 0 {
		return hits[0].Payload, true, nil
	}

	answer, err = c.service(ctx, question)
	if err != nil {
		return "", false, err
	}
	entry := paraphrase.Entry{ID: fmt.Sprintf("%q %s", user, question), Tenant: user, Text: question, Payload: answer}
	return answer, false, c.index.Put(ctx, entry)
}

func main() {
	// The detectors of package pretrained recognise freer rewordings, and fit here too.
	d, err := paraphrase.Default()
	if err != nil {
		log.Fatal(err)
	}
	calls := 0
	c := cache{d.WithStrict(true).NewIndex(), func(context.Context, string) (string, error) {
		calls++
		return fmt.Sprint("answer ", calls), nil
	}}

	for _, q := range []struct{ user, question string }{
		{"ada", "How do I install Python 3.10?"},
		{"ada", "How to install Python 3.10"},
		{"ada", "How do I install Python 3.1?"},
		{"bob", "How do I install Python 3.10?"},
		{"bob", "What is 12*7?"},
		{"bob", "What's 12*7?"},
		{"bob", "What is 12/7?"},
	} {
		answer, cached, err := c.ask(context.Background(), q.user, q.question)
		if err != nil {
			log.Fatal(err)
		}
		if cached {
			answer += ", from the cache"
		}
		fmt.Printf("%s: %-31s %s\n", q.user, q.question, answer)
	}
}
