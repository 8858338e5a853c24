package text

import (
	"context"
	"fmt"
)

// A Step is work that is done once for each input and kept: annotating a text,
// encoding it, or whatever a feature of your own needs. It must be safe for
// concurrent use.
type Step[In, Out any] interface {
	// Identity names the step. A saved model records it, and refuses to load with a
	// step whose Hash differs.
	Identity() Identity
	// Process returns one output for each input, in order. An output must not depend
	// on the other inputs. It returns the context's error soon after ctx ends.
	Process(ctx context.Context, inputs []In) ([]Out, error)
}

// NewStep makes a [Step] of a function that takes one input at a time.
func NewStep[In, Out any](id Identity, process func(context.Context, In) (Out, error)) Step[In, Out] {
	return funcStep[In, Out]{id, process}
}

type funcStep[In, Out any] struct {
	id      Identity
	process func(context.Context, In) (Out, error)
}

func (s funcStep[In, Out]) Identity() Identity { return s.id }

func (s funcStep[In, Out]) Process(ctx context.Context, inputs []In) ([]Out, error) {
	outputs := make([]Out, len(inputs))
	for i, input := range inputs {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		output, err := s.process(ctx, input)
		if err != nil {
			return nil, err
		}
		outputs[i] = output
	}
	return outputs, nil
}

// Run calls the step's Process, and checks that it gave one output for each input.
func Run[In, Out any](ctx context.Context, s Step[In, Out], inputs []In) ([]Out, error) {
	outputs, err := s.Process(ctx, inputs)
	if err != nil {
		return nil, err
	}
	if len(outputs) != len(inputs) {
		return nil, fmt.Errorf("text: the step %q gave %d outputs for %d inputs", s.Identity().Name, len(outputs), len(inputs))
	}
	return outputs, nil
}

// Annotation returns the step that does [Analyze] with a. Its identity is the
// annotator's or, if that has none, the name of its type. An annotator that is
// itself such a step, as one that sends batches to a service may be, is returned
// as it is.
func Annotation(a Annotator) Step[string, Sentence] {
	if step, ok := a.(Step[string, Sentence]); ok {
		return step
	}
	id := Identity{Name: fmt.Sprintf("%T", a)}
	if named, ok := a.(interface{ Identity() Identity }); ok {
		id = named.Identity()
	}
	return NewStep(id, func(_ context.Context, input string) (Sentence, error) { return Analyze(a, input) })
}
