package main

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/paraphrase/paraphrase"
	"github.com/paraphrase/paraphrase/text"
)

var searchCommand = command{
	name: "search", arguments: "[TEXTS] QUERY", most: 2,
	summary: "find the lines of a file that mean the same as a query",
	details: `
Search prints the line number, yes or no, probability and text of the lines
that most probably mean the same as the query, best first. Even the best may be
a no. To find the lines that are about the same thing, use similar.

  paraphrase search -k 3 faq.txt "How can I change my password?"
  paraphrase search -strict -k 1 -min-score 0.8 -queries - -index cache.index`,
	define: func(s *session, f *flags) func([]string) error {
		return newSearcher(s, f, paraphrase.ByMeaning, "probability").run
	},
}

var similarCommand = command{
	name: "similar", arguments: "[TEXTS] QUERY", most: 2,
	summary: "find the lines of a file that are most relevant to a query",
	details: `
Similar prints the line number, relevance (from 0 to 1) and text of the lines
that are most about the same thing as the query, best first. It suits routing
questions and finding related tickets. To find the lines that mean just the
same, use search.

  paraphrase similar -columns title,body -id key tickets.csv "crash on start"
  paraphrase similar -group intent -k 1 -queries questions.txt examples.csv
  paraphrase similar -group intent -metrics -queries labelled.csv examples.csv`,
	define: func(s *session, f *flags) func([]string) error {
		r := newSearcher(s, f, paraphrase.ByRelevance, "relevance")
		f.BoolVar(&r.settings.Judge, "verdicts", true, "with -json, also judge each match; -verdicts=false is quicker")
		return r.run
	},
}

// A searcher is one run of search or similar.
type searcher struct {
	*session
	settings         paraphrase.SearchSettings
	group, indexFile string
	queries          companion
	measuring        measuring

	index *paraphrase.Index
}

// newSearcher declares the flags of a search whose score has the given name.
func newSearcher(s *session, f *flags, rank paraphrase.Ranking, score string) *searcher {
	r := &searcher{session: s, settings: paraphrase.SearchSettings{Rank: rank}}
	f.integer(&r.settings.K, "k", "5", 1, "print the best `N` matches")
	f.number(&r.settings.MinScore, "min-score", "", zeroToOne, "leave out the matches whose "+score+" is below `X`, so that there may be none")
	f.StringVar(&r.group, "group", "", "rank the groups of rows that have the same value in this `COLUMN`")
	f.StringVar(&r.indexFile, "index", "", "search this `FILE`, which index saved, in place of TEXTS; its groups are ranked if it has any")
	f.StringVar(&r.settings.Tenant, "tenant", "", "search the entries of the tenant `NAME`, in an index that a program saved")
	r.queries.flags(f, "queries", "query-columns", "answer each line of `FILE` as it comes, in place of QUERY")
	r.measuring.flags(f)

	s.verdictFlags(f)
	s.collectionFlags(f)
	f.Lookup("max-bytes").Usage = "refuse a model larger than `SIZE` (default 1G), or vectors or an index (4G)"
	return r
}

func (r *searcher) run(args []string) error {
	file, query, err := r.arguments(args)
	if err != nil {
		return err
	}
	r.settings.Judge = r.settings.Judge && r.json
	if r.queries.file == "" {
		return r.answerOne(file, query)
	}

	in, err := r.open(r.queries.file)
	if err != nil {
		return err
	}
	defer in.Close()
	if err := r.openIndex(file); err != nil {
		return err
	}
	if r.measuring.wanted {
		return r.measure(in)
	}
	return r.answerEach(in)
}

// arguments checks the command line, and returns the file of texts and the query if it has them.
func (r *searcher) arguments(args []string) (file, query string, err error) {
	hasQuery := r.queries.file == ""
	r.queries.alone = r.indexFile != ""
	switch {
	case hasQuery && len(args) == 0:
		return "", "", usagef("%s takes [TEXTS] QUERY, but was given 0 arguments", r.command)
	case hasQuery && len(r.queries.columns) > 0:
		return "", "", usageError("-query-columns needs -queries")
	case r.indexFile == "" && r.settings.Tenant != "":
		return "", "", usageError("-tenant needs -index")
	case hasQuery:
		query, args = args[len(args)-1], args[:len(args)-1]
	case len(args) == 2:
		return "", "", usageError("-queries takes the place of QUERY")
	}
	if r.indexFile != "" && len(args) > 0 {
		return "", "", usageError("-index takes the place of TEXTS; put quotes around the query")
	}
	if err := r.measuring.check(r); err != nil || !hasQuery {
		return fileArgument(args), "", err
	}

	if _, err := os.Stat(query); err == nil && len(args) == 0 && r.indexFile == "" {
		return "", "", usagef("%s needs a query after the file %s", r.command, query)
	}
	if err := text.Check(query); err != nil {
		return "", "", fmt.Errorf("query %w", err)
	}
	return fileArgument(args), query, nil
}

