package docalign

// These are on the scale of space.similarity. They were chosen, with MiniLM and with the
// embedded encoder, on documents made from half of the held-out lines of written.tsv and on
// the first 30 articles of OneStopEnglish. The root's diff_accuracy_test.go measures the rest.
const (
	// wordShare is the weight of shared words beside the vectors. It parts sentences that
	// differ in a name or a number; more of it loses free rewordings.
	wordShare = 0.05

	// leastInPlace is the similarity at which a pair in the same place goes to the judge, and
	// leastSeed that at which any other pair does.
	leastInPlace, leastSeed = 0.08, 0.25
	// A pair is sure if its similarity is leastSure, and sureMargin above any rival's.
	leastSure, sureMargin = 0.45, 0.1
	// leastChange is the prominence from which a rejected pair in the same place is one changed
	// sentence, and not a removed and an added one. For a moved pair it is leastMovedChange.
	leastChange, leastMovedChange = 0.2, 0.4

	// leastMerged is the similarity that the likest part of a merge must have to the whole, and
	// mergeCost what each further part takes from the score.
	leastMerged, mergeCost = 0.35, 0.02
	// A part with less trace than leastTrace is never merged, and one with less than
	// plainTrace only if the judge agrees. See group.weakest.
	echoWeight, leastTrace, plainTrace = 0.2, 0.08, 0.15

	// mostBaseline keeps an encoder that finds everything alike from dividing by zero.
	mostBaseline = 0.95
)

// These bound the work.
const (
	mostParts  = 4       // sentences on one side of a split or merge
	mostBeside = 8       // free sentences aligned on each side of a moved pair
	mostCells  = 250_000 // pairs in one table of dynamic programming
	reach      = 1000    // edited sentences that an edited sentence may have moved past
)
