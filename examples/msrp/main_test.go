package main

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/static/embedded"
)

// toySplit makes four pairs of each person. Half of them have a fragment.
func toySplit(people string) (s split) {
	for _, person := range strings.Fields(people) {
		first := fmt.Sprintf("The %s bought a ladder", person)
		for i, second := range []string{
			fmt.Sprintf("The %s purchased a ladder", person),
			fmt.Sprintf("Which rope did our %s lose", person),
			first + ", local news reports said late yesterday evening",
			first + ", robbed three banks and burned two old barns",
		} {
			s.pairs, s.labels = append(s.pairs, paraphrase.Pair{A: first + ".", B: second + "."}), append(s.labels, i%2 == 0)
		}
	}
	return s
}

func TestTables(t *testing.T) {
	encoder, err := embedded.English()
	if err != nil {
		t.Fatal(err)
	}
	var asked atomic.Int64
	byLength := text.NewStep(text.Identity{Name: "length", Hash: "1"}, func(_ context.Context, p [2]string) (text.Classification, error) {
		asked.Add(1)
		return text.Classification{Logits: []float32{float32(len(p[0]) - len(p[1]))}, Hidden: []float32{float32(len(p[0]))}}, nil
	})
	e := &experiment{
		train: toySplit("baker pilot farmer judge sailor dentist tailor miner poet guard"), test: toySplit("clerk coach"),
		seeds: 1, encoder: remember[string, text.Encoding](encoder), entailment: labeled{remember(byLength), []string{"longer"}},
	}

	var out strings.Builder
	if err := e.print(t.Context(), &out, []string{"recipes", "bases", "smk"}); err != nil {
		t.Fatal(err)
	}
	for _, row := range []string{"deep", "+ hidden vector", "encoder's vectors in context", "no chunks"} {
		_, rest, _ := strings.Cut(out.String(), "\n"+row)
		if !strings.HasPrefix(strings.TrimSpace(rest), "100.0") {
			t.Errorf("the row %q is missing, or not perfect on the toy pairs:\n%s", row, &out)
		}
	}
	if most := int64(2 * (len(e.train.pairs) + len(e.test.pairs))); asked.Load() > most {
		t.Errorf("the entailment model was asked %d times, want at most %d", asked.Load(), most)
	}
}
