// Package paraphrase tells whether two English texts mean the same, and why. It
// is pure Go, and its default model is embedded: there is nothing to download.
//
//	d, err := paraphrase.Default()
//	...
//	r, err := d.Compare("He bought a car.", "He purchased an automobile.")
//	...
//	fmt.Println(r.Paraphrase, r.Probability)
//
// A [Detector] is immutable and safe for concurrent use, and its scores do not
// depend on which text comes first.
//
//   - [Detector.Explain] gives the reasons for a verdict.
//   - [Detector.CompareAll] and [Detector.CompareEach] compare many pairs in
//     parallel, and [Detector.Analyze] prepares a text once for many comparisons.
//   - An [Index] finds a query's paraphrases in a collection, and [Detector.Mine]
//     and [Detector.Groups] find those within a collection.
//   - [Detector.Calibrate] adapts the probabilities to a domain from about a
//     hundred labelled pairs, and [Train] learns a new model from a few thousand.
//     [Detector.SaveFile] and [LoadFile] keep the result.
//
// The parts that a detector is made of are packages of their own: text and
// text/english analyse text, tree and kernel compare syntax, svm, learn and stack
// train classifiers, feature, atf and tfkld describe pairs, factorize and sparse
// handle matrices, and corpus reads files.
package paraphrase
