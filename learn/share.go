package learn

import "context"

// A Sharer is a [Learner] whose fits to parts of one set have work in common, such
// as kernel values. Cross-validation and stacks do that work once.
type Sharer[T any] interface {
	Learner[T]
	// Share does the work for xs, without their labels, and returns a learner that
	// reuses it whenever it is given some of those items.
	Share(ctx context.Context, xs []T) (Learner[T], error)
}

// Share readies l for many fits to parts of xs. It returns l itself unless l is a
// [Sharer].
func Share[T any](ctx context.Context, l Learner[T], xs []T) (Learner[T], error) {
	if s, ok := l.(Sharer[T]); ok {
		return s.Share(ctx, xs)
	}
	return l, nil
}
