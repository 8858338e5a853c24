package corpus_test

import (
	"log"
	"os"
	"strings"

	"github.com/paraphrase/paraphrase/corpus"
)

func ExampleList() {
	const file = `id,title,body,votes
7,Cannot log in,"It says ""denied"".",3
8,Cannot log in,"It says ""denied"".",0
9,Printer jams,,12
`
	list, err := corpus.ReadList(strings.NewReader(file), corpus.Settings{Columns: []string{"title", "body"}})
	if err != nil {
		log.Fatal(err)
	}

	seen := map[string]bool{}
	err = list.Write(os.Stdout, func(i int) bool {
		text := list.Texts()[i].Text
		first := !seen[text]
		seen[text] = true
		return first
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// id,title,body,votes
	// 7,Cannot log in,"It says ""denied"".",3
	// 9,Printer jams,,12
}
