package part

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"

	"github.com/paraphrase/paraphrase/internal/wire"
	"github.com/paraphrase/paraphrase/learn"
	"github.com/paraphrase/paraphrase/svm"
)

// A Codec saves and loads one type of classifier of your own. Make it with [NewCodec]
// or [NewRowCodec].
type Codec struct {
	name  string
	pairs *codecOf[*Pair]
	rows  *codecOf[[]float64]
}

type codecOf[T any] struct {
	// marshal reports false for a classifier of another type.
	marshal   func(learn.Classifier[T]) (data []byte, ok bool, err error)
	unmarshal func([]byte) (learn.Classifier[T], error)
}

func (c Codec) forPairs() *codecOf[*Pair]    { return c.pairs }
func (c Codec) forRows() *codecOf[[]float64] { return c.rows }

// NewCodec returns the codec of the classifiers of type C. The name goes into the file,
// so keep it for good.
func NewCodec[C Classifier](name string, codec svm.Codec[C]) Codec {
	return Codec{name: name, pairs: newCodecOf[*Pair](codec)}
}

// NewRowCodec is [NewCodec] for a classifier of rows, which [FeatureLearner] or a
// stack's meta-learner gave.
func NewRowCodec[C learn.Classifier[[]float64]](name string, codec svm.Codec[C]) Codec {
	return Codec{name: name, rows: newCodecOf[[]float64](codec)}
}

func newCodecOf[T any, C learn.Classifier[T]](codec svm.Codec[C]) *codecOf[T] {
	if codec == nil {
		panic("part: a Codec was made of nil")
	}
	return &codecOf[T]{
		marshal: func(c learn.Classifier[T]) ([]byte, bool, error) {
			own, ok := c.(C)
			if !ok {
				return nil, false, nil
			}
			data, err := codec.Marshal(own)
			return data, true, err
		},
		unmarshal: func(data []byte) (learn.Classifier[T], error) { return codec.Unmarshal(data) },
	}
}

// JSON saves a classifier's exported fields with encoding/json.
type JSON[C any] struct{}

// Marshal returns the JSON of c.
func (JSON[C]) Marshal(c C) ([]byte, error) { return json.Marshal(c) }

// Unmarshal is the inverse of Marshal.
func (JSON[C]) Unmarshal(data []byte) (c C, err error) {
	err = json.Unmarshal(data, &c)
	return c, err
}

// ownPrefix keeps users' kinds apart from any that a later release adds.
const ownPrefix = "own:"

// encodeOwn reports whether one of the user's codecs took c.
func encodeOwn[T any](e *encoder, c learn.Classifier[T], of func(Codec) *codecOf[T]) bool {
	for _, codec := range e.codecs {
		if of(codec) == nil {
			continue
		}
		data, ok, err := of(codec).marshal(c)
		if err != nil {
			e.fail(fmt.Errorf("part: the codec %q: %w", codec.name, err))
		}
		if ok {
			e.String(ownPrefix + codec.name)
			e.Bytes(data)
			return true
		}
	}
	return false
}

func decodeOwn[T any](d *decoder, kind string, of func(Codec) *codecOf[T]) learn.Classifier[T] {
	name, own := strings.CutPrefix(kind, ownPrefix)
	if !own {
		d.Fail(fmt.Errorf("%w: it has a part of the unknown kind %.40q", wire.ErrNewer, kind))
	}
	data := d.Bytes()
	if d.Err() != nil {
		return nil
	}
	for _, codec := range d.Codecs {
		if codec.name == name && of(codec) != nil {
			c, err := of(codec).unmarshal(data)
			if err != nil {
				d.Fail(fmt.Errorf("the codec %q: %w", name, err))
			}
			return c
		}
	}
	d.Fail(fmt.Errorf("it has a classifier of your own; supply the codec %.40q in Codecs", name))
	return nil
}

// isBuiltIn reports whether c's own type, and not just one that it embeds, is of this package.
func isBuiltIn(c Classifier) bool {
	t := reflect.TypeOf(c)
	return t.Kind() == reflect.Pointer && t.Elem().PkgPath() == reflect.TypeFor[Pair]().PkgPath()
}
