package parallel

import (
	"context"
	"errors"
	"fmt"
	"testing"
)

func TestForVisitsEachJobOnce(t *testing.T) {
	for workers := range 5 {
		visits, last := make([]int, 500), 0
		add := Counter(len(visits), func(done, _ int) { last = done })
		err := For(t.Context(), len(visits), workers, func(_, i int) error {
			visits[i]++
			add(1)
			return nil
		})
		if err != nil || last != len(visits) {
			t.Fatalf("%d workers: error %v, progress %d", workers, err, last)
		}
		for i, n := range visits {
			if n != 1 {
				t.Fatalf("%d workers: job %d ran %d times", workers, i, n)
			}
		}
	}
}

func TestForReportsLowestFailure(t *testing.T) {
	for range 50 {
		err := For(t.Context(), 100, 8, func(_, i int) error {
			if i >= 40 {
				return fmt.Errorf("job %d", i)
			}
			return nil
		})
		if err == nil || err.Error() != "job 40" {
			t.Fatalf("got %v, want job 40", err)
		}
	}
}

func TestForStopsWithContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	err := For(ctx, 10, 2, func(_, _ int) error { return errors.New("ran") })
	if !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
}

func TestPanicReachesCaller(t *testing.T) {
	defer func() {
		if got := recover(); got != "mistake" {
			t.Fatalf("recovered %v", got)
		}
	}()
	_ = For(t.Context(), 10, 2, func(_, _ int) error { panic("mistake") })
}
