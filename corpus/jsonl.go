package corpus

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"
)

// notText starts the field of a JSON array or object. No line of text holds it.
const notText = "\x00"

// openJSON reports whether the file is JSON Lines. If its lines are objects,
// their keys in the look-ahead become the header.
func (t *table) openJSON() (bool, error) {
	t.dropJSONComments()
	first := strings.TrimSpace(t.queue.peek(0).text)
	compact := strings.Join(strings.Fields(first[:min(len(first), 64)]), "")
	switch {
	case t.delimiter != "":
		return false, nil
	case first == "[" || first == "{" || strings.HasPrefix(compact, `[{"`) || strings.HasPrefix(compact, `[["`):
		return false, errors.New("the file is one JSON document; write a record on each line (JSON Lines), as jq -c '.[]' does")
	case strings.HasPrefix(compact, `["`) && json.Valid([]byte(first)):
		t.keys = map[string]int{}
		rows, _ := t.sample(NoQuoting)
		t.width, _ = commonWidth(rows)
		t.width = max(t.width, 1)
		return true, nil
	case !strings.HasPrefix(compact, `{"`):
		return false, nil
	}
	t.keys, t.header = map[string]int{}, []string{}
	var firstErr error
	for _, l := range t.queue.lines {
		var object map[string]json.RawMessage
		if err := json.Unmarshal([]byte(l.text), &object); err != nil && firstErr == nil {
			firstErr = rowErrorf(l.number, "not a JSON object: %w", err)
		}
		for _, key := range slices.Sorted(maps.Keys(object)) {
			if _, ok := t.keys[foldName(key)]; !ok && len(t.header) < maxKeys {
				t.keys[foldName(key)] = len(t.header)
				t.header = append(t.header, key)
			}
		}
	}
	if t.width = len(t.header); t.width == 0 {
		return false, firstErr
	}
	return true, nil
}

// dropJSONComments passes over comment lines if a JSON object follows them.
func (t *table) dropJSONComments() {
	at := slices.IndexFunc(t.queue.lines, func(l line) bool {
		return !l.blank() && !strings.HasPrefix(l.text, "#") && !strings.HasPrefix(l.text, "//")
	})
	if at > 0 && strings.HasPrefix(t.queue.lines[at].text, "{") && json.Valid([]byte(t.queue.lines[at].text)) {
		t.note("passing over the comments above line %d", t.queue.lines[at].number)
		t.queue.drop(at)
	}
}

// maxKeys bounds the width of a row, which every line pays for.
const maxKeys = 1024

func (t *table) splitJSON(l line) (row, error) {
	r := row{line: l.number, lines: 1}
	if t.header == nil {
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
