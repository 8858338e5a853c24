package generate

import "slices"

// An edit is chosen in proportion to its weight, so one that seldom applies has more.
type edit struct {
	name   string
	weight float64
	apply  func(*generator, draft) draft
}

// The edits that keep the meaning.
var (
	synonyms = []edit{
		{"synonym", 10, (*generator).synonym},
	}
	// phraseKeeps need no whole sentence.
	phraseKeeps = slices.Concat(synonyms, []edit{
		{"function word", 2, (*generator).functionWord},
		{"light word", 1.5, (*generator).lightWord},
		{"dropped light word", 1, (*generator).dropLightWord},
		{"number spelling", 3, (*generator).spellNumber},
		{"conjuncts", 2, (*generator).swapConjuncts},
		{"genitive", 2, (*generator).genitive},
		{"dative", 5, (*generator).dative},
		{"slip", 0.2, (*generator).slip},
	})
	// closeKeeps leave a sentence a close rewrite.
	closeKeeps = slices.Concat(phraseKeeps, []edit{
		{"voice", 4, (*generator).passive},
		{"clause order", 4, (*generator).moveAdjunct},
		{"contraction", 2, (*generator).contraction},
		{"copula", 2, (*generator).invertCopula},
		{"relative clause", 0.3, (*generator).relativize},
		{"light verb", 0.6, (*generator).lightVerb},
		{"aspect", 0.7, (*generator).aspect},
		{"aside", 0.7, (*generator).aside},
		{"attribution", 0.4, (*generator).attribute},
		{"dropped apposition", 3, (*generator).dropAppositive},
		{"added apposition", 0.4, (*generator).addAppositive},
	})

	clauseMoves = []edit{
		{"voice", 2, (*generator).passive},
		{"clause order", 3, (*generator).moveAdjunct},
	}
	phraseMoves = []edit{
		{"phrase order", 3, (*generator).moveOblique},
		{"conjuncts", 3, (*generator).swapConjuncts},
		{"list", 5, (*generator).shuffleList},
		{"apposition", 5, (*generator).swapApposition},
		{"genitive", 2, (*generator).genitive},
		{"copula", 3, (*generator).invertCopula},
	}
	moves = slices.Concat(clauseMoves, phraseMoves)

	// looseKeeps also change details, as two reports of one event do.
	looseKeeps = slices.Concat(closeKeeps, phraseMoves, []edit{
		{"near word", 6, (*generator).nearWord},
		{"drift word", 7, (*generator).driftWord},
		{"other word", 0.5, (*generator).otherWord},
		{"strange word", 4, (*generator).strangeWord},
		{"name", 0.7, (*generator).otherName},
		{"rounding", 2, (*generator).roundNumber},
		{"pronoun", 2, (*generator).pronoun},
		{"tense", 0.5, (*generator).toFuture},
		{"dropped detail", 12, (*generator).dropDetail},
		{"added detail", 4, (*generator).addDetail},
		{"attribution", 2, (*generator).attribute},
		{"light word", 4, (*generator).lightWord},
	})

	// rewordings are doubtful alone, but go with other signs of rewriting.
	rewordings = []edit{
		{"near word", 3, (*generator).nearWord},
		{"drift word", 2, (*generator).driftWord},
	}
	// enrichments are made before a pair is, to give later edits something to change.
	enrichments = []edit{
		{"number", 1, (*generator).addNumber},
		{"name", 1, (*generator).addName},
	}
)

// The edits that change the meaning.
var (
	wordChanges = []edit{
		{"other word", 4, (*generator).otherWord},
		{"drift word", 3, (*generator).driftWord},
		{"strange word", 3, (*generator).strangeWord},
	}
	// titleChanges apply even to a word or two.
	titleChanges = slices.Concat(wordChanges, []edit{
		{"antonym", 3, (*generator).antonym},
		{"name", 5, (*generator).otherName},
		{"number", 6, (*generator).otherNumber},
	})
	phraseChanges = slices.Concat(titleChanges, []edit{
		{"swap", 2, (*generator).swapNominals},
		{"narrowed", 5, (*generator).narrow},
		{"important", 2, (*generator).addImportant},
	})

	// starkChanges are the changes of fact that no loose rewrite makes.
	starkChanges = []edit{
		{"negation", 3, (*generator).negate},
		{"number", 10, (*generator).otherNumber},
		{"antonym", 4, (*generator).antonym},
	}
	factChanges = slices.Concat(starkChanges, []edit{
		{"name", 4, (*generator).otherName},
		{"swap", 5, (*generator).swapArguments},
		{"swap", 2, (*generator).swapNominals},
		{"swap", 5, (*generator).swapClauses},
	})
	materialChanges = []edit{
		{"important", 2, (*generator).dropImportant},
		{"important", 2, (*generator).addImportant},
		{"important", 2, (*generator).replaceImportant},
	}
	closeChanges = slices.Concat(factChanges, materialChanges, []edit{
		{"other word", 3, (*generator).otherWord},
		{"drift word", 2, (*generator).driftWord},
		{"important", 0.7, (*generator).addCondition},
		{"strange word", 2, (*generator).strangeWord},
		{"function word", 3, (*generator).otherFunctionWord},
		{"tense", 1, (*generator).toFuture},
	})
)

// editTries is how many edits are drawn in search of one that applies.
const editTries = 8

// apply makes one random edit, and returns nil if it finds none that applies.
func (g *generator) apply(d draft, edits []edit) (edited draft, name string) {
	for range editTries {
		e := edits[g.weighted(len(edits), func(i int) float64 { return edits[i].weight })]
		edited = e.apply(g, d)
		if len(edited) > 0 {
			return edited, e.name
		}
	}
	return nil, ""
}

// applySome makes up to n edits.
func (g *generator) applySome(d draft, edits []edit, n int) draft {
	for range n {
		edited, _ := g.apply(d, edits)
		if edited != nil {
			d = edited
		}
	}
	return d
}
