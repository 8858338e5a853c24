package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/paraphrase/paraphrase/text/english/internal/model"
)

// wordClasses names WordNet's files, in the order of the bits model.IsNoun to model.IsAdverb.
var wordClasses = [...]string{"noun", "verb", "adj", "adv"}

// A dictionary is what WordNet says of plain one-word lemmas.
type dictionary struct {
	classes map[string]uint8
	// counts tells how often a lemma had each class in WordNet's tagged texts.
	counts map[string][len(wordClasses)]int
	// irregular gives, for each class, the lemmas of an irregular form.
	irregular [len(wordClasses)]map[string][]string
}

func isAlphabetic(word string) bool {
	return strings.Trim(word, "abcdefghijklmnopqrstuvwxyz") == ""
}

// readRecords visits the lines of a WordNet file that have at least n fields.
func readRecords(name string, n int, visit func(fields []string)) error {
	data, err := os.ReadFile(name)
	if err != nil {
		return fmt.Errorf("reading WordNet: %w", err)
	}
	for line := range strings.Lines(string(data)) {
		// The licence's lines are indented.
		if fields := strings.Fields(line); len(fields) >= n && line[0] != ' ' {
			visit(fields)
		}
	}
	return nil
}

func readDictionary(folder string) (*dictionary, error) {
	d := &dictionary{classes: map[string]uint8{}, counts: map[string][len(wordClasses)]int{}}
	for c, class := range wordClasses {
		err := readRecords(filepath.Join(folder, "index."+class), 1, func(fields []string) {
			if isAlphabetic(fields[0]) {
				d.classes[fields[0]] |= 1 << c
			}
		})
		if err != nil {
			return nil, err
		}
		d.irregular[c] = map[string][]string{}
		err = readRecords(filepath.Join(folder, class+".exc"), 2, func(fields []string) {
			if isAlphabetic(strings.Join(fields, "")) {
				d.irregular[c][fields[0]] = append(d.irregular[c][fields[0]], fields[1:]...)
			}
		})
		if err != nil {
			return nil, err
		}
	}
	// A record is "lemma%class:… sense count", where class 5 is a kind of adjective.
	err := readRecords(filepath.Join(folder, "cntlist.rev"), 3, func(fields []string) {
		lemma, sense, _ := strings.Cut(fields[0], "%")
		if count, err := strconv.Atoi(fields[2]); err == nil && sense != "" && '1' <= sense[0] && sense[0] <= '5' {
			counts := d.counts[lemma]
			counts[[...]int{0, 1, 2, 3, 2}[sense[0]-'1']] += count
			d.counts[lemma] = counts
		}
	})
	return d, err
}

// readings lists the ways in which a word can stand for a lemma of some class.
var readings = [...]struct {
	inflection model.Inflection
	class      int
}{
	{model.Uninflected, 0}, {model.Uninflected, 1}, {model.Uninflected, 2}, {model.Uninflected, 3},
	{model.Plural, 0}, {model.ThirdPerson, 1}, {model.Past, 1}, {model.Gerund, 1}, {model.GradedAdjective, 2},
}

// dictionaryFeatures is the length of what describe fills.
const dictionaryFeatures = len(readings) + len(wordClasses)

// describe marks a word's possible readings, and then the share of each class among them.
func (d *dictionary) describe(dst []float32, word string, l *model.Lemmatizer) {
	shares := dst[len(readings):][:len(wordClasses)]
	total := float32(1)
	for i, r := range readings {
		lemma := l.Lemma(word, r.inflection)
		if d.classes[lemma]>>r.class&1 != 0 && (lemma == word) == (r.inflection == model.Uninflected) {
			count := float32(1 + d.counts[lemma][r.class])
			dst[i] = 1
			shares[r.class] += count
			total += count
		}
	}
	for c := range shares {
		shares[c] *= 2 / total
	}
}
