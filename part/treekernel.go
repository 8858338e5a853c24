package part

import (
	"cmp"
	"math"

	"github.com/paraphrase/paraphrase/internal/wire"
	"github.com/paraphrase/paraphrase/kernel"
	"github.com/paraphrase/paraphrase/text/wordvec"
	"github.com/paraphrase/paraphrase/tree"
)

// TreeKernel holds the settings of a normalised smoothed partial tree kernel whose
// words are compared within their part of speech, and of the softmax over it; see
// kernel.SPTKSettings and kernel.SMKSettings. The defaults are KeLP's, which Filice and
// Moschitti (2016) use. A saved classifier keeps its own values.
type TreeKernel struct {
	// Lambda and Mu are the decays for width and depth, 0.4 by default.
	Lambda, Mu float64
	// Terminal multiplies the matches of words, 1 by default.
	Terminal float64
	// Threshold is the least cosine at which two words match, 0.01 by default.
	Threshold float64
	// Sharpness is that of the softmax, 100 by default.
	Sharpness float64
}

var kelpDefaults = TreeKernel{Lambda: 0.4, Mu: 0.4, Terminal: 1, Threshold: 0.01, Sharpness: 100}

func (k TreeKernel) complete() TreeKernel {
	d := kelpDefaults
	return TreeKernel{
		cmp.Or(k.Lambda, d.Lambda), cmp.Or(k.Mu, d.Mu), cmp.Or(k.Terminal, d.Terminal),
		cmp.Or(k.Threshold, d.Threshold), cmp.Or(k.Sharpness, d.Sharpness),
	}
}

func (k TreeKernel) sptk(vectors *wordvec.Vectors) (kernel.Kernel[*tree.Tree], error) {
	sptk, err := kernel.NewSPTK(kernel.SPTKSettings{
		Lambda: k.Lambda, Mu: k.Mu, Terminal: k.Terminal, Threshold: &k.Threshold, Lexical: kernel.LeafPOS, Vectors: vectors,
	})
	if err != nil {
		return nil, err
	}
	return kernel.Normalize(sptk), nil
}

func (k TreeKernel) smk(sptk kernel.Kernel[*tree.Tree]) kernel.Kernel[[2]*tree.Tree] {
	return kernel.SMK(sptk, kernel.SMKSettings{Sharpness: k.Sharpness})
}

func (e *encoder) treeKernel(k TreeKernel) {
	for _, value := range []float64{k.Lambda, k.Mu, k.Terminal, k.Threshold, k.Sharpness} {
		e.Float(value)
	}
}

func (d *decoder) treeKernel() (TreeKernel, kernel.Kernel[*tree.Tree]) {
	k := TreeKernel{d.Float(), d.Float(), d.Float(), d.Float(), d.Float()}
	sptk, err := k.sptk(d.Vectors)
	d.Fail(err)
	return k, sptk
}

// shallowCodec saves shallow trees: a root, chunks, tags and words. Their size was
// limited when they were made.
var shallowCodec = tree.Codec{MaxNodes: math.MaxInt32, MaxDepth: 4}

type pairCodec struct{}

func (pairCodec) Marshal(pair [2]*tree.Tree) ([]byte, error) {
	var e wire.Encoder
	for _, t := range pair {
		data, err := shallowCodec.Marshal(t)
		if err != nil {
			return nil, err
		}
		e.Bytes(data)
	}
	return e.Payload(), nil
}

func (pairCodec) Unmarshal(data []byte) (pair [2]*tree.Tree, err error) {
	d := wire.NewDecoder(data)
	for i := range pair {
		pair[i], err = shallowCodec.Unmarshal(d.Bytes())
		d.Fail(err)
	}
	return pair, d.Finish()
}
