package paraphrase_test

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"slices"
	"testing"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/internal/testenv"
	"github.com/paraphrase/paraphrase/learn"
)

const (
	msrpTrain = "msrp/msr_paraphrase_train.txt"
	msrpTest  = "msrp/msr_paraphrase_test.txt"
)

var unlabeled = corpus.Settings{Labels: corpus.IgnoreLabels, Skip: func(*corpus.RowError) {}}

func TestRecipesOnMSRP(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	train, trainLabels := readPairs(t, testenv.Data(t, msrpTrain))
	test, testLabels := readPairs(t, testenv.Data(t, msrpTest))
	least := map[paraphrase.Recipe]float64{"fast": 0.78, "best": 0.785, "lk": 0.74, "smk": 0.74, "smk+lk": 0.765, "smk+lk+atc": 0.765, "tfkld": 0.74, "smk-wide": 0.75}
	for _, recipe := range paraphrase.Recipes() {
		t.Run(string(recipe), func(t *testing.T) {
			d := must(paraphrase.Train(t.Context(), train, trainLabels, paraphrase.TrainSettings{Recipe: recipe}))(t)
			m, info := evaluate(t, d, test, testLabels), d.Info()
			t.Logf("accuracy %.4f, F1 %.4f, AUC %.4f; held out %.4f; %d bytes; parts %q", m.Accuracy, m.F1, m.AUC, info.HeldOutAccuracy, len(saved(t, d)), info.Parts)
			if m.Accuracy < least[recipe] || recipe == paraphrase.RecipeFast && m.F1 < 0.84 {
				t.Errorf("accuracy %.4f (want %v), F1 %.4f", m.Accuracy, least[recipe], m.F1)
			}
		})
	}
}

var crossValidated = flag.String("cross-validate", "", "the recipe that TestCrossValidationOnMSRP trains on each of five folds")

// Every choice of the recipe is made again inside each fold.
func TestCrossValidationOnMSRP(t *testing.T) {
	if *crossValidated == "" {
		t.Skip("needs -cross-validate RECIPE")
	}
	pairs, labels := readPairs(t, testenv.Data(t, msrpTrain))
	learner := learn.LearnerFunc[paraphrase.Pair](func(ctx context.Context, pairs []paraphrase.Pair, labels []bool) (learn.Classifier[paraphrase.Pair], error) {
		d, err := paraphrase.Train(ctx, pairs, labels, paraphrase.TrainSettings{Recipe: paraphrase.Recipe(*crossValidated)})
		return learn.ClassifierFunc[paraphrase.Pair](func(p paraphrase.Pair) float64 {
			r, err := d.Compare(p.A, p.B)
			if err != nil {
				t.Error(err)
			}
			return r.Probability - d.Threshold()
		}), err
	})
	v := must(learn.CrossValidate(t.Context(), learner, pairs, labels, learn.FoldSettings{}))(t)
	t.Logf("accuracy %.4f ± %.4f, F1 %.4f, AUC %.4f", v.Accuracy.Mean, v.Accuracy.Deviation, v.F1.Mean, v.AUC.Mean)
	if *crossValidated == "best" && v.Accuracy.Mean < 0.805 {
		t.Errorf("accuracy %.4f, want 0.805", v.Accuracy.Mean)
	}
}

func TestCalibrationOnMSRP(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	train, trainLabels := readPairs(t, testenv.Data(t, msrpTrain))
	test, testLabels := readPairs(t, testenv.Data(t, msrpTest))
	for _, n := range []int{100, len(train)} {
		d := must(detector(t, "default").Calibrate(t.Context(), train[:n], trainLabels[:n], paraphrase.CalibrateSettings{}))(t)
		gap := must(learn.MeasureReliability(probabilities(t, d, test), testLabels, 10))(t).Error
		if t.Logf("%d pairs: calibration error %.4f, accuracy %.4f", n, gap, evaluate(t, d, test, testLabels).Accuracy); n > 100 && gap > 0.05 {
			t.Errorf("calibration error %.4f", gap)
		}
	}
}

