package paraphrase

import (
	"cmp"
	"context"
	"math/rand/v2"

	"gonum.org/v1/gonum/blas/blas32"

	"github.com/paraphrase/paraphrase/internal/disjoint"
	"github.com/paraphrase/paraphrase/internal/parallel"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/part"
)

// A point is a labelled text in the original detector's space.
type point struct {
	// vector is nil for a text that was not read.
	vector []float32
	group  int
}

// groupByPairs makes a point of each distinct text, and a group of those that paraphrases link.
func (a *adaptation) groupByPairs(pairs []Pair) {
	texts := make([]string, 0, 2*len(pairs))
	for _, p := range pairs {
		texts = append(texts, p.A, p.B)
	}
	distinct, numbers := deduplicate(texts)

	linked := disjoint.New(len(distinct))
	for i, same := range a.labels {
		a.ends = append(a.ends, [2]int(numbers[2*i:]))
		if same {
			linked.Join(numbers[2*i], numbers[2*i+1])
		}
	}
	a.placeEnds(len(distinct))
	for i := range a.points {
		a.points[i].group = linked.Root(i)
	}
}

// placeEnds makes n points, and gives those of the pairs their vectors.
func (a *adaptation) placeEnds(n int) {
	a.points = make([]point, n)
	for i, ends := range a.ends {
		for side, end := range ends {
			a.points[end].vector = a.examples[i].vectors[side]
		}
	}
}

// mostOtherTexts is about as many as learn.TrainProjection ever draws.
const mostOtherTexts = 20_000

// groupByLabels makes a point of each text. Of those that are in no pair, it reads the ones
// that have another in their group.
func (a *adaptation) groupByLabels(ctx context.Context, g *grouping) error {
	a.placeEnds(len(g.texts))
	var others []int
	for group, members := range g.members {
		for _, i := range members {
			a.points[i].group = group
			if a.points[i].vector == nil && len(members) > 1 {
				others = append(others, i)
			}
		}
	}
	others = sample(others, mostOtherTexts, rand.New(rand.NewPCG(a.Seed, 0)))

	vectors, err := a.reader.vectorsOf(ctx, g.texts, others, a.batch("encoding"))
	for k, vector := range vectors {
		a.points[others[k]].vector = vector
	}
	return err
}

// sample shuffles the items, and returns the first n, or all.
func sample(items []int, n int, random *rand.Rand) []int {
	random.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return items[:min(n, len(items))]
}

// vectorsOf returns the vectors of the chosen texts, and keeps nothing else of them.
func (r *reader) vectorsOf(ctx context.Context, texts []string, chosen []int, s BatchSettings) ([][]float32, error) {
	vectors := make([][]float32, len(chosen))
	err := forBatches(ctx, len(chosen), stepBatch, s, func(from, to int) error {
		read, faults := subjectReader{reader: r}.read(ctx, learn.Subset(texts, chosen[from:to]))
		for k, t := range read {
			if faults[k] != nil {
				return &ItemError{chosen[from+k], faults[k]}
			}
			vectors[from+k] = t.vector
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return vectors, nil
}

// learnSpace returns a projection of the encoder's vectors, and each pair's cosine under one
// that was learned without the texts of its fold. It returns neither unless those cosines
// rank the pairs better than the original space does.
func (a *adaptation) learnSpace(ctx context.Context, s learn.FoldSettings) ([][]float32, map[*part.Pair]float64, error) {
	folds, err := learn.Folds(a.labels, s)
	if err != nil {
		return nil, nil, err
	}
	var whole [][]float32
	before, after := make([]float64, len(a.examples)), make([]float64, len(a.examples))
	folds = append(folds, learn.Fold{}) // The last holds nothing out.
	finished := parallel.Counter(len(folds), parallel.Stage(a.Progress, "learning the space"))
	err = parallel.For(ctx, len(folds), a.Workers, func(_, f int) error {
		defer finished(1)
		projection, err := a.projectionWithout(ctx, folds[f].Test)
		if f == len(folds)-1 {
			whole = projection
		}
		for _, i := range folds[f].Test {
			if err = cmp.Or(err, ctx.Err()); err == nil {
				before[i], after[i], err = a.cosines(a.examples[i].Pair, projection)
			}
		}
		return err
	})
	if err != nil {
		return nil, nil, err
	}

	old, errOld := learn.Evaluate(before, a.labels, 0)
	learned, errLearned := learn.Evaluate(after, a.labels, 0)
	if err := cmp.Or(errOld, errLearned); err != nil || learned.AUC < old.AUC || whole == nil {
		return nil, nil, err
	}
	cosines := make(map[*part.Pair]float64, len(after))
	for i, e := range a.examples {
		cosines[e.Pair] = after[i]
	}
	return compose(whole, a.model.Space.Projection), cosines, nil
}

// projectionWithout learns a projection of the original space from all the points but those
// of the given pairs. It is nil if that leaves none.
func (a *adaptation) projectionWithout(ctx context.Context, pairs []int) ([][]float32, error) {
	heldOut := make([]bool, len(a.points))
	for _, i := range pairs {
		heldOut[a.ends[i][0]], heldOut[a.ends[i][1]] = true, true
	}
	var vectors [][]float32
	var groups []int
	for i, p := range a.points {
		if p.vector != nil && !heldOut[i] {
			vectors, groups = append(vectors, p.vector), append(groups, p.group)
		}
	}
	if len(vectors) == 0 {
		return nil, nil
	}
	return learn.TrainProjection(ctx, vectors, groups, learn.ProjectionSettings{Seed: a.Seed})
}

// cosines returns the cosine of what is judged of a pair in the original space, and after a
// further projection.
func (a *adaptation) cosines(p *part.Pair, projection [][]float32) (before, after float64, err error) {
	x, errX := a.reader.space.vector(p.A())
	y, errY := a.reader.space.vector(p.B())
	if err := cmp.Or(errX, errY); err != nil {
		return 0, 0, err
	}
	further := space{projection: projection}
	movedX, errX := further.project(x)
	movedY, errY := further.project(y)
	if err := cmp.Or(errX, errY); err != nil {
		return 0, 0, err
	}
	return float64(dot(x, y)), float64(dot(movedX, movedY)), nil
}

// compose returns the projection that applies first, which may be nil, and then second.
func compose(second, first [][]float32) [][]float32 {
	if len(first) == 0 {
		return second
	}
	vector := func(v []float32) blas32.Vector { return blas32.Vector{N: len(v), Inc: 1, Data: v} }
	product := make([][]float32, len(second))
	for i, row := range second {
		product[i] = make([]float32, len(first[0]))
		for k, weight := range row {
			blas32.Axpy(weight, vector(first[k]), vector(product[i]))
		}
	}
	return product
}
