package part_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/paraphrase/paraphrase/feature"
	"github.com/paraphrase/paraphrase/internal/testenv"
	"github.com/paraphrase/paraphrase/internal/wire"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/learn/boost"
	"github.com/paraphrase/paraphrase/learn/learntest"
	"github.com/paraphrase/paraphrase/part"
	"github.com/paraphrase/paraphrase/stack"
	"github.com/paraphrase/paraphrase/text/wordvec"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var (
	vectors   = must(wordvec.New([]string{"buy", "get", "lose"}, [][]float32{{1, 0}, {1, 0.3}, {0, 1}}))
	extractor = must(feature.New(feature.Settings{Vectors: vectors}))
	loading   = part.LoadSettings{Features: len(extractor.Names()), Vectors: vectors, Codecs: []part.Codec{
		part.NewCodec("counter", part.JSON[counter]{}), part.NewRowCodec("mean", part.JSON[mean]{}),
	}}
)

// toyPairs are paraphrases when the verb is "get". A third have a fragment.
func toyPairs() (pairs []*part.Pair, labels []bool) {
	for i := range 60 {
		a := fmt.Sprintf("cat%d//NN/B-NP buy//VB/B-VP hat%d//NN/B-NP", i%7, i%5)
		b := fmt.Sprintf("cat%d//NN/B-NP %s//VB/B-VP hat%d//NN/B-NP", i%7, []string{"get", "lose"}[i%2], i%5)
		if i%3 == 0 {
			b += []string{" old//JJ men//NNS say//VB so//RB now//RB", " then//RB rob//VB two//CD big//JJ banks//NNS"}[i%2]
		}
		p := must(part.NewPair(context.Background(), extractor, extractor.Prepare(testenv.Sentence(a)), extractor.Prepare(testenv.Sentence(b))))
		pairs, labels = append(pairs, p), append(labels, i%2 == 0)
	}
	return pairs, labels
}

// A counter is a user's classifier of pairs, and a mean one of rows.
type (
	counter struct{ Least float64 }
	mean    struct{}
)

func (c counter) Score(p *part.Pair) float64 { return float64(len(p.Links())) - c.Least }

func (mean) Score(row []float64) float64 { return (row[0] + row[len(row)-1]) / 2 }

func fixed[T any](c learn.Classifier[T]) learn.Learner[T] {
	return learn.LearnerFunc[T](func(context.Context, []T, []bool) (learn.Classifier[T], error) { return c, nil })
}

func builtInLearners() map[string]part.Learner {
	trees, fragments := part.TreeLearner(part.TreeSettings{Features: part.StandardFeatures}), part.FragmentLearner(part.FragmentSettings{})
	return map[string]part.Learner{
		"linear":   part.LinearLearner(part.LinearSettings{}),
		"cues":     part.CueLearner(part.CueSettings{}),
		"forest":   part.FeatureLearner(boost.Learner(boost.Settings{Trees: 40})),
		"logistic": part.FeatureLearner(learn.LogisticLearner(learn.LogisticSettings{})),
		"gaussian": part.GaussianLearner(part.GaussianSettings{}),
		"trees":    trees,
		"latent":   part.LatentLearner(part.LatentSettings{K: []int{4}, C: []float64{1}, Features: true}),
		"stack":    part.StackLearner(part.StackSettings{}, trees, fragments),
		"blend":    part.BlendLearner(part.Settings{}, trees, fragments),
	}
}

func TestLearnersKeepTheContract(t *testing.T) {
	pairs, labels := toyPairs()
	for name, l := range builtInLearners() {
		if err := learntest.Check(t.Context(), l, pairs, labels); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

// What is saved must score as what was validated, whether or not it is compact, and
// account for its score.
func TestEveryPartSurvivesSaving(t *testing.T) {
	pairs, labels := toyPairs()
	learners := builtInLearners()
	learners["fragments"] = part.FragmentLearner(part.FragmentSettings{})
	learners["own"] = part.StackLearner(part.StackSettings{Meta: fixed[[]float64](mean{})}, learners["stack"], fixed[*part.Pair](counter{2}))
	learners["bare stack"] = stack.Learner([]part.Learner{learners["trees"], learners["cues"]}, stack.Settings{})
	learners["gated"] = fixed[*part.Pair](&part.Gated{
		Linear: must(learners["linear"].Fit(t.Context(), pairs, labels)).(*part.Linear),
		Trees:  must(learners["forest"].Fit(t.Context(), pairs, labels)).(*part.Features).Model.(*boost.Forest),
		Gate:   part.Gate{Depth: 0.7, Ramps: []part.Ramp{{Feature: 1, From: 1, To: 3}}},
	})
	for name, l := range learners {
		const trained = 45
		validated := must(must(learn.Share(t.Context(), l, pairs)).Fit(t.Context(), pairs[:trained], labels[:trained]))
		var file bytes.Buffer
		if err := part.Save(&file, validated, loading.Codecs...); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		loaded := must(part.Load(&file, loading))
		for i, p := range pairs {
			want, got, sum := validated.Score(p), loaded.Score(p.Compact()), part.Explain(loaded, p).Sum()
			if !(math.Abs(got-want) < 1e-6 && math.Abs(sum-want) < 1e-6) {
				t.Fatalf("%s, pair %d: score %v and shares %v, want %v", name, i, got, sum, want)
			}
		}
	}
}

// A wrapper embeds one of the package's classifiers, but scores otherwise.
type wrapper struct{ *part.Linear }

func (w *wrapper) Score(p *part.Pair) float64 { return -w.Linear.Score(p) }

func TestOwnClassifierNeedsItsCodec(t *testing.T) {
	var file bytes.Buffer
	for _, c := range []part.Classifier{counter{}, &part.Features{Model: mean{}}, &wrapper{&part.Linear{}}} {
		if err := part.Save(&file, c); err == nil || !strings.Contains(err.Error(), "part_test.") {
			t.Errorf("saving %T gave %v", c, err)
		}
	}
	if err := part.Save(&file, counter{}, loading.Codecs...); err != nil {
		t.Fatal(err)
	}
	if _, err := part.Load(&file, part.LoadSettings{}); err == nil || !strings.Contains(err.Error(), `codec "counter"`) {
		t.Errorf("loading gave %v", err)
	}
}

var format = wire.Format{Kind: "pair classifier", Version: 1}

func enveloped(payload []byte) *bytes.Buffer {
	var e wire.Encoder
	var file bytes.Buffer
	must(e.Write(payload))
	must(0, format.Write(&file, &e))
	return &file
}

func TestUnknownKindIsNewer(t *testing.T) {
	var e wire.Encoder
	e.String("oracle")
	if _, err := part.Load(enveloped(e.Payload()), loading); !errors.Is(err, wire.ErrNewer) {
		t.Errorf("got %v", err)
	}
}

func FuzzLoad(f *testing.F) {
	pairs, labels := toyPairs()
	for _, l := range builtInLearners() {
		var file bytes.Buffer
		must(0, part.Save(&file, must(l.Fit(f.Context(), pairs, labels))))
		f.Add(must(format.Open(file.Bytes())).Rest())
	}
	f.Fuzz(func(t *testing.T, payload []byte) {
		c, err := part.Load(enveloped(payload), loading)
		if err != nil {
			return
		}
		c.Score(pairs[0])
		if a := part.Explain(c, pairs[0]); len(a.Features) > loading.Features {
			t.Errorf("%d shares for %d features", len(a.Features), loading.Features)
		}
	})
}
