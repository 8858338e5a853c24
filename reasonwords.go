package paraphrase

import (
	"fmt"
	"slices"
	"strings"

	"github.com/paraphrase/paraphrase/feature"
	"github.com/paraphrase/paraphrase/text"
)

const (
	mostEquivalents = 3
	// leastEquivalence is the similarity from which two linked words are said to agree.
	leastEquivalence = 0.55
	// mostJoined is the most function words that a quotation spans between content words.
	mostJoined = 3
)

func (n *narrator) wasTold(a, b []int) bool {
	told := func(side int, tokens []int) bool {
		return slices.ContainsFunc(tokens, func(i int) bool { return slices.Contains(n.told[side], i) })
	}
	return told(0, a) || told(1, b)
}

// reordered reports whether some links cross.
func (n *narrator) reordered() bool {
	return !slices.IsSortedFunc(n.pair.Links(), func(x, y feature.Link) int { return x.B[0] - y.B[0] })
}

// sayEquivalents names the different words that were taken to mean the same.
func (n *narrator) sayEquivalents() {
	var pairs []string
	var a, b []int
	for _, l := range n.pair.Links() {
		differs := l.Match != feature.MatchSame && l.Match != feature.MatchNumber && l.Similarity >= leastEquivalence
		if differs && len(pairs) < mostEquivalents && !n.wasTold(l.A, l.B) {
			pairs, a, b = append(pairs, n.quote(0, l.A)+" and "+n.quote(1, l.B)), append(a, l.A...), append(b, l.B...)
		}
	}
	if len(pairs) > 0 {
		n.say("These words mean the same here: "+strings.Join(pairs, "; ")+".", a, b)
	}
}

// sayOwnWords quotes what each text has alone, by one format or the other.
func (n *narrator) sayOwnWords(both, one string) {
	a, b := n.ownWords(0), n.ownWords(1)
	switch {
	case len(a) > 0 && len(b) > 0:
		n.say(fmt.Sprintf(both, n.quote(0, a), n.quote(1, b)), a, b)
	case len(a) > 0:
		n.say(fmt.Sprintf(one, "first", n.quote(0, a)), a, nil)
	case len(b) > 0:
		n.say(fmt.Sprintf(one, "second", n.quote(1, b)), nil, b)
	}
}

// ownWords lists the content words of a text that the other lacks and that no reason has
// mentioned, with the function words that join them.
func (n *narrator) ownWords(side int) []int {
	tokens := n.sentence(side).Tokens
	accounted := make([]bool, len(tokens))
	for _, i := range n.told[side] {
		accounted[i] = true
	}
	for _, l := range n.pair.Links() {
		for _, i := range [...][]int{l.A, l.B}[side] {
			accounted[i] = accounted[i] || l.Similarity >= leastEquivalence
		}
	}

	if n.kept[side] != nil { // A whole sentence that was added reads best whole.
		if added := n.addedSentence(side); len(added) > 0 {
			return added
		}
	}

	var own []int
	joinable := false
	for i, token := range tokens {
		isContent := token.IsContent() && token.Lemma != "be" && !strings.HasPrefix(token.Relation, "aux")
		switch {
		case !isContent:
			continue
		case accounted[i]:
		case joinable && i-own[len(own)-1] <= mostJoined+1:
			own = append(own, indexRange(own[len(own)-1]+1, i+1)...)
		default:
			own = append(own, i)
		}
		joinable = !accounted[i]
	}
	return own
}

// addedSentence returns the tokens by which one judged text goes on, before or after all of
// the other, less any final stop.
func (n *narrator) addedSentence(side int) []int {
	long, short := n.sentence(side).Tokens, n.sentence(1-side).Tokens
	extra := len(long) - len(short)
	sameForm := func(a, b text.Token) bool { return a.Form == b.Form }
	var added []int
	switch {
	case extra <= 1 || len(n.told[side]) > 0:
		return nil
	case slices.EqualFunc(long[:len(short)], short, sameForm):
		added = indexRange(len(short), len(long))
	case slices.EqualFunc(long[extra:], short, sameForm):
		added = indexRange(0, extra)
	default:
		return nil
	}
	if long[added[len(added)-1]].IsPunctuation() {
		return added[:len(added)-1]
	}
	return added
}
