package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/paraphrase/paraphrase/internal/testenv"
)

var full = flag.Bool("full", false, "train on SICK and the STS Benchmark, which takes two minutes")

func TestRun(t *testing.T) {
	write := func(animals string) string {
		file := "sentence1\tsentence2\tscore\n"
		for animal := range strings.FieldsSeq(animals) {
			file += fmt.Sprintf("A %s is crossing the road.\tThe %[1]s crosses the road.\t5\n", animal)
			file += fmt.Sprintf("A %s is crossing the road.\tA %[1]s is eating.\t3\n", animal)
			file += fmt.Sprintf("A %s is crossing the road.\tPrices fell in May.\t1\n", animal)
		}
		name := filepath.Join(t.TempDir(), "pairs.tsv")
		if err := os.WriteFile(name, []byte(file), 0o600); err != nil {
			t.Fatal(err)
		}
		return name
	}
	var out strings.Builder
	m, err := run(t.Context(), &out, write("dog cat horse goat fox"), write("deer duck"), defaultKernel)
	if err != nil || m.Pearson < 0.95 || !strings.Contains(out.String(), "6 test pairs") {
		t.Errorf("error %v, output:\n%s", err, &out)
	}
}

func TestPublishedCorpora(t *testing.T) {
	if !*full {
		t.Skip("needs -full")
	}
	for train, test := range map[string]string{"sick/SICK_train.txt": "sick/SICK_test_annotated.txt", "stsb/sts-train.csv": "stsb/sts-test.csv"} {
		m, err := run(t.Context(), t.Output(), testenv.Data(t, train), testenv.Data(t, test), defaultKernel)
		if err != nil || m.Pearson < 0.8 {
			t.Errorf("%s: got %+v, %v", test, m, err)
		}
	}
}
