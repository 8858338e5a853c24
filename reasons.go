package paraphrase

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/paraphrase/paraphrase/feature"
	"github.com/paraphrase/paraphrase/part"
	"github.com/paraphrase/paraphrase/text"
)

// A Reason is one cause of a verdict, in plain words.
type Reason struct {
	// Text is a whole sentence. It may quote the texts, so escape it as you would them.
	Text string `json:"text"`
	// A and B are the words that it is about, if it is about some.
	A []Span `json:"a,omitempty"`
	B []Span `json:"b,omitempty"`
}

const (
	mostReasons = 4
	// unrelatedBelow is the similarity under which texts are said to be about different
	// things. Hardly one in a hundred free rewordings falls below it, by either encoder.
	unrelatedBelow = 0.25
)

// A narrator puts a verdict into words. It gives only what speaks for the verdict, and of
// the conflicts only those whose features lowered this model's score.
type narrator struct {
	*judgement
	explanation *Explanation
	account     part.Account
	// pair is what was judged, in the caller's order, and kept its tokens' places in the
	// whole texts.
	pair *feature.Pair
	kept [2][]int

	reasons []Reason
	told    [2][]int // the tokens that a reason is already about
}

func narrate(j *judgement, e *Explanation, account part.Account) []Reason {
	n := &narrator{judgement: j, explanation: e, account: account, pair: j.inCallersOrder(), kept: [2][]int{j.keptA, j.keptB}}
	if j.swapped {
		n.kept = [2][]int{j.keptB, j.keptA}
	}
	switch {
	case j.identical && j.a.given == j.b.given:
		n.say("The texts are the same.", nil, nil)
	case j.identical:
		n.say("The texts differ only in spacing, markup or typography.", nil, nil)
	case j.Paraphrase:
		n.accept()
	default:
		n.reject()
	}

	n.reasons = n.reasons[:min(len(n.reasons), mostReasons)]
	if j.NotEnglish && !j.identical {
		n.say("A text seems not to be in English, so this verdict rests on little more than spelling.", nil, nil)
	}
	return n.reasons
}

func (n *narrator) say(sentence string, a, b []int) {
	r := Reason{Text: sentence}
	if len(a) > 0 {
		r.A = newSpans(n.explanation.Pair.A, n.whole(0, a))
	}
	if len(b) > 0 {
		r.B = newSpans(n.explanation.Pair.B, n.whole(1, b))
	}
	n.reasons, n.told = append(n.reasons, r), [2][]int{append(n.told[0], a...), append(n.told[1], b...)}
}

// whole turns tokens of what was judged into those of the whole text.
func (n *narrator) whole(side int, tokens []int) []int {
	if n.kept[side] == nil {
		return tokens
	}
	mapped := make([]int, len(tokens))
	for k, i := range tokens {
		mapped[k] = n.kept[side][i]
	}
	return mapped
}

func (n *narrator) sentence(side int) text.Sentence {
	return [...]*feature.Text{n.pair.A(), n.pair.B()}[side].Sentence()
}

func (n *narrator) quote(side int, tokens []int) string {
	return feature.Quote(n.sentence(side), tokens)
}

func (n *narrator) reject() {
	strict, found := strictConflict(n.pair, n.Conflict)
	if found {
		n.say(strict.Reason, strict.A, strict.B)
	}
	if n.Conflict != "" && n.score > 0 { // The model alone would not have rejected it.
		n.say("Strict mode rejects a pair for any such difference.", nil, nil)
		return
	}
	if n.Similarity < unrelatedBelow && n.keptA == nil && !n.NotEnglish && n.shareOf(wordingGroups) <= 0 && !found {
		n.say("The texts are about different things.", nil, nil)
		return
	}

	conflicts := slices.DeleteFunc(n.pair.Disagreements(), func(d feature.Disagreement) bool {
		return n.shareOf(groupsOf(d.Kind)) >= 0 && !(d.Firm && n.othersShare() < 0)
	})
	slices.SortStableFunc(conflicts, func(x, y feature.Disagreement) int {
		if x.Firm != y.Firm {
			return 0
		}
		return cmp.Compare(n.shareOf(groupsOf(x.Kind)), n.shareOf(groupsOf(y.Kind)))
	})
	firm := len(conflicts) > 0 && conflicts[0].Firm
	for _, c := range conflicts {
		// Own words are better quoted in their phrases, below.
		inOwnWords := c.Kind == feature.ConflictWord || c.Kind == feature.ConflictAddition || len(c.A) == 0 || len(c.B) == 0
		if (c.Firm || !firm && !inOwnWords) && !n.wasTold(c.A, c.B) {
			n.say(c.Reason, c.A, c.B)
		}
	}
	if !firm && !found && n.shareOf(wordingGroups)+n.othersShare() < 0 {
		n.sayOwnWords("The first text says %s where the second says %s.", "Only the %s text says %s.")
	}
	if len(n.reasons) == 0 && len(conflicts) > 0 {
		n.say(conflicts[0].Reason, conflicts[0].A, conflicts[0].B)
	}
	if len(n.reasons) == 0 && n.shareOf([]string{"order", "role"}) < 0 && n.reordered() {
		n.say("The texts have their words in another order, which changes the meaning.", nil, nil)
	}
	n.sayNotes()
	if len(n.reasons) == 0 {
		n.sayStrongest()
	}
}

