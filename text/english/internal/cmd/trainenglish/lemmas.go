package main

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/paraphrase/paraphrase/text/english/internal/model"
)

type inflected struct {
	plain      string
	inflection model.Inflection
}

func plainOf(form string) string { return string(model.AppendPlain(nil, form)) }

// newLemmatizer builds a lemmatiser whose lexicon starts with the given keys.
func newLemmatizer(keys []string, d *dictionary, treebank []sentence) model.Lemmatizer {
	lemmas := irregularLemmas(d)
	classes := maps.Clone(d.classes)
	for word, votes := range lemmaVotes(treebank) {
		lemma := slices.MaxFunc(slices.Sorted(maps.Keys(votes)), func(a, b string) int { return cmp.Compare(votes[a], votes[b]) })
		// The treebank corrects typing errors in its lemmas, so one sighting is
		// trusted only for what looks like an inflected form.
		regular := word.inflection == model.Uninflected || word.inflection >= model.Name || word.inflection == model.BaseVerb
		if votes[lemma] > 1 || !regular && lemmas[word] == "" && isAlphabetic(word.plain) && lemma[0] == word.plain[0] && lemma != word.plain {
			lemmas[word] = lemma
		}
	}
	maps.Copy(lemmas, fixedLemmas())

	known := map[string]bool{}
	for _, key := range keys {
		known[key] = true
	}
	build := func() model.Lemmatizer {
		words := slices.Clone(keys)
		for _, word := range slices.Sorted(maps.Keys(classes)) {
			if !known[word] {
				words = append(words, word)
			}
		}
		l := model.Lemmatizer{Lexicon: model.NewLexicon(strings.Join(words, "\n") + "\n")}
		for _, word := range words {
			l.Classes = append(l.Classes, classes[word])
		}
		return l
	}
	// Keep only the exceptions that the rules get wrong.
	rules := build()
	maps.DeleteFunc(lemmas, func(word inflected, lemma string) bool { return rules.Lemma(word.plain, word.inflection) == lemma })
	for word, lemma := range lemmas {
		classes[word.plain] |= model.HasException
		classes[lemma] |= 0 // enters the lexicon
	}
	l := build()
	for word, lemma := range lemmas {
		l.Exceptions = append(l.Exceptions, model.Exception{
			Word: int32(l.Lexicon.Find([]byte(word.plain))), Lemma: int32(l.Lexicon.Find([]byte(lemma))), Inflection: word.inflection,
		})
	}
	slices.SortFunc(l.Exceptions, model.CompareExceptions)
	return l
}

func lemmaVotes(treebank []sentence) map[inflected]map[string]int {
	votes := map[inflected]map[string]int{}
	for _, s := range treebank {
		for i, t := range s {
			// Both halves of a word typed in two have misleading lemmas.
			if t.Relation == "goeswith" || i+1 < len(s) && s[i+1].Relation == "goeswith" {
				continue
			}
			word := inflected{plainOf(t.Form), model.InflectionOf(t.Tag)}
			if votes[word] == nil {
				votes[word] = map[string]int{}
			}
			votes[word][plainOf(t.Lemma)]++
		}
	}
	return votes
}

// irregularLemmas turns WordNet's exception lists into lemmas. Of several, it takes the commonest.
func irregularLemmas(d *dictionary) map[inflected]string {
	lemmas := map[inflected]string{}
	for class, forms := range d.irregular {
		for form, candidates := range forms {
			inflection := [...]model.Inflection{model.Plural, model.Past, model.GradedAdjective, model.GradedAdverb}[class]
			switch {
			case inflection == model.Past && strings.HasSuffix(form, "ing"):
				inflection = model.Gerund
			case inflection == model.Past && strings.HasSuffix(form, "s") && form != "was":
				inflection = model.ThirdPerson
			}
			if regular := strings.TrimSuffix(form, "s"); inflection == model.Plural && regular != form && d.classes[regular]&model.IsNoun != 0 &&
				!strings.HasSuffix(form, "ves") && !strings.HasSuffix(form, "ses") {
				candidates = append(candidates[:len(candidates):len(candidates)], regular)
			}
			lemmas[inflected{form, inflection}] = slices.MaxFunc(candidates, func(a, b string) int {
				return cmp.Compare(d.counts[a][class], d.counts[b][class])
			})
		}
	}
	return lemmas
}

// fixedLemmas lists contractions, and words whose usual lemma the sources miss.
func fixedLemmas() map[inflected]string {
	lemmas := map[inflected]string{}
	for inflection := range model.Inflections {
		for form, lemma := range map[string]string{"n't": "not", "'ll": "will", "'ve": "have", "'re": "be", "'m": "be"} {
			lemmas[inflected{form, inflection}] = lemma
		}
	}
	for form, lemma := range map[string]string{"ca": "can", "wo": "will", "sha": "shall", "'d": "would"} {
		lemmas[inflected{form, model.Modal}] = lemma
	}
	maps.Copy(lemmas, map[inflected]string{
		{"ai", model.BaseVerb}: "be", {"ai", model.ThirdPerson}: "be", {"'d", model.Past}: "have",
		{"bases", model.Plural}: "base", {"lenses", model.Plural}: "lens", {"data", model.Plural}: "data",
		{"routed", model.Past}: "route", {"routing", model.Gerund}: "route",
		{"bathed", model.Past}: "bathe", {"bathing", model.Gerund}: "bathe", {"singed", model.Past}: "singe",
		{"jan", model.Name}: "jan", {"loose", model.BaseVerb}: "loose",
	})
	return lemmas
}
