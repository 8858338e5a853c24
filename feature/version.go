package feature

import (
	"errors"
	"reflect"
	"slices"
	"strings"
)

// A released feature's name never changes its meaning, so mended groups come under new
// names: those of the second edition end in this mark.
const secondMark = "@2"

// A revised group is a built-in one that reads the second edition of the lexicon.
type revised struct {
	definedGroup
}

type definedGroup interface {
	Group
	Definer
}

func (g revised) Name() string { return g.definedGroup.Name() + secondMark }

// Revised returns the second edition of the [Standard] groups, whose names end in "@2",
// and the groups "fact@2" and "edit@2". They read each amount, date, version or other literal as one
// word with a value, and know more function words. An extractor cannot mix editions.
func Revised() []Group {
	var groups []Group
	for _, g := range append(Standard(), factGroup, editGroup) {
		groups = append(groups, revised{g.(definedGroup)})
	}
	return groups
}

// Lookup returns the built-in group with the given name, other than that of [Pieces].
func Lookup(name string) (Group, bool) {
	groups := append(Standard(), baselines()...)
	if strings.HasSuffix(name, secondMark) {
		groups = Revised()
	}
	at := slices.IndexFunc(groups, func(g Group) bool { return g.Name() == name })
	if at < 0 {
		return nil, false
	}
	return groups[at], true
}

// IsBuiltIn reports whether g is a group that [Lookup] finds, and not just one of its name.
func IsBuiltIn(g Group) bool {
	own, ok := Lookup(g.Name())
	return ok && reflect.TypeOf(own) == reflect.TypeOf(g)
}

// lexiconOf returns the edition that the groups read. Users' groups and the baselines
// go with either.
func lexiconOf(groups []Group) (*lexicon, error) {
	var first, second bool
	for _, g := range groups {
		switch g.(type) {
		case nil:
		case revised, *pieceGroup:
			second = true
		default:
			first = first || IsBuiltIn(g) && slices.Contains(Standard(), g)
		}
	}
	switch {
	case first && second:
		return nil, errors.New("feature: the groups of Standard cannot be mixed with those of Revised or Pieces")
	case second:
		return secondLexicon(), nil
	}
	return firstLexicon, nil
}
