package tree_test

import (
	"fmt"

	"github.com/paraphrase/paraphrase/tree"
)

func ExampleParse() {
	t, err := tree.Parse("(NP (DT the) (NN dog))")
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(t.Label(), t.Size(), t.Child(1))

	_, err = tree.Parse("(S (X a)")
	fmt.Println(err)
	// Output:
	// NP 5 (NN dog)
	// tree: offset 8: missing ')' for the '(' at offset 0
}

func ExampleNew() {
	fmt.Println(tree.New("S", tree.New("thanks"), tree.New(":)")))
	// Output: (S thanks :\x29)
}

func ExampleCodec() {
	_, err := tree.Codec{MaxDepth: 2}.Parse("(NP (NN dog))")
	fmt.Println(err)
	// Output: tree: offset 8: more than 2 levels (the limit MaxDepth)
}
