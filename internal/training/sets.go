package training

import "slices"

// A Set is a named list of pairs to measure on.
type Set struct {
	Name string
	Read func(*Folder) []Example
}

func file(name string) func(*Folder) []Example {
	return func(f *Folder) []Example { return f.pairs(name, "") }
}

// DevelopmentSets are those by which settings were chosen. No weight is fitted to them.
var DevelopmentSets = []Set{
	{"PAWS dev, held out", func(f *Folder) []Example { return f.paws(HeldOut) }},
	{"STS-B dev", func(f *Folder) []Example { return f.sts("stsb/sts-dev.csv", clearRows) }},
	{"MSRP train", file("msrp/msr_paraphrase_train.txt")},
	{"QQP wang-dev", file("qqp/wang-dev.txt")},
	{"Banking train500", file("faq/banking-pairs-train500.tsv")},
	{"written, held out", func(f *Folder) []Example {
		return slices.DeleteFunc(f.Written(HeldOut), func(e Example) bool {
			return !slices.Contains([]string{"written: reworded", "written: again", "written: reworded and changed", "written: related"}, e.Kind)
		})
	}},
	{"free, held out", func(f *Folder) []Example { return f.Free(HeldOut) }},
	{"hard dev", func(f *Folder) []Example { return append(f.Hard(HeldOut), f.pairs("hard/pairs.tsv", "hard")...) }},
	{"edits, held out", func(f *Folder) []Example { return f.Edits(HeldOut) }},
	{"everyday dev", (*Folder).everyday},
}

// TestSets are only measured.
var TestSets = []Set{
	{"PAWS test", file("paws/test.tsv")},
	{"STS-B test", func(f *Folder) []Example { return f.sts("stsb/sts-test.csv", clearRows) }},
	{"MSRP test", file("msrp/msr_paraphrase_test.txt")},
	{"QQP wang-test", file("qqp/wang-test.txt")},
	{"Banking test", file("faq/banking-pairs-test.tsv")},
	{"SICK test", (*Folder).sick},
	{"free test", (*Folder).FreeTest},
	{"hard test", (*Folder).HardTest},
	{"negated antonyms", (*Folder).NegatedAntonymTest},
}
