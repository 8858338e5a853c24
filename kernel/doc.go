// Package kernel computes tree kernels, vector kernels and their combinations,
// one value at a time or as whole Gram matrices.
//
// A [Kernel] has one method, so any similarity of your own is one too ([Func]).
// The package provides:
//
//   - on trees: [NewSubtree], [NewSTK], [NewPTK] and [NewSPTK];
//   - on vectors: [Linear], [Polynomial], [RBF] and their sparse forms;
//   - on other kernels: [Normalize], [Sum], [Product], [Scale], [Project], and
//     [SMK] and [Preference] for pairs.
//
// [FragmentWeights] says what a model over STK or PTK has learned.
//
// # Many values
//
// [NewIndex] prepares a list of items, and then compares a query with all of
// them far faster than Eval would. The combinators pass the index through.
// [NewGram] uses it to fill a matrix on every core, and [NewCache] to keep a
// bounded number of rows; [Precompute] picks whichever fits. Both are kernels
// over item numbers, so that folds and classes can share their values.
//
// # Failure
//
// Eval returns no error. Overflow and bad input give an infinity or NaN, never a
// plausible number, and NewGram reports those as errors. Tree kernels have no
// limit on depth or width; the limits are those of [tree.Codec]. They give 0 for
// a nil tree. A combinator panics if it is given a nil kernel.
//
// Package kerneltest checks a kernel of your own.
package kernel
