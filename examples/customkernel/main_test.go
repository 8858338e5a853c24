package main

import (
	"slices"
	"strings"
	"testing"
)

func TestUnseenQuestionsAreClassified(t *testing.T) {
	var out strings.Builder
	if err := run(t.Context(), &out); err != nil {
		t.Fatal(err)
	}
	var answers []string
	for line := range strings.Lines(out.String()) {
		answers = append(answers, strings.Fields(line)[0])
	}
	if want := []string{"person", "place", "place"}; !slices.Equal(answers, want) {
		t.Errorf("got\n%swant %v", out.String(), want)
	}
}
