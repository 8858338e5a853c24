package feature

// A Group computes some related features of a pair. Implement it to add your
// own. A group must be safe for concurrent use, and its values must be finite
// and should not depend on which text comes first.
//
// A group may also be a [Preparer] and a [Definer], and should have the method
// Identity() text.Identity, by which a saved model recognises it. [NewGroup] makes
// one that is all of these.
type Group interface {
	// Name is a short lower-case name, such as "number".
	Name() string
	// Features names the values that Append gives, in order.
	Features() []string
	// Append appends one value for each feature to dst.
	Append(dst []float64, p *Pair) []float64
}

// A Definer is a [Group] that says what its features are.
type Definer interface {
	// Definitions has one line for each feature, in order.
	Definitions() []string
}

// Standard returns the groups that an extractor uses by default. They never change;
// [Revised] has their second edition.
func Standard() []Group {
	return []Group{
		lengthGroup, mtGroup, charGroup, alignmentGroup, coverageGroup, unalignedGroup, fragmentGroup,
		wordNetGroup, numberGroup, nameGroup, negationGroup, orderGroup, roleGroup,
	}
}

// baselines returns the built-in groups that are not standard.
func baselines() []Group {
	return []Group{lkGroup, fineGroup}
}
