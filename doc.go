// Package paraphrase tells whether two English texts mean the same, and why. It
// is pure Go, and its default model is embedded: there is nothing to download.
//
//	d, err := paraphrase.Default()
//	...
//	r, err := d.Compare("He bought a car.", "He purchased an automobile.")
//	...
//	fmt.Println(r.Paraphrase, r.Probability, r.Similarity)
//
// A [Result] answers two questions. Its probability says whether the texts mean the
// same, and one changed fact brings it near 0. Its similarity says whether they are
// about the same thing, which is what retrieval needs.
//
// A [Detector] is immutable and safe for concurrent use, and its scores do not
// depend on which text comes first. Package pretrained has two more, which download
// pretrained models and recognise freer rewordings. All that follows works with each.
//
// # Comparing
//
// [Detector.Explain] gives the reasons for a verdict in plain words.
// [Detector.WithStrict] rejects any pair whose facts conflict, as a cache needs.
// [Detector.CompareAll] and [Detector.CompareEach] compare many pairs in parallel,
// and [Detector.Analyze] prepares a text once for many comparisons.
//
// # Collections and documents
//
// An [Index] holds texts, and [Index.Find] ranks them for a query, by relevance or by
// meaning. [Detector.Dedupe] says which texts of a collection to keep, and
// [Detector.Mine] lists all its paraphrases. [Detector.Diff] says what changed in
// meaning between two versions of a document.
//
// # Learning from your data
//
// [Detector.Adapt] learns what "the same" means in your domain from twenty labelled
// pairs or more, and [Detector.Pick] chooses pairs to label. [Detector.Calibrate]
// refits only the probabilities and the threshold. [Train] learns a new model from a
// few thousand pairs. [Detector.SaveFile] and [LoadFile] keep any of these.
//
// # Composing a detector
//
// A detector is a [Model] of public parts, any of which you can replace; see
// [TrainSettings] and [New]. The parts are packages of their own:
//
//   - text, text/english and text/transformer analyse and encode a text.
//   - feature, atf and tfkld describe a pair, and part classifies it.
//   - tree, kernel and treesvm compare syntax and learn from trees.
//   - svm, learn, learn/boost and stack train classifiers of anything.
//   - sparse and factorize handle matrices, and corpus reads files.
package paraphrase
