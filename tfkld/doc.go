// Package tfkld implements the paraphrase classifier of Ji and Eisenstein,
// "Discriminative Improvements to Distributional Sentence Similarity" (2013).
//
// It works in three steps, each of which can be used alone:
//
//   - [FitWeights] weighs each distributional feature by how well sharing it
//     tells paraphrases from other pairs (TF-KLD), or by its rarity (TF-IDF).
//   - [FitSpace] factorises the weighted matrix of sentences by features, which
//     gives every sentence a short latent vector.
//   - [Train] fits a linear SVM to the [PairVector] of two latent vectors, and
//     [TrainCosine] fits a threshold to their [Cosine].
//
// Fitting is inductive unless it is given [WeightSettings.Unlabeled] sentences,
// which have no place for a label.
//
// Saved models hold the training vocabulary, including word pairs.
package tfkld
