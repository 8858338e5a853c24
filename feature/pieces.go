package feature

import (
	"math"

	"github.com/paraphrase/paraphrase/text"
)

// PiecesName is the name of the group that [Pieces] returns.
const PiecesName = "piece" + secondMark

// Pieces returns the group that compares two texts by an encoder: by their vectors, and
// by each piece's best cosine with a piece of the other text, as BERTScore does (Zhang et
// al. 2020). It goes with the [Revised] groups, and its identity is the encoder's. With an
// encoder that gives no pieces, only the cosine of the texts varies.
func Pieces(e text.Encoder) Group { return &pieceGroup{NewEncoder(e)} }

type pieceGroup struct{ encoder *Encoder }

var (
	_ Definer  = (*pieceGroup)(nil)
	_ Preparer = (*pieceGroup)(nil)
)

func (*pieceGroup) Name() string              { return PiecesName }
func (*pieceGroup) Features() []string        { return pieceTable.Features() }
func (*pieceGroup) Definitions() []string     { return pieceTable.Definitions() }
func (g *pieceGroup) Identity() text.Identity { return g.encoder.id }
func (g *pieceGroup) Work() []Work            { return []Work{g.encoder} }

func (g *pieceGroup) Append(dst []float64, p *Pair) []float64 {
	x, errX := g.encoder.Of(p.x.Text)
	y, errY := g.encoder.Of(p.y.Text)
	if errX != nil || errY != nil || !x.comparable(y) {
		for range pieceTable.Features() {
			dst = append(dst, math.NaN())
		}
		return dst
	}
	return pieceTable.appendRows(dst, summarizePieces(p, x, y))
}

// A word's "support" is the greater of its pieces' mean best cosine and the credit that
// the word alignment gives it, so a word lacks support only if both find it missing.
var pieceTable = newTable[pieceSummary]("piece", nil,
	ofPair("cosine", "the cosine of the encoder's vectors for the two texts",
		func(s *pieceSummary) float64 { return s.cosine }),
	ofEach("mean", "the mean of each piece's best cosine with a piece of the other text",
		func(s *pieceSummary, k int) float64 { return s.sides[k].all.mean() }),
	ofEach("weighted_mean", "the same mean, with rarer words weighing more",
		func(s *pieceSummary, k int) float64 { return s.sides[k].all.weightedMean() }),
	ofEach("worst", "the least of the pieces' best cosines",
		func(s *pieceSummary, k int) float64 { return s.sides[k].all.worst[0] }),
	ofEach("second_worst", "the second least of the pieces' best cosines",
		func(s *pieceSummary, k int) float64 { return s.sides[k].all.worst[1] }),
	ofEach("far", "the weight of the pieces that are far from every piece of the other text",
		func(s *pieceSummary, k int) float64 { return s.sides[k].far }),
	ofEach("loose", "the weight of the pieces that are close to no piece of the other text",
		func(s *pieceSummary, k int) float64 { return s.sides[k].loose }),
	ofEach("own_share", "the weighted share of pieces that the other text lacks",
		func(s *pieceSummary, k int) float64 { return ratio(s.sides[k].own.weight, s.sides[k].all.weight) }),
	ofEach("own_mean", "the weighted mean best cosine of the pieces that the other text lacks",
		func(s *pieceSummary, k int) float64 { return s.sides[k].own.weightedMean() }),
	ofPair("own_cosine", "the cosine of what only the first text has and what only the second has, or 1",
		func(s *pieceSummary) float64 { return s.ownCosine }),
	ofEach("own_to_other", "the cosine of what only one text has and the whole of the other, or 1",
		func(s *pieceSummary, k int) float64 { return s.sides[k].ownToOther }),
	ofPair("shared_mean", "the mean cosine between the two vectors of a word that both texts have",
		func(s *pieceSummary) float64 { return s.shared.weightedMean() }),
	ofPair("shared_worst", "the least cosine between the two vectors of a word that both texts have",
		func(s *pieceSummary) float64 { return s.shared.worst[0] }),
	ofEach("support_mean", "how well the other text covers the content words, by encoder or dictionary",
		func(s *pieceSummary, k int) float64 { return s.sides[k].content.weightedMean() }),
	ofEach("support_worst", "how well the other text covers the content word that it covers least",
		func(s *pieceSummary, k int) float64 { return s.sides[k].content.worst[0] }),
	ofEach("support_second_worst", "how well the other text covers the content word that it covers second least",
		func(s *pieceSummary, k int) float64 { return s.sides[k].content.worst[1] }),
	ofEach("support_loss", "the weight of the content words, each times the square of what the other text leaves uncovered",
		func(s *pieceSummary, k int) float64 { return s.sides[k].content.loss }),
	ofEach("support_noun", "how well the other text covers the noun or name that it covers least",
		func(s *pieceSummary, k int) float64 { return s.sides[k].nouns.worst[0] }),
	ofEach("support_verb", "how well the other text covers the verb that it covers least",
		func(s *pieceSummary, k int) float64 { return s.sides[k].verbs.worst[0] }),
	ofEach("support_modifier", "how well the other text covers the adjective or adverb that it covers least",
		func(s *pieceSummary, k int) float64 { return s.sides[k].modifiers.worst[0] }),
	ofEach("support_negated", "how well the other text covers the negated word that it covers least",
		func(s *pieceSummary, k int) float64 { return s.sides[k].negated.worst[0] }),
	ofPair("substitute_worst", "the least cosine of a word and the one that stands in its place, or 1",
		func(s *pieceSummary) float64 { return s.substitutes.worst[0] }),
	ofPair("substitute_mean", "the mean cosine of a word and the one that stands in its place, or 1",
		func(s *pieceSummary) float64 { return s.substitutes.mean() }),
)
