package feature_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/paraphrase/paraphrase/feature"
)

func builtInGroups() []feature.Group {
	groups := feature.Standard()
	for _, name := range []string{"lk", "fine"} {
		g, _ := feature.Lookup(name)
		groups = append(groups, g)
	}
	return groups
}

func TestEveryFeatureHasItsOwnDefinition(t *testing.T) {
	for _, g := range builtInGroups() {
		e := extractor(t, feature.Settings{Groups: []feature.Group{g}})
		definitions := e.Definitions()
		for i, name := range e.Names() {
			if d := definitions[i]; d == "" || strings.Contains(d, "\n") || slices.Index(definitions, d) != i {
				t.Errorf("%s is defined as %q", name, d)
			}
		}
	}
}

func TestValuesAreInTheRangeThatIsDefined(t *testing.T) {
	e := extractor(t, feature.Settings{Groups: builtInGroups()})
	texts := []string{newsA, newsB, "No.", "...", "The dog bit the man?", "The man was not bitten by 3 dogs.", "Call it off.", "Cancel."}
	names, definitions := e.Names(), e.Definitions()
	for _, a := range texts {
		for _, b := range texts {
			for i, value := range e.Append(nil, pairOf(t, e, a, b)) {
				d := definitions[i]
				bounded := strings.HasPrefix(d, "the share") || strings.Contains(d, "from 0 to 1")
				if bounded && (value < 0 || value > 1+1e-12) || strings.HasPrefix(d, "1 if") && value != 0 && value != 1 {
					t.Errorf("%q and %q: %s is %v, but is defined as %q", a, b, names[i], value, d)
				}
			}
		}
	}
}
