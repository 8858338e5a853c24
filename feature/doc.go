// Package feature computes named similarity features of a pair of texts.
package feature
