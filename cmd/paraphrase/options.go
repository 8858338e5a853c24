package main

import (
	"errors"
	"unicode/utf8"

	"github.com/paraphrase/paraphrase/corpus"
)

// options are the values of the flags that several commands have.
type options struct {
	json    bool
	workers int

	modelFile, vectorsFile, conlluFile string
	encoderSource, entailmentSource    string
	strict                             bool
	threshold                          *float64

	reading           corpus.Settings
	quoting, header   string
	idColumn          string
	skipBad           bool
	maxTokens, maxDim int
	maxBytes          int
	vectorWords       int
}

func (o *options) jsonFlag(f *flags) {
	f.BoolVar(&o.json, "json", false, "print JSON, one object a line")
}

// commonFlags are those of every command.
func (o *options) commonFlags(f *flags) {
	f.integer(&o.workers, "workers", "", 0, "use `N` cores (default all)")
	f.size(&o.reading.MaxLineBytes, "max-line-bytes", "1M", "refuse a line longer than `SIZE`")
	f.place(limitSection, "workers", "max-line-bytes")
}

func (o *options) tokenFlag(f *flags, initial string) {
	f.integer(&o.maxTokens, "max-tokens", initial, 1, "refuse a text of more than `N` tokens")
	f.place(limitSection, "max-tokens")
}

func (o *options) analysisFlags(f *flags) {
	f.StringVar(&o.conlluFile, "conllu", "", "take each text's analysis from this CoNLL-U `FILE`, not from the embedded annotator")
	f.place(modelSection, "conllu")
	o.tokenFlag(f, "2000")
}

func (o *options) vectorFlags(f *flags, usage string) {
	f.StringVar(&o.vectorsFile, "vectors", "", usage)
	f.integer(&o.vectorWords, "vector-words", "", 1, "read only the first `N` words of -vectors")
	f.integer(&o.maxDim, "max-dim", "8192", 1, "refuse vectors of more than `N` components")
	f.size(&o.maxBytes, "max-bytes", "", "refuse a model or vectors larger than `SIZE` (default 1G and 4G)")
	f.place(modelSection, "vectors", "vector-words")
	f.place(limitSection, "max-dim", "max-bytes")
}

// modelFlags are those of the commands that load a model.
func (o *options) modelFlags(f *flags) {
	f.StringVar(&o.modelFile, "model", "", "use the detector `NAME`: default, semantic (a download of 91 MB), deep (374 MB), or a model's file")
	encoderFlag(f, &o.encoderSource, "")
	f.StringVar(&o.entailmentSource, "entailment", "", "take the entailment model from this `FOLDER`, not from the hub")
	f.place(modelSection, "model", "entailment")
	o.vectorFlags(f, "the `FILE` of word vectors that the model was trained with")
	o.analysisFlags(f)
	o.jsonFlag(f)
}

// verdictFlags are those of the commands that give verdicts.
func (o *options) verdictFlags(f *flags) {
	o.modelFlags(f)
	f.optionalNumber(&o.threshold, "threshold", zeroToOne, "call a pair a paraphrase from probability `P` (default the model's)")
	f.BoolVar(&o.strict, "strict", false, "reject a pair whose facts conflict, whatever its score")
	f.place(modelSection, "threshold", "strict")
}

func (o *options) fileFlags(f *flags) {
	encodings := []string{"utf-8", "utf-16le", "utf-16be", "utf-32le", "utf-32be", "windows-1252"}
	f.choice(&o.reading.Encoding, "encoding", "", encodings, "the `NAME` of the encoding")
	f.place(inputSection, "encoding")
}

func (o *options) tableFlags(f *flags) {
	o.fileFlags(f)
	f.BoolVar(&o.skipBad, "skip-bad", false, "skip and count bad rows, and go on")
	f.choice(&o.quoting, "quoting", "", []string{"auto", "csv", "none"}, "the `KIND` of quoting")
	f.choice(&o.header, "header", "", []string{"auto", "yes", "no"}, "`WHETHER` the first row names the columns")
	f.Func("delimiter", "the `CHARACTER` between columns, or tab", func(value string) error {
		if value == "tab" || value == `\t` {
			value = "\t"
		}
		if utf8.RuneCountInString(value) != 1 || value == `"` {
			return errors.New("want tab, or one character that is not a quote")
		}
		o.reading.Delimiter, _ = utf8.DecodeRuneInString(value)
		return nil
	})
	f.place(inputSection, "skip-bad", "quoting", "header", "delimiter")
}

func (o *options) pairFlags(f *flags) {
	o.tableFlags(f)
	f.list(&o.reading.Columns, "columns", "the columns `A,B` of the texts, by name or by number from 1")
	f.place(inputSection, "columns")
}

func (o *options) labelFlags(f *flags) {
	f.StringVar(&o.reading.LabelColumn, "label", "", "the `COLUMN` of the labels, by name or number")
	f.optionalNumber(&o.reading.Cutoff, "cutoff", anyNumber, "take labels for scores, of which `X` or more is a paraphrase")
	f.list(&o.reading.Positive, "positive", "the `CLASSES` that are paraphrases, with commas between them")
	f.list(&o.reading.Negative, "negative", "the `CLASSES` that are not (default all others)")
	f.place(inputSection, "label", "cutoff", "positive", "negative")
}

func (o *options) listFlags(f *flags) {
	o.tableFlags(f)
	f.Func("column", "read the texts from this `COLUMN` of a table, by name or number", func(value string) error {
		o.reading.Columns = []string{value}
		return nil
	})
	f.list(&o.reading.Columns, "columns", "make each text of these columns `A,B`, such as a title and a body")
	f.place(inputSection, "column", "columns")
}

func (o *options) idFlag(f *flags) {
	f.StringVar(&o.idColumn, "id", "", "also print each row's value in this `COLUMN`")
}

// checkPairFlags finds the mistakes that lie between flags.
func (o *options) checkPairFlags() error {
	switch r := o.reading; {
	case len(r.Columns) != 0 && len(r.Columns) != 2:
		return usageError("-columns needs two columns, as in -columns question1,question2")
	case r.Cutoff != nil && len(r.Positive) > 0:
		return usageError("give -cutoff or -positive, not both")
	case len(r.Negative) > 0 && len(r.Positive) == 0:
		return usageError("-negative needs -positive")
	}
	return nil
}
