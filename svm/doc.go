// Package svm trains support vector machines.
//
// [Train] fits a binary classifier with any kernel, over items of any type:
// vectors, trees, pairs of trees. [TrainOneAgainstAll] does the same for
// several classes, [TrainRegression] predicts a number, and [TrainRanking]
// orders the items of a query. [TrainLinear] is far faster when the items are
// dense or sparse feature vectors and the kernel would be linear. [Learner] and
// [LinearLearner] adapt the binary classifiers to the folds and stacks of
// packages learn and stack.
//
// To train many models on parts of one data set, compute the kernel once with
// kernel.Precompute and train on item numbers. [ConvertModel] turns the result
// back into a model of items.
//
// Models are immutable and safe for concurrent use. A saved kernel model holds
// its support vectors, which are training items: if those are trees, the file
// contains training text.
package svm
