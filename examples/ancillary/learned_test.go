package main

import (
	"strings"
	"testing"

	"github.com/paraphrase/paraphrase/internal/testenv"
)

func TestNamesSpeakForAncillaryAndNumbersAgainst(t *testing.T) {
	e, err := load(testenv.Data(t, "msrp"))
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	if err := e.learnedFragments(t.Context(), &out); err != nil {
		t.Fatal(err)
	}
	t.Log(&out)
	ancillary, important, _ := strings.Cut(out.String(), "important\t-")
	if !strings.Contains(ancillary, "(NP NNP)") || !strings.Contains(important, "(CD)") {
		t.Error("the fragments have changed")
	}
}
