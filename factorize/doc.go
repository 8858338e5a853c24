// Package factorize approximates a matrix X, with a sample in each row, by a
// product of K-dimensional codes and a basis of K rows: X ≈ Codes · Basis.
//
// [SVD] finds the best such product; [NMF] keeps both factors non-negative.
// Each returns a [Model], which holds the basis. [Model.Project] gives the
// codes, by the same rule for the rows that were fitted as for new ones.
//
// The input is any gonum matrix. A sparse one, such as a [sparse.Matrix], is
// never made dense: memory is proportional to entries + K·(rows + columns).
// Columns that are multiples of one another, as the rare features of a corpus
// mostly are, are merged before fitting, which changes no result and saves
// most of the time and space on text.
//
// The same seed gives the same model for any number of workers. The last bits
// may differ between processors.
package factorize
