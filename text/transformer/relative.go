package transformer

import (
	"context"
	"math"

	"github.com/paraphrase/paraphrase/internal/parallel"
	"github.com/paraphrase/paraphrase/internal/simd"
)

// A relativeTerm adds to attention's scores something that depends on the distance
// i − j from key j to query i.
type relativeTerm interface {
	// prepare does the work that all of a head's strips share.
	prepare(s *attentionScratch, h head)
	// add adds to s.scores, for so many queries from first on. They are in s.columns.
	add(s *attentionScratch, h head, first, queries int)
}

var (
	_ relativeTerm = (*distanceBias)(nil)
	_ relativeTerm = (*disentangled)(nil)
)

// MPNet's buckets, which are those of T5 (Raffel et al. 2020).
const (
	biasBuckets     = 32
	biasMaxDistance = 128
)

// A distanceBias is MPNet's term: a learned number for each head and bucket of
// distances, the same in every layer.
type distanceBias struct {
	// byDistance has a row for each head. Distance 0 is in the column zero.
	byDistance matrix
	zero       int
}

func addDistanceBias(l *loader, n *network) error {
	table, err := l.read(l.prefix+"encoder.relative_attention_bias.weight", biasBuckets, n.heads)
	if err != nil {
		return err
	}

	b := &distanceBias{zero: l.maxLength - 1}
	b.byDistance.reshape(n.heads, 2*l.maxLength-1, 2*l.maxLength-1)
	for column := range b.byDistance.width {
		bucket := biasBucket(column - b.zero)
		for h := range n.heads {
			// The bias is added after the scores are scaled.
			b.byDistance.row(h)[column] = table[bucket*n.heads+h] / n.scoreScale
		}
	}
	for i := range n.layers {
		n.layers[i].relative = b
	}
	return nil
}

// biasBucket gives half of the buckets to each direction. Of those, half hold one
// distance each, and the rest grow geometrically up to biasMaxDistance.
func biasBucket(distance int) int {
	const side, exact = biasBuckets / 2, biasBuckets / 4
	if distance < 0 {
		return side + biasBucket(-distance)
	}
	if distance < exact {
		return distance
	}
	growth := math.Log2(float64(distance)/exact) / math.Log2(biasMaxDistance/exact)
	return min(exact+int(growth*(side-exact)), side-1)
}

func (*distanceBias) prepare(*attentionScratch, head) {}

func (b *distanceBias) add(s *attentionScratch, h head, first, queries int) {
	biases := b.byDistance.row(h.number)
	for j := range h.keys.rows {
		addScaled(s.scores[j*simd.StripWidth:], 1, biases[b.zero+first-j:][:queries])
	}
}

// disentangled is DeBERTa's term (He et al. 2021, equation 4). Each bucket of
// distances has an embedding, which the layer projects to a query and a key as it
// does a piece. With b the bucket of i − j, the term is
//
//	query[i] · key of b  +  key[j] · query of b.
//
// The paper has the bucket of j − i in the second product; the models were trained with this.
type disentangled struct {
	// queries and keys have, for each head, a row for each bucket.
	queries, keys []matrix
	// buckets gives the bucket of each distance, and never falls. Distance 0 is at zero.
	buckets []int32
	zero    int
}

// debertaTerms is the number of products in a score, by whose root DeBERTa also divides.
const debertaTerms = 3

