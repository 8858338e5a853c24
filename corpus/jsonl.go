package corpus

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"
)

// notText starts the field of a JSON array or object. No line of text holds it.
const notText = "\x00"

// maxKeys bounds the width of a row, which every line pays for.
const maxKeys = 1024

// A jsonKind says what the records of a table are.
type jsonKind int

const (
	notJSON     jsonKind = iota
	jsonObjects          // whose keys are the columns
	jsonArrays           // whose items are; any other value is a row of one
)

// openDocument goes over to reading a JSON document, if one comes next and nothing but a
// few comments has come so far.
func (t *table) openDocument(wantTexts bool) {
	above := t.queue.lines
	if t.document != nil || t.delimiter != "" || len(above) > maxTitleLines || slices.ContainsFunc(above, saysSomething) {
		return
	}
	if !startsJSONDocument(t.source, wantTexts) {
		return
	}

	if len(above) > 0 {
		t.note("passing over the comments above line %d", t.lines.Number()+1)
	}
	t.document = newJSONDocument(t.source)
	t.queue = &queue{from: t.document.next}
}

// saysSomething reports whether a line is neither blank nor a comment.
func saysSomething(l line) bool {
	return !l.blank() && !strings.HasPrefix(l.text, "#") && !strings.HasPrefix(l.text, "//")
}

// openJSON reports whether the records are JSON. If they are objects, their keys in the
// look-ahead become the header.
func (t *table) openJSON() (bool, error) {
	if t.delimiter != "" {
		return false, nil
	}
	t.dropJSONComments()

	first := strings.TrimSpace(t.queue.peek(0).text)
	inside, isObject := strings.CutPrefix(first, "{")
	switch {
	case isObject && (t.document != nil || strings.HasPrefix(strings.TrimSpace(inside), `"`)):
		return true, t.openObjects()
	case t.document != nil, strings.HasPrefix(first, "[") && strings.Contains(first, `"`) && json.Valid([]byte(first)):
		t.json = jsonArrays
		rows, _ := t.sample(NoQuoting)
		t.width, _ = commonWidth(rows)
		t.width = max(t.width, 1)
		return true, nil
	}
	return false, nil
}

var errOneObject = errors.New(`the file is one JSON object; save its records as an array or as JSON Lines, as pandas does with orient="records"`)

func (t *table) openObjects() error {
	t.json, t.keys, t.header = jsonObjects, map[string]int{}, []string{}
	var firstErr error
	for _, l := range t.queue.lines {
		var object map[string]json.RawMessage
		err := json.Unmarshal([]byte(l.text), &object)
		if err != nil && firstErr == nil {
			firstErr = rowErrorf(l.number, "not a JSON object: %w", err)
		}
		for _, key := range slices.Sorted(maps.Keys(object)) {
			_, known := t.keys[foldName(key)]
			if !known && len(t.header) < maxKeys {
				t.keys[foldName(key)] = len(t.header)
				t.header = append(t.header, key)
			}
		}
	}

	t.width = len(t.header)
	if t.width == 0 {
		return cmp.Or(firstErr, errors.New("the JSON objects have no keys"))
	}
	if t.wrapsRecords() {
		return errOneObject
	}
	return nil
}

// wrapsRecords reports whether the file is one object that holds arrays or objects and
// nothing else, such as {"data": [...]}.
func (t *table) wrapsRecords() bool {
	if !t.complete {
		return false
	}
	rows, faults := t.sample(NoQuoting)
	isText := func(field string) bool { return !strings.HasPrefix(field, notText) }
	return len(rows) == 1 && faults == 0 && !slices.ContainsFunc(rows[0].fields, isText)
}

// dropJSONComments passes over comment lines if a JSON object follows them.
func (t *table) dropJSONComments() {
	at := slices.IndexFunc(t.queue.lines, saysSomething)
	if at > 0 && strings.HasPrefix(t.queue.lines[at].text, "{") && json.Valid([]byte(t.queue.lines[at].text)) {
		t.note("passing over the comments above line %d", t.queue.lines[at].number)
		t.queue.drop(at)
	}
}

func (t *table) splitArray(l line) (row, error) {
	r := row{line: l.number, lines: 1}
	if t.document != nil && !strings.HasPrefix(l.text, "[") {
		r.fields = []string{jsonField(json.RawMessage(l.text))}
		return r, nil
	}

	var array []json.RawMessage
	if err := json.Unmarshal([]byte(l.text), &array); err != nil {
		return r, rowErrorf(l.number, "not a JSON array: %w", err)
	}
	r.fields = make([]string, len(array))
	for i, value := range array {
		r.fields[i] = jsonField(value)
	}
	return r, nil
}

func (t *table) splitObject(l line) (row, error) {
	r := row{line: l.number, lines: 1}
	var object map[string]json.RawMessage
	if err := json.Unmarshal([]byte(l.text), &object); err != nil {
		return r, rowErrorf(l.number, "not a JSON object: %w", err)
	}

	r.fields = make([]string, t.width)
	for key, value := range object {
		column, ok := t.keys[foldName(key)]
		// Of keys that differ only in spelling, the one in the header wins.
		if ok && (key == t.header[column] || object[t.header[column]] == nil) {
			r.fields[column] = jsonField(value)
		}
	}
	return r, nil
}

func jsonField(value json.RawMessage) string {
	switch value[0] {
	case '"':
		var s string
		_ = json.Unmarshal(value, &s) // it was parsed as part of its line
		return s
	case '[', '{':
		return notText + string(value)
	case 'n':
		return ""
	}
	return string(value)
}

// jsonString returns the value of a line that is one JSON string.
func jsonString(l line) (s string, ok bool) {
	if !strings.HasPrefix(strings.TrimSpace(l.text), `"`) {
		return "", false
	}
	err := json.Unmarshal([]byte(l.text), &s)
	return s, err == nil
}

// holdsJSONStrings reports whether every line of the look-ahead is a JSON string, but
// for the last of several, which may be cut short. CSV with every cell in quotes passes
// too, until it doubles a quote or breaks a line, but differs only in backslashes.
func (t *table) holdsJSONStrings() bool {
	found := false
	for i, l := range t.queue.lines {
		_, ok := jsonString(l)
		switch {
		case ok:
			found = true
		case l.blank(), l.err != nil, t.isFence(l):
		case i < len(t.queue.lines)-1, !strings.HasPrefix(l.text, `"`), strings.HasSuffix(l.text, `"`):
			return false
		}
	}
	return found
}
