package main

import (
	"strings"
	"testing"

	"github.com/paraphrase/paraphrase/internal/testenv"
)

func TestReportingSpeaksForAncillary(t *testing.T) {
	e, err := load(testenv.Data(t, "msrp"))
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	if err := e.learnedFragments(t.Context(), &out); err != nil {
		t.Fatal(err)
	}
	t.Log(&out)
	forAncillary, _, found := strings.Cut(out.String(), "important\t-")
	if !found || !strings.Contains(forAncillary, "say") {
		t.Error("the verb say is not among the fragments for ancillary text, or none is against")
	}
}