func (n *narrator) accept() {
	for _, m := range n.pair.Facts().Equal {
		if m.Respelled && m.A.Kind.IsLiteral() && n.shareOf(groupsOf(feature.ConflictNumber)) >= 0 {
			a, b := indexRange(m.A.FirstToken, m.A.EndToken), indexRange(m.B.FirstToken, m.B.EndToken)
			n.say(fmt.Sprintf("The values %s and %s agree.", n.quote(0, a), n.quote(1, b)), a, b)
		}
	}
	n.sayEquivalents()
	n.sayOwnWords("The first text says %s where the second says %s, which does not change the meaning.",
		"Only the %s text says %s, which does not change the meaning.")
	if len(n.reasons) == 0 && len(n.ownWords(0))+len(n.ownWords(1)) == 0 {
		n.say("The texts have the same content words, and their other differences do not change the meaning.", nil, nil)
	}
	n.sayNotes()
	if n.keptA != nil {
		n.say("What the texts share word for word, and any greeting, was left out of the score.", nil, nil)
	}
	if len(n.reasons) == 0 {
		n.sayStrongest()
	}
}

// sayNotes passes on what the classifiers themselves say for the verdict.
func (n *narrator) sayNotes() {
	for _, note := range n.account.Notes {
		if note.Accepted == n.Paraphrase && n.swapped {
			n.say(cmp.Or(note.Swapped, note.Text), nil, nil)
		} else if note.Accepted == n.Paraphrase {
			n.say(note.Text, nil, nil)
		}
	}
}

// sayStrongest is the last resort: the threshold, or the input that did most for the verdict.
func (n *narrator) sayStrongest() {
	if likely := n.Probability >= evenOdds; likely != n.Paraphrase {
		side := map[bool]string{true: "reaches", false: "is below"}[n.Paraphrase]
		n.say(fmt.Sprintf("The probability, %.2f, %s the threshold of %.2f.", n.Probability, side, n.explanation.Threshold), nil, nil)
		return
	}
	for _, w := range n.explanation.Weights {
		if (w.Share > 0) == n.Paraphrase {
			n.say(fmt.Sprintf("No one word decides it; the input that weighs most is %s.", w.Name), nil, nil)
			return
		}
	}
	n.say("Nothing in the texts moves the model from its usual verdict.", nil, nil)
}

// wordingGroups measure how much of each text the other has.
var wordingGroups = []string{"mt", "char", "alignment", "coverage", "unaligned", "fragment", "edit", "piece", "length", "lk", "fine"}

// groupsOf names the feature groups that notice a kind of conflict.
func groupsOf(kind feature.ConflictKind) []string {
	switch kind {
	case feature.ConflictNegation:
		return []string{"negation", "edit"}
	case feature.ConflictName:
		return []string{"name"}
	case feature.ConflictAntonym:
		return []string{"wordnet", "negation", "edit"}
	case feature.ConflictRole:
		return []string{"role", "order", "edit"}
	case feature.ConflictWord, feature.ConflictAddition:
		return wordingGroups
	case feature.ConflictNumber, "amount", "money", "date", "clock", "version":
		return []string{"fact", "number", "edit"}
	}
	return []string{"fact", "edit"}
}

// shareOf sums the shares of the features of some groups, of any edition.
func (n *narrator) shareOf(groups []string) float64 {
	var sum float64
	for _, w := range n.explanation.Weights {
		if end := strings.IndexAny(w.Name, "@."); end > 0 && slices.Contains(groups, w.Name[:end]) {
			sum += w.Share
		}
	}
	return sum
}

// othersShare sums the shares of the inputs that read the whole pair, as a kernel does.
func (n *narrator) othersShare() float64 { return part.Account{Others: n.account.Others}.Sum() }
