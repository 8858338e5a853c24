package tree

import "strings"

// emptyLabel is how a leaf with no label is written.
const emptyLabel = `\x`

// Escapes hold no bracket or space, so other tools read the right structure
// from what we write, and a backslash in their files hides no bracket from us.
var (
	escaper = strings.NewReplacer("(", `\x28`, ")", `\x29`, " ", `\x20`, "\t", `\x09`,
		"\n", `\x0a`, "\v", `\x0b`, "\f", `\x0c`, "\r", `\x0d`, `\x`, `\x5cx`)
	unescaper = strings.NewReplacer(`\x28`, "(", `\x29`, ")", `\x20`, " ", `\x09`, "\t",
		`\x0a`, "\n", `\x0b`, "\v", `\x0c`, "\f", `\x0d`, "\r", `\x5c`, `\`)
)

func isSpace(c byte) bool { return c == ' ' || '\t' <= c && c <= '\r' }

func isDelimiter(c byte) bool { return c == '(' || c == ')' || isSpace(c) }

func escapeLabel(label string) string {
	if label == "" {
		return emptyLabel
	}
	for i := range len(label) {
		if isDelimiter(label[i]) || label[i] == '\\' {
			return escaper.Replace(label)
		}
	}
	return label
}

func unescapeLabel(token string) string {
	switch {
	case token == emptyLabel:
		return ""
	case strings.Contains(token, `\x`):
		return unescaper.Replace(token)
	}
	return token
}
