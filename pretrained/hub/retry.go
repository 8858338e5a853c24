package hub

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"time"
)

// The pause after a failure starts at firstPause and doubles. The hub may ask for a
// longer one, and gets up to maxPause. Only tests change firstPause.
var firstPause = 250 * time.Millisecond

const maxPause = time.Minute

// retry calls attempt until it succeeds, fails for good, or has failed too often in a
// row without getting further.
func (c *client) retry(ctx context.Context, attempt func() (gotFurther bool, err error)) error {
	for failures, pause := 0, firstPause; ; pause = min(2*pause, maxPause) {
		gotFurther, err := attempt()
		if gotFurther {
			failures, pause = 0, firstPause
		}
		failures++

		_, isUntrusted := errors.AsType[*tls.CertificateVerificationError](err)
		if !errors.Is(err, ErrUnreachable) || isUntrusted || failures >= c.attempts {
			return err
		}
		if status, ok := errors.AsType[*statusError](err); ok {
			pause = max(pause, status.retryAfter)
		}
		if err := sleep(ctx, pause); err != nil {
			return err
		}
	}
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(d):
		return nil
	}
}

// newNetworkError leaves out the address, since a store's has a signature in it.
func newNetworkError(ctx context.Context, err error) error {
	if withAddress, ok := errors.AsType[*url.Error](err); ok {
		err = withAddress.Err
	}
	return fmt.Errorf("%w: %w", ErrUnreachable, cmp.Or(context.Cause(ctx), err))
}

// A statusError is a response that reports a failure.
type statusError struct {
	status     int
	code       string // the hub's own word for it
	retryAfter time.Duration
}

func newStatusError(response *http.Response) error {
	seconds, _ := strconv.Atoi(response.Header.Get("Retry-After"))
	pause := time.Duration(min(seconds, int(maxPause/time.Second))) * time.Second
	return &statusError{response.StatusCode, response.Header.Get(errorCodeHeader), pause}
}

func (e *statusError) Error() string {
	status := fmt.Sprintf("HTTP %d %s", e.status, http.StatusText(e.status))
	switch {
	case e.status == http.StatusUnauthorized || e.status == http.StatusForbidden:
		return fmt.Sprintf("%v (%s); check the name, and set HF_TOKEN if the model is private or gated", ErrNotFound, status)
	case e.Unwrap() != nil:
		return fmt.Sprintf("%v (%s)", e.Unwrap(), status)
	}
	return status
}

func (e *statusError) Unwrap() error {
	switch {
	case e.status == http.StatusNotFound, e.status == http.StatusUnauthorized, e.status == http.StatusForbidden:
		return ErrNotFound
	case e.status == http.StatusRequestTimeout, e.status == http.StatusTooManyRequests, e.status >= http.StatusInternalServerError:
		return ErrUnreachable
	}
	return nil
}

// isAbsent reports whether err says that a file, rather than its model, does not exist.
// A mirror may not give the hub's code.
func isAbsent(err error) bool {
	e, ok := errors.AsType[*statusError](err)
	return ok && e.status == http.StatusNotFound && (e.code == "" || e.code == "EntryNotFound")
}