func (r *searcher) openIndex(file string) (err error) {
	if r.indexFile == "" {
		r.settings.Groups = r.group != ""
		r.index, err = r.buildIndex(file, r.group, r.settings.Rank == paraphrase.ByRelevance)
		return err
	}

	if r.index, err = r.loadIndex(r.indexFile); err != nil {
		return err
	}
	isEmpty := true
	for e := range r.index.All() {
		if e.Tenant == r.settings.Tenant {
			isEmpty, r.settings.Groups = false, r.settings.Groups || e.Group != ""
		}
	}
	switch {
	case isEmpty:
		return fmt.Errorf("%s: there are no entries for -tenant %q in it", r.indexFile, r.settings.Tenant)
	case r.group != "" && !r.settings.Groups:
		return fmt.Errorf("%s: there are no groups in it; give -group to index", r.indexFile)
	}
	return nil
}

func (r *searcher) answerOne(file, query string) error {
	if err := r.openIndex(file); err != nil {
		return err
	}
	r.noteLanguage(query)
	hits, err := r.index.Find(r.ctx, query, r.settings)
	if err != nil {
		return err
	}
	if len(hits) == 0 && r.settings.MinScore > 0 {
		r.note("no match reaches -min-score")
	}
	return r.writeHits(0, hits)
}

func (r *searcher) answerEach(in *input) error {
	// A batch's hits are all held at once.
	const queriesPerCore, mostHits = 64, 1 << 16
	most := max(1, min(queriesPerCore*r.cores(), mostHits/r.settings.K))

	in.live = true
	return inBatches(r.session, r.queries.texts(in), most, textSize, func(batch []textRow) error {
		queries := make([]string, len(batch))
		for i, query := range batch {
			queries[i] = query.record.Text
			r.noteLanguage(queries[i])
		}
		found, err := r.index.FindAll(r.ctx, queries, r.settings, paraphrase.BatchSettings{Workers: r.workers})
		if found == nil {
			return err
		}

		faults := itemFaults(err)
		for i, query := range batch {
			in.advance("searching")
			if faults[i] != nil {
				err = in.reject(query.record.Line, faults[i])
			} else {
				err = r.writeHits(query.record.Line, found[i])
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// itemFaults returns the causes that a joined error of the library gives, by index.
func itemFaults(err error) map[int]error {
	faults := map[int]error{}
	for _, fault := range joined(err) {
		if bad, ok := errors.AsType[*paraphrase.ItemError](fault); ok {
			faults[bad.Index] = bad.Err
		}
	}
	return faults
}

type matchJSON struct {
	// Query is the line of -queries. Matches counts the objects that answer it.
	Query   int `json:"query,omitempty"`
	Matches int `json:"matches,omitempty"`
	origin
	Group     *string `json:"group,omitempty"`
	Relevance float64 `json:"relevance"`
	paraphrase.Result
	// Unjudged says that of the Result only the similarity is known.
	Unjudged bool   `json:"unjudged,omitempty"`
	Text     string `json:"text"`
	Payload  string `json:"payload,omitempty"`
}

// noMatchJSON answers a query with "none of these".
type noMatchJSON struct {
	Query   int `json:"query"`
	Matches int `json:"matches"`
}

// writeHits prints the answer to the query on the given line, which is 0 for an argument.
func (r *searcher) writeHits(query int, hits []paraphrase.Hit) error {
	switch {
	case query > 0 && len(hits) == 0 && r.json:
		return writeJSON(r.session, noMatchJSON{Query: query})
	case query > 0 && len(hits) == 0:
		return r.writeFields(fmt.Sprint(query), "none")
	}

	for _, hit := range hits {
		m := matchJSON{Query: query, origin: originOf(hit.Entry), Relevance: hit.Relevance, Result: hit.Result, Unjudged: !hit.Judged, Text: hit.Text}
		if query > 0 {
			m.Matches = len(hits)
		}
		if r.settings.Groups {
			m.Group = &hit.Group
		}
		if m.Line == 0 {
			m.Payload = hit.Payload
		}
		if err := r.writeMatch(m); err != nil {
			return err
		}
	}
	return nil
}

func (r *searcher) writeMatch(m matchJSON) error {
	if r.json {
		return writeJSON(r.session, m)
	}

	fields := m.fields()
	if m.Query > 0 {
		fields = slices.Insert(fields, 0, fmt.Sprint(m.Query))
	}
	if m.Group != nil {
		fields = append(fields, *m.Group)
	}
	if r.settings.Rank == paraphrase.ByRelevance {
		return r.writeFields(append(fields, formatProbability(m.Relevance), m.Text)...)
	}
	return r.writeFields(append(fields, yesOrNo(m.Paraphrase), formatProbability(m.Probability), m.Text)...)
}
