package paraphrase_test

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/static/embedded"
)

// intents returns 60 model-written messages to a shop, ten in a row for each of six intents.
func intents(t testing.TB) (texts, groups []string) {
	t.Helper()
	content := must(os.ReadFile("cmd/paraphrase/testdata/intents.csv"))(t)
	for _, record := range must(csv.NewReader(bytes.NewReader(content)).ReadAll())(t)[1:] {
		texts, groups = append(texts, record[0]), append(groups, record[1])
	}
	return texts, groups
}

func intentPairs(t testing.TB) ([]paraphrase.Pair, []bool) {
	t.Helper()
	texts, groups := intents(t)
	pairs, labels, err := paraphrase.GroupPairs(t.Context(), texts, groups, paraphrase.GroupPairSettings{})
	if err != nil {
		t.Fatal(err)
	}
	return pairs, labels
}

// adapt fails the test unless adapting helps.
func adapt(t testing.TB, d *paraphrase.Detector, pairs []paraphrase.Pair, labels []bool, s paraphrase.AdaptSettings) *paraphrase.Detector {
	t.Helper()
	adapted, report, err := d.Adapt(t.Context(), pairs, labels, s)
	if err != nil || !report.Adapted {
		t.Fatalf("report %+v, error %v", report, err)
	}
	return adapted
}

// unseenIntentPairs are of the shop's domain, and the first four have one intent.
var unseenIntentPairs = []paraphrase.Pair{
	{A: "Is my parcel on its way?", B: "The shipment is late."},
	{A: "Refund my purchase.", B: "I would like to be paid back for the coat."},
	{A: "My password does not work.", B: "I am locked out of the site."},
	{A: "End these emails.", B: "Remove me from the newsletter."},
	{A: "Is my parcel on its way?", B: "My password does not work."},
	{A: "Refund my purchase.", B: "Remove me from the newsletter."},
}

func TestAdaptLearnsALooserSameness(t *testing.T) {
	texts, groups := intents(t)
	d := detector(t, "default")
	adapted, r, err := d.AdaptGroups(t.Context(), texts, groups, paraphrase.AdaptSettings{})
	if err != nil || !r.Adapted || !r.NewSpace || adapted.Info().Space == d.Info().Space {
		t.Fatalf("report %+v, error %v", r, err)
	}

	pairs, labels := intentPairs(t)
	if want := evaluate(t, d, pairs, labels).Accuracy; math.Abs(r.Before-want) > 1e-12 || r.Pairs != len(pairs) {
		t.Errorf("report %+v, but the original scores %v on %d pairs", r, want, len(pairs))
	}
	if !(r.AfterInterval.Low < r.After && r.After < r.AfterInterval.High && r.GainInterval.Low < r.Gain && r.Gain < r.GainInterval.High) {
		t.Errorf("an interval misses its figure: %+v", r)
	}

	truth := []bool{true, true, true, true, false, false}
	before, after := evaluate(t, d, unseenIntentPairs, truth), evaluate(t, adapted, unseenIntentPairs, truth)
	if after.Accuracy < 0.8 || after.Accuracy <= before.Accuracy {
		t.Errorf("accuracy on unseen texts went from %v to %v", before.Accuracy, after.Accuracy)
	}
}

func TestAdaptKeepsFactsUnlessToldToForget(t *testing.T) {
	// Even these labels, which ignore every fact, must not overrule the detector.
	pairs, labels := intentPairs(t)
	for _, thing := range strings.Fields("mug lamp chair") {
		for _, edit := range [][2]string{
			{"The # was delivered.", "The # was not delivered."},
			{"Refund 2 of my # orders.", "Refund 5 of my # orders."},
			{"Send the # to Anna.", "Send the # to Peter."},
			{"The shop owes the courier a #.", "The courier owes the shop a #."},
		} {
			pairs = append(pairs, paraphrase.Pair{A: strings.Replace(edit[0], "#", thing, 1), B: strings.Replace(edit[1], "#", thing, 1)})
			labels = append(labels, true)
		}
	}
	changed := []paraphrase.Pair{
		{A: "My card was declined.", B: "My card was not declined."},
		{A: "Refund 3 of my shoe orders.", B: "Refund 8 of my shoe orders."},
		{A: "Send the parcel to Maria.", B: "Send the parcel to David."},
		{A: "The bank owes the shop a refund.", B: "The shop owes the bank a refund."},
	}

	d := detector(t, "default")
	keeping := probabilities(t, adapt(t, d, pairs, labels, paraphrase.AdaptSettings{}), changed)
	forgetting := probabilities(t, adapt(t, d, pairs, labels, paraphrase.AdaptSettings{Forget: true}), changed)
	for i, p := range changed {
		if keeping[i] >= 0.5 || forgetting[i] < 0.5 {
			t.Errorf("%q: probability %.2f, and %.2f with Forget", p, keeping[i], forgetting[i])
		}
	}
}

func TestAdaptReturnsTheOriginalForMeaninglessLabels(t *testing.T) {
	pairs, labels := intentPairs(t)
	d, kept := detector(t, "default"), 0
	const trials = 6
	for seed := range uint64(trials) {
		rand.New(rand.NewPCG(seed, 0)).Shuffle(len(labels), func(i, j int) { labels[i], labels[j] = labels[j], labels[i] })
		adapted, r, err := d.Adapt(t.Context(), pairs, labels, paraphrase.AdaptSettings{})
		if err != nil || r.Adapted == (adapted == d) {
			t.Fatalf("report %+v, error %v", r, err)
		}
		if !r.Adapted {
			kept++
		}
	}
	if kept < trials-1 {
		t.Errorf("it kept the original in only %d of %d trials", kept, trials)
	}
}

