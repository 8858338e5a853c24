package paraphrase

import (
	"context"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/paraphrase/paraphrase/internal/neighbor"
	"github.com/paraphrase/paraphrase/internal/wire"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/plain"
)

// The payload of version 1 lists the distinct texts, each with its IDs. That of version 2 has:
//
//	the settings   LongTexts and CacheBytes
//	the origin     the space, the annotator, and the editions of normalising and of profiles
//	the texts      each with its tenant and its profile
//	the entries    in order of adding, each as its text's number, its ID, group and payload
var indexFormat = wire.Format{Kind: "paraphrase index", Version: 2}

// An origin is everything that a text's profile depends on.
type origin struct {
	space, annotator     text.Identity
	normalising, edition string
}

func (d *Detector) origin() origin {
	o := origin{space: d.reader.space.id, annotator: d.annotation.Identity(), edition: neighbor.Edition}
	if d.reader.input.Normalize {
		o.normalising = plain.Edition
	}
	return o
}

func (o origin) equals(p origin) bool {
	return sameResource(o.space, p.space) && sameResource(o.annotator, p.annotator) && o.normalising == p.normalising && o.edition == p.edition
}

// Save writes the entries and settings, and the vectors with the identity of their encoder.
// It saves the index as it was at one moment, and holds up other calls only while it notes that.
func (x *Index) Save(w io.Writer) error {
	if err := x.save(w); err != nil {
		return fmt.Errorf("paraphrase: saving the index: %w", err)
	}
	return nil
}

// SaveFile saves as safely as [Detector.SaveFile] does.
func (x *Index) SaveFile(path string) error { return saveFile(path, x.save) }

func (x *Index) save(w io.Writer) error {
	if x.detector == nil {
		return errZeroIndex
	}
	items, profiles, records := x.snapshot()

	var e wire.Encoder
	e.Bool(x.long)
	e.Uint64(uint64(x.cache.limit))
	o := x.detector.origin()
	encodeIdentity(&e, o.space)
	encodeIdentity(&e, o.annotator)
	e.String(o.normalising)
	e.String(o.edition)

	numbers := make(map[*shelved]int, len(items))
	e.Int(len(items))
	for i, item := range items {
		numbers[item] = i
		e.String(item.text)
		e.String(item.shelf.tenant)
		profiles[i].Encode(&e)
	}

	slices.SortFunc(records, byAge)
	e.Int(len(records))
	for _, r := range records {
		e.Int(numbers[r.item])
		e.String(r.id)
		e.String(r.group)
		e.String(r.payload)
	}
	return indexFormat.Write(w, &e)
}

// snapshot returns every text with its profile, in a fixed order, and every record.
func (x *Index) snapshot() (items []*shelved, profiles []neighbor.Profile, records []*record) {
	x.mu.RLock()
	defer x.mu.RUnlock()

	profiles = make([]neighbor.Profile, 0, len(x.byID))
	for _, tenant := range slices.Sorted(maps.Keys(x.shelves)) {
		s := x.shelves[tenant]
		for slot, item := range s.slots {
			if item != nil {
				items, profiles = append(items, item), append(profiles, s.table.Profile(slot))
			}
		}
	}
	return items, profiles, x.records()
}

// LoadIndex reads what [Index.Save] wrote, for any detector. If d gives texts the vectors that
// the file has, as the detector that saved it does, nothing is encoded. Otherwise, and for a
// file of the first release, the texts are added again, and only then is s.Progress called.
func (d *Detector) LoadIndex(ctx context.Context, r io.Reader, s BatchSettings) (*Index, error) {
	saved, err := readIndex(ctx, r)
	if err != nil {
		return nil, fmt.Errorf("paraphrase: loading the index: %w", err)
	}

	x := d.newIndex(saved.settings)
	if !saved.origin.equals(d.origin()) {
		if err := x.AddAll(ctx, saved.entries, s); err != nil {
			return nil, err
		}
		return x, nil
	}
	for i, entry := range saved.entries {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if err := x.insert(entry, saved.profiles[i]); err != nil {
			return nil, fmt.Errorf("paraphrase: loading the index: %w: %w", ErrDamaged, err)
		}
	}
	return x, nil
}

// A savedIndex is the content of a file. That of version 1 has only entries.
type savedIndex struct {
	settings IndexSettings
	origin   origin
	entries  []Entry
	profiles []*neighbor.Profile // One for each entry.
}

func readIndex(ctx context.Context, r io.Reader) (savedIndex, error) {
	in, err := indexFormat.Read(r)
	if err != nil {
		return savedIndex{}, err
	}

	var saved savedIndex
	if in.Version() == 1 {
		for range in.Count(2) {
			text := in.String()
			for _, id := range in.Strings() {
				saved.entries = append(saved.entries, Entry{ID: id, Text: text})
			}
		}
		return saved, in.Finish()
	}

	saved.settings = IndexSettings{LongTexts: in.Bool(), CacheBytes: int64(in.Uint64())}
	in.Check(saved.settings.CacheBytes >= 0, "the size of the cache is negative")
	saved.origin = origin{decodeIdentity(in), decodeIdentity(in), in.String(), in.String()}
	saved.readEntries(ctx, in)
	return saved, in.Finish()
}

func (s *savedIndex) readEntries(ctx context.Context, in *wire.Decoder) {
	const leastTextBytes, leastEntryBytes = 64, 4
	texts := make([]Entry, in.Count(leastTextBytes))
	profiles := make([]*neighbor.Profile, len(texts))
	for i := 0; i < len(texts) && in.Err() == nil; i++ {
		texts[i], profiles[i] = Entry{Text: in.String(), Tenant: in.String()}, neighbor.Decode(in)
		in.Check(text.Check(texts[i].Text) == nil, "a text is blank or not UTF-8")
		in.Fail(ctx.Err())
	}

	for range in.Count(leastEntryBytes) {
		number := in.Int()
		if !in.Check(0 <= number && number < len(texts), "an entry has no text") {
			return
		}
		entry := texts[number]
		entry.ID, entry.Group, entry.Payload = in.String(), in.String(), in.String()
		s.entries, s.profiles = append(s.entries, entry), append(s.profiles, profiles[number])
	}
}
