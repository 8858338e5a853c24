package main

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// missingValues are what R, pandas, spreadsheets and databases write for no value, folded.
var missingValues = []string{"na", "n/a", "#n/a", "nan", "null", `\n`, "none", "-", "-1"}

// checkGroupNames gives canonically equal names one spelling. Other names are compared exactly,
// since they may be IDs, so it notes the first two that look like one name, and a name that
// looks like none.
func (in *input) checkGroupNames(names []string) {
	spellings := map[string]string{}
	var notedAlike, notedMissing bool
	for i := range names {
		name := norm.NFC.String(names[i])
		names[i] = name

		folded := strings.ToLower(norm.NFKC.String(name))
		if !notedMissing && slices.Contains(missingValues, folded) {
			in.note("%s: the texts of the group %q are taken to mean the same; leave the value empty for a text that has no group", in.name, name)
			notedMissing = true
		}

		folded = strings.TrimRightFunc(folded, unicode.IsPunct)
		earlier, seen := spellings[folded]
		if seen && earlier != name && folded != "" && !notedAlike {
			in.note("%s: %q and %q are taken for different groups", in.name, earlier, name)
			notedAlike = true
		}
		spellings[folded] = name
	}
}