// The pairs are model-written and model-labelled. No model may be trained or chosen on them.
func TestDefaultOnEverydayPairs(t *testing.T) {
	pairs, labels := readPairs(t, "testdata/everyday.tsv")
	m := evaluate(t, detector(t, "default"), pairs, labels)
	if t.Logf("accuracy %.3f", m.Accuracy); len(pairs) != 200 || m.Accuracy < 0.9 {
		t.Errorf("accuracy %.3f on %d pairs", m.Accuracy, len(pairs))
	}
}

func TestChangedNumberRanksBelowARewording(t *testing.T) {
	const order = "Send 5 boxes to Oslo."
	p := probabilities(t, detector(t, "default"), []paraphrase.Pair{{A: order, B: "Send 50 boxes to Oslo."}, {A: order, B: "Ship five boxes to Oslo."}})
	if p[0] >= 0.5 || p[1] < 0.5 {
		t.Errorf("got %v", p)
	}
}

func TestSharedSentencesLeaveTheProbabilityAlone(t *testing.T) {
	bare := []paraphrase.Pair{
		{A: "I want a refund.", B: "My printer is broken."},
		{A: "The refund was approved.", B: "The refund was not approved."},
		{A: "How do I reset my password?", B: "How can I reset my password?"},
	}
	var signed []paraphrase.Pair
	for _, p := range bare {
		const form = "Hello support team. %s Thank you for your help. This message is confidential."
		signed = append(signed, paraphrase.Pair{A: fmt.Sprintf(form, p.A), B: fmt.Sprintf(form, p.B)})
	}
	d := detector(t, "default")
	want := probabilities(t, d, bare)
	for _, d := range []*paraphrase.Detector{d, must(paraphrase.Load(bytes.NewReader(saved(t, d)), paraphrase.Settings{}))(t)} {
		if got := probabilities(t, d, signed); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
	e := must(d.Explain(signed[1].A, signed[1].B))(t)
	if e.Probability != want[1] || len(e.Conflicts) != 1 || signed[1].B[e.Conflicts[0].B[0].Start:][:3] != "not" {
		t.Errorf("probability %v, conflicts %v", e.Probability, e.Conflicts)
	}
}

func TestHastyTypingChangesNothing(t *testing.T) {
	d := detector(t, "default")
	for p, same := range map[paraphrase.Pair]bool{
		{A: "who are you", B: "Who are you?"}:                 true,
		{A: "WHO ARE YOU", B: "Who are you??"}:                true,
		{A: "What Time Is It", B: "what time is it?"}:         true,
		{A: "can i pay by card", B: "Can I pay by card?"}:     true,
		{A: "The shop is open.", B: "The shop is open?"}:      false,
		{A: "I like Turkey.", B: "I like turkey."}:            false,
		{A: "run ls -r", B: "Run ls -R"}:                      false,
		{A: "Mb", B: "mb"}:                                    false,
		{A: "US policy is strict", B: "us policy is strict"}:  false,
		{A: "What is 5!", B: "What is 5"}:                     false,
		{A: "Compute n!", B: "Compute n"}:                     false,
		{A: "run cd ..", B: "run cd ."}:                       false,
		{A: "Let's eat, Grandma.", B: "Let's eat Grandma."}:   false,
		{A: "The limit is 100 Mb", B: "THE LIMIT IS 100 MB."}: false,
	} {
		if e := must(d.Explain(p.A, p.B))(t); e.Identical != same || same && e.Probability != 1 {
			t.Errorf("%v: identical %t, probability %v", p, e.Identical, e.Probability)
		}
	}
}

func TestUnknownWordsAreNotAlike(t *testing.T) {
	d := detector(t, "default")
	for _, p := range []paraphrase.Pair{{A: "Как твои дела", B: "Где мой заказ"}, {A: "今天天气很好", B: "我的订单在哪里"}} {
		if r := must(d.Compare(p.A, p.B))(t); r.Paraphrase || r.Similarity > 0.3 {
			t.Errorf("%v: %+v", p, r)
		}
	}
	if r := must(d.Compare("Где мой заказ", "Мой заказ где"))(t); r.Similarity < 0.99 {
		t.Errorf("the same words: %+v", r)
	}
}
