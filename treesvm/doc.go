// Package treesvm trains and applies support vector machines on the examples that
// users of KeLP, SVM-Light-TK and LIBSVM have: trees, vectors, pairs of them, or
// raw text, which it parses. It is what the commands fit and predict run.
//
// [Fit] classifies, regresses or ranks, and can choose C by cross-validation. A
// [Model] holds its kernel, so a saved one needs no settings to be used again, and
// [Model.Fragments] says what it has learned. For items or kernels of your own
// types, use packages kernel and svm, of which this one is made.
//
// # Kernels
//
// A kernel is written as an expression, such as
//
//	norm(ptk(grct, mu=0.3)) + 0.5*norm(linear(bow))
//
// Kernels and numbers can be added, multiplied and put in brackets. The kernels
// take the name of a tree or a vector of the example, and then options:
//
//	st, stk   lambda, leaves
//	ptk       lambda, mu, terminal, maxlen
//	sptk      those of ptk; threshold, lexical, compose
//	linear
//	poly      degree, gamma, offset
//	rbf       gamma
//
// The name and any option may be left out; see [KernelSettings]. These take a kernel:
//
//	norm(K)            K, normalised
//	left(K), right(K)  K on one side of two pairs
//	smk(K)             kernel.SMK: K on both sides, lined up in the better way
//	pref(K)            kernel.Preference: is the left side better than the right?
//
// On pairs, a kernel K whose tree or vector is in the sides stands for
// smk(norm(K)). An example of SVM-Light-TK with two trees is also a pair of one tree
// each, and so on for any even number of trees or vectors.
//
// # Raw text
//
// If the examples have a text and no trees, the name of a tree is one of
// [TreeNames], and the vector bow counts each lemma. The two trees of a pair get
// the marks of tree.MarkShared.
//
// # Errors
//
// An error about one example is a *corpus.RowError with the example's Line.
package treesvm
