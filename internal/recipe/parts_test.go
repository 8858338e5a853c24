package recipe

import (
	"bytes"
	"fmt"
	"math"
	"testing"

	"github.com/paraphrase/paraphrase/internal/testenv"
	"github.com/paraphrase/paraphrase/text/wordvec"
)

// Whichever classifiers the recipe "best" chooses, the part that is saved must score
// as the one that was validated, and account for its score.
func TestEveryCandidateSurvivesSaving(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	vectors, err := wordvec.New([]string{"buy", "get", "lose"}, [][]float32{{1, 0}, {1, 0.3}, {0, 1}})
	check(err)
	labels := make([]bool, 40)
	for i := range labels {
		labels[i] = i%2 == 0
	}
	trainer, err := NewTrainer(Settings{Recipe: "best", Vectors: vectors}, len(labels), labels)
	check(err)
	var pairs []*Pair
	for i := range labels {
		a := fmt.Sprintf("cat%d//NN/B-NP buy//VB/B-VP hat%d//NN/B-NP", i%7, i%5)
		b := fmt.Sprintf("cat%d//NN/B-NP %s//VB/B-VP hat%d//NN/B-NP", i%7, []string{"get", "lose"}[i%2], i%5)
		if i%3 == 0 {
			b += []string{" old//JJ men//NNS say//VB so//RB now//RB", " then//RB rob//VB two//CD big//JJ banks//NNS"}[i%2]
		}
		p, err := trainer.Prepare(testenv.Sentence(a), testenv.Sentence(b))
		check(err)
		pairs = append(pairs, p)
	}
	run := trainer.start(pairs)
	candidates, err := run.allModels(t.Context())
	check(err)
	for _, c := range candidates {
		validated, err := c.learner.Fit(t.Context(), run.items, labels)
		check(err)
		model := *trainer.model
		model.scorer, err = validated.(*fitted).part()
		check(err)
		var file bytes.Buffer
		check(model.Save(&file))
		saved, err := Read(&file, 0)
		check(err)
		loaded, err := saved.Open(vectors, nil)
		check(err)
		for i, trained := range pairs {
			p := loaded.Pair(loaded.Prepare(trained.a.sentence), loaded.Prepare(trained.b.sentence))
			sum, shares := loaded.Weigh(p)
			for _, share := range shares {
				sum += share.Share
			}
			if got, want := loaded.Score(p), validated.Score(i); !(math.Abs(got-want) < 1e-6 && math.Abs(sum-want) < 1e-6) {
				t.Fatalf("%s, pair %d: score %v and shares %v, want %v", c.name, i, got, sum, want)
			}
		}
	}
}
