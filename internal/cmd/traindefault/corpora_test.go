package main

import (
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/internal/testenv"
)

func dataFolder(t *testing.T) *folder {
	t.Helper()
	if testing.Short() {
		t.Skip("reads whole corpora")
	}
	return &folder{dir: filepath.Dir(testenv.Data(t, "paws"))}
}

func TestTrainingSharesNoSentenceWithAnyMeasuredSet(t *testing.T) {
	f := dataFolder(t)
	var measured []example
	for _, sets := range [][]set{developmentSets, testSets} {
		for _, s := range sets {
			if !strings.HasPrefix(s.name, "SICK") { // it draws on the same captions as STS-B
				measured = append(measured, s.read(f)...)
			}
		}
	}
	training := f.natural()
	if f.err != nil {
		t.Fatal(f.err)
	}
	if all, kept := len(training), len(without(training, measured)); all < 17000 || kept != all {
		t.Errorf("%d of %d training pairs share a sentence with a measured set", all-kept, all)
	}
}

// The floors are the project's targets for the embedded model.
func TestEmbeddedModelMeetsItsTargets(t *testing.T) {
	f := dataFolder(t)
	a, err := newAnalyzer(0)
	if err != nil {
		t.Fatal(err)
	}
	m, err := paraphrase.Default()
	if err != nil {
		t.Fatal(err)
	}
	var table strings.Builder
	if err := a.report(t.Context(), &table, m, f.dir, testSets); err != nil {
		t.Fatal(err)
	}
	for name, floor := range map[string]float64{"PAWS test": 85, "STS-B test": 85, "MSRP test": 72, "QQP quora-dev": 70, "everyday": 93} {
		_, row, _ := strings.Cut(table.String(), name)
		if accuracy, err := strconv.ParseFloat(strings.Fields(row)[1], 64); err != nil || accuracy < floor {
			t.Errorf("%s is below %v:\n%s", name, floor, table.String())
		}
	}
}
