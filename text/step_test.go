package text_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/paraphrase/paraphrase/text"
)

func TestNewStep(t *testing.T) {
	errBlank := errors.New("blank")
	step := text.NewStep(text.Identity{Name: "length"}, func(_ context.Context, s string) (int, error) {
		if s == "" {
			return 0, errBlank
		}
		return len(s), nil
	})
	if got, err := text.Run(t.Context(), step, []string{"a", "abc"}); err != nil || !slices.Equal(got, []int{1, 3}) {
		t.Errorf("got %v, %v; want [1 3]", got, err)
	}
	if _, err := text.Run(t.Context(), step, []string{"a", ""}); !errors.Is(err, errBlank) {
		t.Errorf("a failing input gave %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := text.Run(ctx, step, []string{"a"}); !errors.Is(err, context.Canceled) {
		t.Errorf("an ended context gave %v", err)
	}
}

type forgetfulStep struct{}

func (forgetfulStep) Identity() text.Identity { return text.Identity{Name: "forgetful"} }

func (forgetfulStep) Process(context.Context, []string) ([]int, error) { return []int{1}, nil }

func TestRunCountsOutputs(t *testing.T) {
	_, err := text.Run(t.Context(), forgetfulStep{}, []string{"a", "b"})
	if err == nil || !strings.Contains(err.Error(), `"forgetful" gave 1 outputs for 2 inputs`) {
		t.Errorf("got %v", err)
	}
}
