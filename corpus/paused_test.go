package corpus

import (
	"io"
	"slices"
	"testing"
)

// A dripReader gives one piece for each read, and counts them.
type dripReader struct {
	pieces []string
	given  int
}

func (r *dripReader) Read(p []byte) (int, error) {
	if r.given == len(r.pieces) {
		return 0, io.EOF
	}
	r.given++
	return copy(p, r.pieces[r.given-1]), nil
}

func TestPausedEndsTheLookAhead(t *testing.T) {
	for _, pieces := range [][]string{
		{"One.\n", "Two.\n", "Three.\n"},
		{"id,text\n1,One.\n", "2,Two.\n", "3,Three.\n"},
		{`{"text": "One."}` + "\n", `{"text": "Two."}` + "\n", `{"text": "Three."}` + "\n"},
	} {
		for paused, want := range map[bool][]int{true: {1, 2, 3}, false: {3, 3, 3}} {
			r := &dripReader{pieces: pieces}
			var got []int
			for _, err := range ScanTexts(r, Settings{Paused: func() bool { return paused }}) {
				if err != nil {
					t.Fatal(err)
				}
				got = append(got, r.given)
			}
			if !slices.Equal(got, want) {
				t.Errorf("%q, paused %v: the texts came after reads %v", pieces[0], paused, got)
			}
		}
	}
}
