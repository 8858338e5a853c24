// Package feature computes named similarity features of a pair of English texts,
// and the word alignment and conflicts that they rest on.
//
// Make an [Extractor] once, [Extractor.Prepare] each text once, and then compare
// any two with [Extractor.Pair] and [Extractor.Append]. Every built-in feature is
// finite and exactly the same whichever text comes first; a value that each text
// has appears twice, as "_min" and "_max". A pair costs time in proportion to the
// product of its lengths. Add features of your own by implementing [Group].
//
// Before alignment, case, punctuation and contractions are set aside, numbers are
// read by value ("three", "3rd", "1.5 million", "10%"), and function phrases take
// one form ("a lot of" and "many", "have to" and "must"). Words are then linked one
// to one: the same lemmas first, then compounds, acronyms and the phrases that
// WordNet lists, then words that WordNet or the vectors find alike or opposed.
// A word weighs ln(rank + 2), by its place among the vectors.
//
// # Terms
//
// [Extractor.Definitions] defines each feature in a line, in these terms:
//
//   - A content word is a noun, name, verb, adjective, adverb or number.
//   - A word is matched if the other text has it or a fair substitute: a word that is
//     not its antonym, and whose similarity to it is at least 0.55 on a scale of 0 to 1.
//   - A substitution is two different content words that are linked, or that stand in
//     the same place.
//   - A fragment is a run of unmatched content words.
//   - A share, an overlap and a similarity lie between 0 and 1, and a cosine between
//     −1 and 1.
//
// The thresholds and coefficients of the alignment were not fitted. They were set by
// judgement on development pairs, and a model learns what the features are worth.
//
// # Groups
//
// These are the [Standard] groups:
//
//	length     numbers of words
//	mt         word n-gram overlap, common subsequence, METEOR, WER and TER
//	char       character n-gram overlap
//	alignment  cosines of word vectors, and how good the substituted words are
//	coverage   the weighted share of each text that the other has
//	unaligned  words with no counterpart, by class; tense and mood
//	fragment   the runs of such words: their size, place and kind
//	wordnet    synonyms, hypernyms, siblings and antonyms among the words that differ
//	number     numbers that are shared, missing or replaced
//	name       proper nouns that are shared, missing or replaced
//	negation   "not", "never", "without"; a negated antonym cancels out
//	order      words that moved or changed places
//	role       who did what to whom; active and passive agree
//
// [Lookup] also finds "lk", the baseline of Filice and Moschitti (2016), and
// "fine", the fine-grained features of Ji and Eisenstein (2013).
//
// The package embeds an extract of Princeton WordNet 3.0, of about 1 MB.
package feature
