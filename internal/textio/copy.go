package textio

import (
	"bytes"
	"fmt"
	"io"
)

// A Copy is the text that a [Lines] has read, byte for byte. It is decompressed and has
// no byte-order mark, and UTF-16 and UTF-32 are held as UTF-8.
type Copy struct {
	// MaxBytes limits the text together with what else is charged to it. Setting is the
	// name of that limit in errors.
	MaxBytes int
	Setting  string

	text           bytes.Buffer
	charged        int
	mark, encoding string
}

// Bytes returns the text so far, to which [Lines.Span] and [Lines.Offset] refer.
func (c *Copy) Bytes() []byte { return c.text.Bytes() }

// Charge counts n more bytes against the limit.
func (c *Copy) Charge(n int) error {
	if n > c.MaxBytes-c.charged {
		return fmt.Errorf("the file takes more than %d bytes of memory; raise %s", c.MaxBytes, c.Setting)
	}
	c.charged += n
	return nil
}

// copier adds to a Copy what is read through it.
type copier struct {
	from io.Reader
	to   *Copy
}

func (c copier) Read(p []byte) (int, error) {
	n, err := c.from.Read(p)
	if err := c.to.Charge(n); err != nil {
		return 0, err
	}
	c.to.text.Write(p[:n])
	return n, err
}

// WriteParts writes parts of the text, which must be whole characters, in the encoding
// of the input and after its byte-order mark.
func (c *Copy) WriteParts(w io.Writer, parts [][]byte) error {
	if _, err := io.WriteString(w, c.mark); err != nil {
		return err
	}

	e := wide[c.encoding]
	if e != nil {
		w = e.NewEncoder().Writer(w)
	}
	for _, part := range parts {
		if _, err := w.Write(part); err != nil {
			return err
		}
	}
	return nil
}
