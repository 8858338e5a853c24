// Package plain reduces text as people paste it to the words that it says, so
// that markup and typography neither part equal texts nor join different ones.
//
// [Normalize] does three things, in this order.
//
//   - A text that is JSON becomes one line for each leaf, as "key: value". The key
//     of a nested leaf is the keys that lead to it, joined by spaces.
//   - HTML tags and Markdown's emphasis, code ticks, headings and bullets are
//     removed, and entities are decoded. A link becomes "text (target)".
//   - Full-width and other compatibility forms, quotes, dashes and spaces are
//     folded to their plain forms, and invisible characters are removed.
//
// Leaves, headings, list items and paragraphs are parted by a blank line, which
// ends a sentence for an annotator.
//
// Whatever only looks like markup is kept: "a < b and c > d", "List<int>",
// "x * y * z", "__init__", and a tag that is spoken of, as in "what does <br> do".
// Typography that carries meaning is spelt out: "x²" becomes "x^2", "1½" becomes
// "1 1/2", and struck-out text stands between "~~" marks.
//
// Normalize a text once only. The result of "&lt;b&gt;x&lt;/b&gt;" is itself markup.
package plain

import (
	"strings"
	"unicode/utf8"
)

// Edition names the rules of [Normalize]. A saved model records it, because
// rules that give other output come under another name.
const Edition = "plain-1"

// blockBreak parts two blocks.
const blockBreak = "\n\n"

// passes rewrite a text one after another. Characters come last, so that neither
// a decoded entity nor a folded full-width sign is taken for markup.
var passes = [...]func(string) (string, edits){flattenJSON, stripMarkup, foldCharacters}

// A Text is a normalised text that remembers where its parts came from. It is
// immutable.
type Text struct {
	text  string
	edits [len(passes)]edits
}

// Normalize returns the plain form of raw. It takes time linear in the length of
// raw, and text that needs no change is not copied.
//
// A text that would come out blank is returned as it is, and so is one that is
// not UTF-8, so that an error about it can name the right byte.
func Normalize(raw string) Text {
	t := Text{text: raw}
	if !utf8.ValidString(raw) {
		return t
	}

	for i, pass := range passes {
		t.text, t.edits[i] = pass(t.text)
	}
	if strings.TrimSpace(t.text) == "" {
		return Text{text: raw}
	}
	return t
}

// String returns the normalised text.
func (t Text) String() string { return t.text }

// Source returns the byte range of the raw text that the range from start to end
// of the normalised text came from. Markup at either end is left out, and a
// range that cuts into a replacement, such as the "1/2" of "½", gets all that
// was replaced. Offsets beyond the text are moved to its ends.
func (t Text) Source(start, end int) (rawStart, rawEnd int) {
	start = min(max(start, 0), len(t.text))
	end = min(max(end, start), len(t.text))

	for i := len(t.edits) - 1; i >= 0; i-- {
		start, end = t.edits[i].source(start, end)
	}
	return start, end
}
