package main

// The figures that the paper prints.

// paperCounts are the ancillary and important fragments of the training set and of
// the test set, for tau from 1 to 4. The last figure of the first row cannot be
// right, since the test set has only 578 pairs that are not paraphrases.
var paperCounts = [4][2][2]int{
	{{971, 687}, {387, 687}},
	{{426, 364}, {166, 151}},
	{{166, 169}, {62, 79}},
	{{59, 73}, {21, 36}},
}

// figures are accuracy, precision, recall and F1, in percent.
type figures [4]string

var (
	// The paper's recall for SMK+LK reads 8.99; its precision and F1 imply 89.9.
	paperTable2 = map[string]figures{
		"LK":     {"75.9", "78.4", "88.1", "82.9"},
		"SMK":    {"76.4", "76.6", "92.9", "83.9"},
		"SMK+LK": {"77.7", "79.4", "89.9", "84.4"},
	}
	paperTable3 = map[string]figures{
		"STK":  {"65.1", "65.4", "58.3", "61.5"},
		"PTK":  {"67.4", "69.7", "56.5", "62.4"},
		"SPTK": {"68.6", "71.0", "57.9", "63.7"},
	}
	paperTable4 = map[string]figures{
		"LK":         {"62.2", "57.8", "75.1", "65.3"},
		"LK+ATC":     {"70.4", "69.2", "68.2", "68.7"},
		"SMK":        {"64.7", "59.0", "84.9", "69.5"},
		"SMK+ATC":    {"69.1", "66.9", "69.7", "68.2"},
		"SMK+LK":     {"70.5", "66.3", "77.3", "71.2"},
		"SMK+LK+ATC": {"73.2", "72.5", "71.3", "71.8"},
	}
	// Of the first row, only the accuracy was legible in our copy.
	paperTable5 = map[string]figures{
		"LK":         {"75.5", "-", "-", "-"},
		"LK+ATC":     {"76.2", "79.5", "87.2", "83.1"},
		"SMK":        {"75.6", "77.1", "90.7", "83.3"},
		"SMK+ATC":    {"75.9", "77.9", "89.7", "83.4"},
		"SMK+LK":     {"78.1", "80.7", "88.6", "84.4"},
		"SMK+LK+ATC": {"78.3", "81.1", "88.2", "84.5"},
	}
	// The significance of adding the ancillary text classifier.
	paperTable4P = map[string]string{"LK": "< 0.05", "SMK": "< 0.1", "SMK+LK": "< 0.1"}
	paperTable5P = map[string]string{"LK": "< 0.05", "SMK": "< 0.05", "SMK+LK": "< 0.1"}
)
