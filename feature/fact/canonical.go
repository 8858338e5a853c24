package fact

import "strings"

// readTechnical gives a technical string its canonical value.
func (r *reader) readTechnical(i int) int {
	w := &r.words[i]
	f := r.add(w.set, w.lower, i, i+1)
	switch w.set {
	case urls:
		f.Value = canonicalURL(w.raw)
	case versions:
		written := strings.TrimPrefix(w.lower, "v")
		f.Value, f.parts[0] = canonicalVersion(written), written
	case flags:
		f.Value = w.raw
	case paths:
		f.Value = r.canonicalPath(w)
	case identifiers:
		f.Value = strings.TrimSuffix(w.lower, "()")
		if hasDigit(w.raw) {
			f.Value = canonicalCode(f.Value)
			f.parts[0] = numberWithin(f.Value)
		} else if isUpper(w.raw[0]) && consistsOf(w.raw, isLetter) || startsSentence(w.raw) {
			f.traits |= weak // perhaps a brand, or a forgotten space
		}
	}
	return i + 1
}

// numberWithin returns the number that ends a code such as "iphone15", or that starts one such as "2fa".
func numberWithin(code string) string {
	if digits := skip(code, 0, isDigit); digits > 0 && len(code)-digits > 1 && consistsOf(code[digits:], isLetter) {
		return code[:digits]
	}
	return code[skip(code, 0, func(c byte) bool { return !isDigit(c) }):]
}

// startsSentence reports whether s could be two words with a point and no space between them.
func startsSentence(s string) bool {
	_, next, _ := strings.Cut(s, ".")
	return isUpper(byteAt(next, 0)) && consistsOf(next, isLetter)
}

// canonicalCode drops the hyphens beside letters, which people write or not.
func canonicalCode(code string) string {
	if !strings.ContainsAny(code, "-#") {
		return code
	}
	kept := make([]byte, 0, len(code))
	for i := range len(code) {
		if !isOneOf(code[i], "-#") || isDigit(byteAt(code, i-1)) && isDigit(byteAt(code, i+1)) {
			kept = append(kept, code[i])
		}
	}
	return string(kept)
}

// canonicalURL drops what does not change where a URL leads. The scheme stays
// unless it is https, which a URL without one is taken to have.
func canonicalURL(raw string) string {
	scheme, rest, found := strings.Cut(raw, "://")
	if !found {
		scheme, rest = "https", raw
	}
	hostEnd := skip(rest, 0, func(c byte) bool { return !isOneOf(c, "/?#") })
	address := strings.TrimPrefix(strings.ToLower(rest[:hostEnd]), "www.") + strings.TrimSuffix(rest[hostEnd:], "/")
	if strings.EqualFold(scheme, "https") {
		return address
	}
	return strings.ToLower(scheme) + "://" + address
}

// canonicalPath drops a leading "./" and a final slash. Case counts, except on Windows.
func (r *reader) canonicalPath(w *word) string {
	path := w.raw
	if byteAt(path, 1) == ':' || strings.Contains(path, `\`) {
		path = strings.ReplaceAll(w.lower, `\`, "/")
	} else if r.shouts {
		path = w.lower
	}
	return strings.TrimSuffix(strings.TrimPrefix(path, "./"), "/")
}

// canonicalVersion drops the zeros that end a version: 3.0 is 3, but 3.10 is not 3.1.
func canonicalVersion(version string) string {
	version = without(version, "-")
	for strings.HasSuffix(version, ".0") {
		version = strings.TrimSuffix(version, ".0")
	}
	return version
}
