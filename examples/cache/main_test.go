package main

func Example() {
	main()
	// Output:
	// ada: How do I install Python 3.10?   answer 1
	// ada: How to install Python 3.10      answer 1, from the cache
	// ada: How do I install Python 3.1?    answer 2
	// bob: How do I install Python 3.10?   answer 3
	// bob: What is 12*7?                   answer 4
	// bob: What's 12*7?                    answer 4, from the cache
	// bob: What is 12/7?                   answer 5
}
