package paraphrase

import (
	"context"
	"fmt"
	"io"

	"github.com/paraphrase/paraphrase/internal/wire"
)

var indexFormat = wire.Format{Kind: "paraphrase index", Version: 1}

// Save writes the IDs and texts. Their analysis is not saved, so the file is small
// and suits any detector.
func (x *Index) Save(w io.Writer) error {
	if err := x.save(w); err != nil {
		return fmt.Errorf("paraphrase: saving the index: %w", err)
	}
	return nil
}

// SaveFile saves as safely as [Detector.SaveFile] does.
func (x *Index) SaveFile(path string) error { return saveFile(path, x.save) }

func (x *Index) save(w io.Writer) error {
	var e wire.Encoder
	x.mu.RLock()
	e.Int(len(x.byText))
	for _, item := range x.slots {
		if item != nil {
			e.String(item.text.String())
			e.Strings(item.ids)
		}
	}
	x.mu.RUnlock()
	return indexFormat.Write(w, &e)
}

// LoadIndex reads what [Index.Save] wrote and analyses the texts again, which takes
// as long as adding them did.
func (d *Detector) LoadIndex(ctx context.Context, r io.Reader, s BatchSettings) (*Index, error) {
	entries, err := readEntries(r)
	if err != nil {
		return nil, fmt.Errorf("paraphrase: loading the index: %w", err)
	}
	x := d.NewIndex()
	if err := x.AddAll(ctx, entries, s); err != nil {
		return nil, err
	}
	return x, nil
}

func readEntries(r io.Reader) ([]Entry, error) {
	in, err := indexFormat.Read(r)
	if err != nil {
		return nil, err
	}
	var entries []Entry
	for range in.Count(2) {
		text := in.String()
		for _, id := range in.Strings() {
			entries = append(entries, Entry{id, text})
		}
	}
	return entries, in.Finish()
}
