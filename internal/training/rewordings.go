package training

import (
	"context"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/blas/blas32"

	"github.com/paraphrase/paraphrase/text"
)

// A source is a file of the folder "rewordings", and the most pairs to take from it. The
// numbers follow each source's size, variety and share of sound labels.
type source struct {
	name  string
	pairs int
}

var (
	groupSources = []source{
		{"thingpedia", 5000}, {"spider", 4000}, {"advising", 3000}, {"sgd-x", 2000},
		{"e2e", 1500}, {"bitext", 1500}, {"nl2bash", 1500}, {"home-assistant", 800},
	}
	pairSources = []source{
		{"tatoeba", 5000}, {"mqr", 2000}, {"condaqa", 2050},
		{"thingpedia-misses", 1500}, {"e2e-misses", 700}, {"spider-misses", 208},
	}
)

// A member is a text of a file in which the texts of a group mean the same.
type member struct{ group, text string }

func (f *Folder) members(name string) []member {
	var members []member
	for _, row := range f.table("rewordings/"+name+".groups.tsv", 2) {
		members = append(members, member{row[0], row[1]})
	}
	return members
}

// Rewordings returns people's rewordings, and negatives that are near them by the encoder.
func (f *Folder) Rewordings(ctx context.Context, encoder text.Encoder) []Example {
	random := rand.New(rand.NewPCG(seed, 4))
	var examples []Example
	for _, s := range pairSources {
		all := f.pairs("rewordings/"+s.name+".pairs.tsv", s.name)
		random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
		examples = append(examples, all[:min(s.pairs, len(all))]...)
	}
	for _, s := range groupSources {
		grouped, err := groupPairs(ctx, encoder, f.members(s.name), s, random)
		f.fail(s.name, err)
		examples = append(examples, grouped...)
	}
	return examples
}

// A negative is the nearest of some texts of other groups. Their number is drawn from
// this list, so that negatives range from near misses to texts of the same domain.
var negativeDraws = []int{1, 10, 30, 100, 100, 300}

// groupPairs gives texts, in random order, one partner of their group and one of another.
func groupPairs(ctx context.Context, encoder text.Encoder, members []member, s source, random *rand.Rand) ([]Example, error) {
	texts, groups := make([]string, len(members)), map[string][]int{}
	for i, m := range members {
		texts[i], groups[m.group] = m.text, append(groups[m.group], i)
	}
	vectors := make([]blas32.Vector, 0, len(members))
	for batch := range slices.Chunk(texts, 256) {
		encodings, err := text.Run(ctx, encoder, batch)
		if err != nil {
			return nil, err
		}
		for _, e := range encodings {
			vectors = append(vectors, blas32.Vector{N: len(e.Vector), Inc: 1, Data: e.Unit()})
		}
	}

	var examples []Example
	for _, i := range random.Perm(len(members)) {
		if len(examples) >= s.pairs {
			break
		}
		group := groups[members[i].group]
		partner := group[random.IntN(len(group))]
		nearest, best := -1, float32(-1)
		for range negativeDraws[random.IntN(len(negativeDraws))] {
			j := random.IntN(len(members))
			if cosine := blas32.Dot(vectors[i], vectors[j]); cosine > best && members[j].group != members[i].group {
				nearest, best = j, cosine
			}
		}
		if nearest >= 0 && letters(texts[partner]) != letters(texts[i]) && letters(texts[nearest]) != letters(texts[i]) {
			examples = append(examples, newExample(texts[i], texts[partner], true, s.name), newExample(texts[i], texts[nearest], false, s.name))
		}
	}
	return examples, nil
}
