package corpus

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/paraphrase/paraphrase/internal/testenv"
)

func openData(t testing.TB, name string) *os.File {
	t.Helper()
	f, err := os.Open(testenv.Data(t, name))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { f.Close() })
	return f
}

// The counts were taken with awk and Python's csv module.
func TestPublishedPairFiles(t *testing.T) {
	var (
		cutoff     = Settings{Cutoff: new(4.0)}
		entailment = Settings{Positive: []string{"entailment"}}
		classZero  = Settings{Positive: []string{"0"}}
	)
	for _, c := range []struct {
		name            string
		rows, positives int
		needs           string // what the error says when labels are required and no setting is given
		settings        Settings
		quotes          int // double quotes in the texts
	}{
		{"msrp/msr_paraphrase_train.txt", 4076, 2753, "", Settings{}, 2775},
		{"msrp/msr_paraphrase_test.txt", 1725, 1147, "", Settings{}, 1183},
		{"mrpc-glue/train.tsv", 3668, 2474, "", Settings{}, 2503},
		{"mrpc-glue/dev.tsv", 408, 279, "", Settings{}, 272},
		{"mrpc-glue/test.tsv", 1725, 0, "Settings.LabelColumn", Settings{}, 1183},
		{"paws/dev.tsv", 8000, 3539, "", Settings{}, 0},
		{"paws/test.tsv", 8000, 3536, "", Settings{}, 0},
		{"qqp/wang-dev.txt", 10000, 5000, "", Settings{}, 0},
		{"qqp/wang-test.txt", 10000, 5000, "", Settings{}, 0},
		{"sick/SICK_train.txt", 4500, 1683, "Settings.Cutoff", cutoff, 0},
		{"sick/SICK_trial.txt", 500, 202, "Settings.Cutoff", cutoff, 0},
		{"sick/SICK_test_annotated.txt", 4927, 1833, "Settings.Cutoff", cutoff, 0},
		{"sick/SICK.txt", 9840, 2821, "Settings.Positive", entailment, 0},
		{"stsb/sts-train.csv", 5749, 1406, "Settings.Cutoff", cutoff, 743},
		{"stsb/sts-dev.csv", 1500, 264, "Settings.Cutoff", cutoff, 305},
		{"stsb/sts-test.csv", 1379, 338, "Settings.Cutoff", cutoff, 150},
		{"snli/dev.txt", 9842, 3329, "Settings.Positive", classZero, 0},
		{"snli/test.txt", 9824, 3368, "Settings.Positive", classZero, 0},
		{"snli-cad/train.tsv", 8330, 2770, "Settings.Positive", entailment, 80},
		{"snli-cad/dev.tsv", 1000, 326, "Settings.Positive", entailment, 10},
		{"snli-cad/test.tsv", 2000, 654, "Settings.Positive", entailment, 50},
		{"everyday/pairs.tsv", 30, 12, "", Settings{}, 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			pairs, err := ReadPairs(openData(t, c.name), Settings{Labels: IgnoreLabels})
			quotes := 0
			for _, p := range pairs {
				quotes += strings.Count(p.A+p.B, `"`)
			}
			if err != nil || len(pairs) != c.rows || quotes != c.quotes {
				t.Fatalf("got %d rows with %d quotes, want %d with %d (error %v)", len(pairs), quotes, c.rows, c.quotes, err)
			}
			_, err = ReadPairs(openData(t, c.name), Settings{Labels: RequireLabels})
			if (err == nil) != (c.needs == "") || !strings.Contains(fmt.Sprint(err), c.needs) {
				t.Errorf("with no setting: got the error %v, want %q", err, c.needs)
			}
			pairs, err = ReadPairs(openData(t, c.name), c.settings)
			positives := 0
			for _, p := range pairs {
				if p.Label {
					positives++
				}
			}
			if err != nil || len(pairs) != c.rows || positives != c.positives {
				t.Errorf("got %d rows, %d positive; want %d, %d (error %v)", len(pairs), positives, c.rows, c.positives, err)
			}
		})
	}
}

// Two of the 20,214 rows have no label, and one of those has no second question.
func TestQuoraSample(t *testing.T) {
	const name = "qqp/quora-dev.csv"
	for use, want := range map[LabelUse]int{OptionalLabels: 1, IgnoreLabels: 1, RequireLabels: 2} {
		if _, err := ReadPairs(openData(t, name), Settings{Labels: use}); !isRowError(err) {
			t.Errorf("got %v, want a RowError", err)
		}
		skipped, positives, quotes := 0, 0, 0
		pairs, err := ReadPairs(openData(t, name), Settings{Labels: use, Skip: func(*RowError) { skipped++ }})
		for _, p := range pairs {
			if quotes += strings.Count(p.A+p.B, `"`); p.Label {
				positives++
			}
		}
		if err != nil || skipped != want || len(pairs)+skipped != 20214 || quotes != 5276-want || use != IgnoreLabels && positives != 7585 {
			t.Errorf("use %d: got %d rows, %d skipped, %d positive, %d quotes (error %v)", use, len(pairs), skipped, positives, quotes, err)
		}
	}
}

func TestPublishedTreebanks(t *testing.T) {
	for name, want := range map[string][2]int{
		"ud-ewt/en_ewt-ud-train.conllu": {12544, 204577},
		"ud-ewt/en_ewt-ud-dev.conllu":   {2001, 25147},
		"ud-ewt/en_ewt-ud-test.conllu":  {2077, 25094},
		"ud-pud/en_pud-ud-test.conllu":  {1000, 21180},
	} {
		if testing.Short() && want[0] > 2001 {
			continue
		}
		sentences, err := ReadCoNLLU(openData(t, name), Settings{})
		words := 0
		for _, s := range sentences {
			words += len(s.Tokens)
		}
		if got := [2]int{len(sentences), words}; err != nil || got != want {
			t.Errorf("%s: got %v, want %v (error %v)", name, got, want, err)
		}
	}
}

func TestPublishedKeLPFiles(t *testing.T) {
	for name, want := range map[string]int{"trec-qc/TREC_10.coarse.klp.gz": 500, "trec-qc/train_5500.coarse.klp.gz": 5452} {
		if testing.Short() && want > 500 {
			continue
		}
		rows := 0
		for e, err := range ScanKeLP(openData(t, name), Settings{}) {
			if err != nil || len(e.Classes) != 1 || len(e.Trees) != 5 || e.Texts["quest"] == "" || len(e.Sparse["bow"]) == 0 {
				t.Fatalf("%s: got %+v (error %v)", name, e, err)
			}
			rows++
		}
		if rows != want {
			t.Errorf("%s: got %d examples, want %d", name, rows, want)
		}
	}
}