func TestAdaptedDetectorsAreWhole(t *testing.T) {
	pairs, labels := intentPairs(t)
	base := detector(t, "default")
	once := adapt(t, base, pairs, labels, paraphrase.AdaptSettings{Workers: 1})
	if !bytes.Equal(saved(t, once), saved(t, adapt(t, base, pairs, labels, paraphrase.AdaptSettings{Workers: 3}))) {
		t.Error("the model depends on the number of workers")
	}
	if bytes.Contains(saved(t, once), []byte("Where is my parcel")) {
		t.Error("the model holds a text")
	}

	toy, toyLabels := toyPairs()
	for name, d := range map[string]*paraphrase.Detector{
		"default": once,
		"twice":   adapt(t, once, toy, toyLabels, paraphrase.AdaptSettings{Forget: true}),
		"trained": adapt(t, detector(t, paraphrase.RecipeLK), pairs, labels, paraphrase.AdaptSettings{}),
	} {
		loaded := must(paraphrase.Load(bytes.NewReader(saved(t, d)), paraphrase.Settings{}))(t)
		for _, p := range slices.Concat(probes, unseenIntentPairs) {
			want := must(d.Compare(p.A, p.B))(t)
			if got := must(loaded.Compare(p.B, p.A))(t); got != want {
				t.Errorf("%s, %q: %+v when loaded and swapped, want %+v", name, p, got, want)
			}

			e := must(d.Explain(p.A, p.B))(t)
			sum := e.Base
			for _, c := range e.Weights {
				sum += c.Share
			}
			if e.Probability != want.Probability || math.Abs(sum-e.Score) > 1e-6 {
				t.Errorf("%s, %q: the explanation sums to %v of %v, with probability %v", name, p, sum, e.Score, e.Probability)
			}
		}
	}
}

func TestAdaptWithAnEncoderThatGivesNoPieces(t *testing.T) {
	static := must(embedded.English())(t)
	service := text.NewStep(text.Identity{Name: "service", Hash: "1"}, func(ctx context.Context, input string) (text.Encoding, error) {
		encodings, err := static.Process(ctx, []string{input})
		if err != nil {
			return text.Encoding{}, err
		}
		return text.Encoding{Vector: encodings[0].Vector[:37]}, nil
	})
	pairs, labels := intentPairs(t)
	d := adapt(t, must(detector(t, "default").WithEncoder(service))(t), pairs, labels, paraphrase.AdaptSettings{})

	_, err := paraphrase.Load(bytes.NewReader(saved(t, d)), paraphrase.Settings{})
	wantError(t, err, "service")
	loaded := must(paraphrase.Load(bytes.NewReader(saved(t, d)), paraphrase.Settings{Encoder: service}))(t)
	if got, want := probabilities(t, loaded, unseenIntentPairs), probabilities(t, d, unseenIntentPairs); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAdaptRefusesBadInput(t *testing.T) {
	pairs, labels := intentPairs(t)
	texts, groups := intents(t)
	d := detector(t, "default")
	onPairs := func(ctx context.Context, pairs []paraphrase.Pair, labels []bool) error {
		_, _, err := d.Adapt(ctx, pairs, labels, paraphrase.AdaptSettings{})
		return err
	}
	onGroups := func(texts, groups []string) error {
		_, _, err := d.AdaptGroups(t.Context(), texts, groups, paraphrase.AdaptSettings{})
		return err
	}

	wantError(t, onPairs(t.Context(), nil, nil), "at least 16")
	wantError(t, onPairs(t.Context(), pairs[:15], labels[:15]), "at least 16")
	wantError(t, onPairs(t.Context(), pairs, labels[1:]), "labels")
	wantError(t, onPairs(t.Context(), pairs, make([]bool, len(pairs))), "both positive and negative")
	wantError(t, onGroups(texts, groups[1:]), "60 texts but 59 groups")
	wantError(t, onGroups(texts, texts), "no two different texts")
	wantError(t, onGroups(texts[:10], groups[:10]), "one group")
	wantError(t, onGroups(texts[7:13], groups[7:13]), "too few pairs")

	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if err := onPairs(ended, pairs, labels); !errors.Is(err, context.Canceled) {
		t.Errorf("with an ended context: %v", err)
	}

	const bad = 23
	pairs[bad].B, texts[bad] = " ", " "
	for _, err := range []error{onPairs(t.Context(), pairs, labels), onGroups(texts, groups)} {
		if item, ok := errors.AsType[*paraphrase.ItemError](err); !ok || item.Index != bad {
			t.Errorf("got %v, want an error about item %d", err, bad)
		}
	}
}

func TestGroupPairsFollowTheGroups(t *testing.T) {
	texts, groups := intents(t)
	groupOf := map[string]string{}
	for i, message := range texts {
		groupOf[message] = groups[i]
	}
	// Neither a repeat nor texts with no group give a paraphrase.
	texts, groups = append(texts, texts[0], "Hello.", "Good day."), append(groups, "login", "", "")

	for _, most := range []int{0, 10} {
		pairs, labels, err := paraphrase.GroupPairs(t.Context(), texts, groups, paraphrase.GroupPairSettings{Pairs: most})
		if err != nil || most > 0 && len(pairs) > most || most == 0 && len(pairs) < 50 {
			t.Fatalf("%d pairs of at most %d, error %v", len(pairs), most, err)
		}
		seen := map[paraphrase.Pair]bool{}
		for i, p := range pairs {
			if p.A == p.B || seen[p] || labels[i] != (groupOf[p.A] == groupOf[p.B] && groupOf[p.A] != "") {
				t.Errorf("%q is labelled %v, or is a repeat", p, labels[i])
			}
			seen[p], seen[paraphrase.Pair{A: p.B, B: p.A}] = true, true
		}
	}
}
