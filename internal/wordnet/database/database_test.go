package database_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/paraphrase/paraphrase/internal/wordnet/database"
)

const adjectives = `  1 a licence line
00000001 00 a 02 warm(p) 0 heated_up 0 001 ! 00000002 a 0101 | giving heat; "a warm stove"; "warm hands"
00000002 00 a 01 cool 0 000 | lacking heat
00000003 00 s 01 warm 0 001 & 00000001 a 0000 | friendly
`

func folder(t *testing.T, data, counts string) string {
	t.Helper()
	files := map[string]string{
		"data.adj":    data,
		"index.adj":   "warm a 2 1 ! 2 1 00000001 00000003\n",
		"cntlist.rev": counts,
	}
	dir := t.TempDir()
	for name := range strings.FieldsSeq("cntlist.rev data.adj index.adj data.adv index.adv data.noun index.noun data.verb index.verb") {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(files[name]), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func read(t *testing.T, data string) (*database.Database, error) {
	t.Helper()
	return database.Read(folder(t, data, "warm%3:00:00:: 1 7\nwarm%5:00:00:: 2 1\n"))
}

func TestCountsFollowTheSenseKey(t *testing.T) {
	// The numbers are stale, and the last key is that of a sense that is gone.
	dir := folder(t, adjectives, "warm%3:00:00:: 2 1\nwarm%5:00:00:warm(p):00 1 7\nwarm%3:00:04:: 3 20\n")
	db, err := database.ReadBySenseKey(dir)
	if err != nil {
		t.Fatal(err)
	}

	head, satellite := db.Senses["warm"][0], db.Senses["warm"][1]
	if head.Count != 1 || satellite.Count != 7 || head.Share != (1+3.0)/(7+3) || satellite.Share != (7+1.5)/(7+3) {
		t.Errorf("the senses are %+v and %+v", head, satellite)
	}
}

func TestRead(t *testing.T) {
	db, err := read(t, adjectives)
	if err != nil {
		t.Fatal(err)
	}
	senses := db.Senses["warm"]
	if len(senses) != 2 || senses[0].Share != 1 || senses[1].Share != 0.25 || !senses[1].Satellite {
		t.Fatalf("senses %+v", senses)
	}
	s := senses[0]
	if !slices.Equal(s.Words, []string{"warm", "heated up"}) || s.Gloss != "giving heat" || !slices.Equal(s.Examples, []string{"a warm stove", "warm hands"}) {
		t.Errorf("synset %+v", *s.Synset)
	}
	if p := s.Pointers[0]; p.From != "warm" || p.To != "cool" || senses[1].Follow("&")[0] != s.Synset {
		t.Errorf("pointers %+v and %+v", p, senses[1].Pointers)
	}
}

func TestMalformedLineIsNamed(t *testing.T) {
	if _, err := read(t, adjectives+"00000004 00 a 09 short\n"); err == nil || !strings.Contains(err.Error(), "data.adj, line 5") {
		t.Errorf("got %v", err)
	}
}
