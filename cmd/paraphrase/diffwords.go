package main

import (
	"regexp"

	"github.com/paraphrase/paraphrase"
)

// roleDiffers is for words that the other side of a diff's entry lacks.
const roleDiffers role = "differs"

// mostMarkedPairs bounds the table of two sides' words. Sides with more, such as lines of
// minified code, are shown without marks.
const mostMarkedPairs = 1 << 20

var wordOrSign = regexp.MustCompile(`[\pL\pN\pM]+(?:['’.,][\pL\pN]+)*|\S`)

// markDifferences divides the two sides of an entry by role: the words outside a longest
// common subsequence differ, and those that a reason is about conflict.
func markDifferences(e paraphrase.DiffEntry) (before, after []segment) {
	oldRoles, newRoles := make([]role, len(e.Old)), make([]role, len(e.New))
	if e.Old != e.New {
		markWords(e.Old, e.New, oldRoles, newRoles)
	}
	for _, r := range e.Reasons {
		for _, span := range r.A {
			fill(oldRoles[span.Start:span.End], roleConflict)
		}
		for _, span := range r.B {
			fill(newRoles[span.Start:span.End], roleConflict)
		}
	}
	return divideByRole(e.Old, oldRoles), divideByRole(e.New, newRoles)
}

func markWords(a, b string, aRoles, bRoles []role) {
	x, y := wordOrSign.FindAllStringIndex(a, -1), wordOrSign.FindAllStringIndex(b, -1)
	if len(x) > mostMarkedPairs/(len(y)+1) {
		return
	}
	equal := func(i, j int) bool { return a[x[i][0]:x[i][1]] == b[y[j][0]:y[j][1]] }

	// common[i][j] is the length of a longest common subsequence of x[i:] and y[j:].
	common := make([][]int32, len(x)+1)
	common[len(x)] = make([]int32, len(y)+1)
	for i := len(x) - 1; i >= 0; i-- {
		common[i] = make([]int32, len(y)+1)
		for j := len(y) - 1; j >= 0; j-- {
			common[i][j] = max(common[i+1][j], common[i][j+1])
			if equal(i, j) {
				common[i][j] = common[i+1][j+1] + 1
			}
		}
	}

	// A mark takes in the space between two words that differ.
	mark := func(roles []role, words [][]int, k int) {
		from := words[k][0]
		if k > 0 && roles[words[k-1][0]] == roleDiffers {
			from = words[k-1][1]
		}
		fill(roles[from:words[k][1]], roleDiffers)
	}
	for i, j := 0, 0; i < len(x) || j < len(y); {
		switch {
		case i < len(x) && j < len(y) && equal(i, j):
			i, j = i+1, j+1
		case j == len(y) || i < len(x) && common[i+1][j] >= common[i][j+1]:
			mark(aRoles, x, i)
			i++
		default:
			mark(bRoles, y, j)
			j++
		}
	}
}

func fill(roles []role, r role) {
	for i := range roles {
		roles[i] = r
	}
}

// divideByRole cuts a text where the role of its bytes changes.
func divideByRole(text string, roles []role) (parts []segment) {
	start := 0
	for i, r := range roles {
		if i+1 == len(roles) || roles[i+1] != r {
			parts, start = append(parts, segment{printable(text[start : i+1]), r}), i+1
		}
	}
	return parts
}
