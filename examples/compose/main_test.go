package main

func Example() {
	main()
	// Output:
	// parts: ["tree kernel" "main.cutoff"]
	// paraphrase: false
	//   -1.3 denial.difference: how many more times one text says "not"
	//   +0.2 tree kernel: how far the pair's syntax is like that of the training paraphrases
	//   +0.0 main.cutoff: the score of this classifier
	// found: purchase
}