func addDisentangled(l *loader, n *network) error {
	c := l.config
	table, err := l.read(l.prefix+"encoder.rel_embeddings.weight", 2*c.Buckets, n.width)
	if err != nil {
		return err
	}
	norm, err := l.layerNorm(l.prefix + "encoder.LayerNorm")
	if err != nil {
		return err
	}
	embedded := matrix{table, 2 * c.Buckets, n.width, n.width}
	norm.addTo(embedded, matrix{data: make([]float32, n.width), width: n.width})
	n.scoreScale /= float32(math.Sqrt(debertaTerms))

	buckets := make([]int32, 2*l.maxLength-1)
	for i := range buckets {
		buckets[i] = int32(min(max(c.Buckets+c.logBucket(i-(l.maxLength-1)), 0), 2*c.Buckets-1))
	}

	scratches := make([]scratch, loadWorkers())
	return parallel.For(context.Background(), len(n.layers), len(scratches), func(worker, i int) error {
		s := &scratches[worker]
		s.wide.reshape(embedded.rows, 3*n.width, 3*n.width+rowPadding)
		n.layers[i].project.apply(s.wide, embedded, &s.rounded)
		n.layers[i].relative = &disentangled{
			queries: copyHeads(s.wide.part(0, embedded.rows, 0, n.width), n.heads),
			keys:    copyHeads(s.wide.part(0, embedded.rows, n.width, n.width), n.heads),
			buckets: buckets, zero: l.maxLength - 1,
		}
		return nil
	})
}

// copyHeads gives each head's columns of m a matrix of their own.
func copyHeads(m matrix, heads int) []matrix {
	parts, width := make([]matrix, heads), m.width/heads
	for h := range parts {
		parts[h] = matrix{make([]float32, m.rows*width), m.rows, width, width}
		for i := range m.rows {
			copy(parts[h].row(i), m.row(i)[h*width:])
		}
	}
	return parts
}

// maxDistance is the distance at which DeBERTa's buckets end.
func (c *config) maxDistance() int {
	if c.MaxDistance > 0 {
		return c.MaxDistance
	}
	return c.Positions
}

// logBucket returns DeBERTa's signed bucket. A distance of up to half the number of
// buckets is its own bucket, and the others grow geometrically up to maxDistance.
func (c *config) logBucket(distance int) int {
	exact := c.Buckets / 2
	if distance < 0 {
		return -c.logBucket(-distance)
	}
	if distance <= exact {
		return distance
	}
	growth := math.Log(float64(distance)/float64(exact)) / math.Log(float64(c.maxDistance()-1)/float64(exact))
	return exact + int(math.Ceil(growth*float64(exact-1)))
}

// multiply sets dst to the products of the strip in s.columns with the rows of table
// that the distances from least to greatest need. Bucket b's products are in row b.
func (d *disentangled) multiply(dst []float32, s *attentionScratch, table matrix, least, greatest int) {
	low, high := int(d.buckets[d.zero+least]), int(d.buckets[d.zero+greatest])
	rows := table.part(low, high-low+1, 0, table.width)
	simd.MultiplyStrip(packed(dst[low*simd.StripWidth:]), zeros, rows.strided(), packed(s.columns), rows.rows, rows.width)
}

// prepare multiplies each strip of keys by the buckets' queries.
func (d *disentangled) prepare(s *attentionScratch, h head) {
	length, table := h.keys.rows, d.queries[h.number]
	strips := (length + simd.StripWidth - 1) / simd.StripWidth
	s.byKey = resize(s.byKey, strips*simd.StripWidth*table.rows)
	s.byQuery = resize(s.byQuery, simd.StripWidth*table.rows)

	for first := 0; first < length; first += simd.StripWidth {
		last := min(first+simd.StripWidth, length) - 1
		s.transpose(h.keys, first)
		d.multiply(s.byKey[first*table.rows:], s, table, -last, length-1-first)
	}
}

func (d *disentangled) add(s *attentionScratch, h head, first, queries int) {
	length, table := h.keys.rows, d.keys[h.number]
	d.multiply(s.byQuery, s, table, first-(length-1), first+queries-1)

	for j := range length {
		column := j % simd.StripWidth
		byQuery, byKey := s.byQuery, s.byKey[(j-column)*table.rows+column:]
		scores := s.scores[j*simd.StripWidth:][:queries]
		for i, bucket := range d.buckets[d.zero+first-j:][:queries] {
			row := int(bucket) * simd.StripWidth
			scores[i] += byQuery[row+i] + byKey[row]
		}
	}
}
