package main

import (
	"fmt"
	"io"
	"os"
	"runtime"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// hasEscapes reports whether the terminal understands colour codes. Windows's
// old console does not; its successors announce themselves.
func hasEscapes() bool {
	if runtime.GOOS == "windows" {
		return os.Getenv("WT_SESSION") != "" || os.Getenv("TERM") != ""
	}
	return os.Getenv("TERM") != "dumb"
}

// isControl reports whether a terminal might act on r, or reorder text for it.
func isControl(r rune) bool {
	return unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// escapeControls writes the control characters of s, except those to keep, in
// the given format. Invalid UTF-8 becomes U+FFFD.
func escapeControls(s, keep, format string) string {
	escaped := func(r rune) bool { return isControl(r) && !strings.ContainsRune(keep, r) }
	if !strings.ContainsFunc(s, escaped) && utf8.ValidString(s) {
		return s
	}
	var out strings.Builder
	for _, r := range s {
		if escaped(r) {
			fmt.Fprintf(&out, format, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

var oneLine = strings.NewReplacer("\n", " ", "\r", " ", "\t", " ")

// printable makes a user's text safe to show, on one line.
func printable(s string) string { return escapeControls(oneLine.Replace(s), "", "<%U>") }

// formulaStarts are the characters with which spreadsheets start a formula. Some also
// take the full-width forms.
const formulaStarts = "=+-@＝＋－＠"

// cell makes a user's text safe as a field of a table that may be opened in a
// spreadsheet. It is printable, and has an apostrophe before it if it would be run as a
// formula. A number stays as it is.
func cell(s string) string {
	s = printable(s)

	// Spreadsheets may take off spaces and quotes before they look.
	first, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(s, func(r rune) bool { return r == '"' || unicode.IsSpace(r) }))
	if !strings.ContainsRune(formulaStarts, first) {
		return s
	}
	if _, err := strconv.ParseFloat(s, 64); err == nil {
		return s
	}
	return "'" + s
}

// A color is the parameter of a terminal's graphic rendition code.
type color string

const (
	bold   color = "1"
	red    color = "1;31"
	green  color = "32"
	yellow color = "33"
)

func (s *session) paint(c color, text string) string {
	if !s.colored || c == "" {
		return text
	}
	return "\x1b[" + string(c) + "m" + text + "\x1b[0m"
}

// A progress shows a bar for the current stage of the work.
type progress struct {
	terminal io.Writer // nil if bars are not shown
	bar      *progressbar.ProgressBar
	stage    string
	total    int
}

// update shows how far a stage has come. A total of 0 is unknown.
func (p *progress) update(stage string, done, total int) {
	if p.terminal == nil {
		return
	}
	if p.bar == nil || stage != p.stage || total != p.total {
		p.clear()
		options := []progressbar.Option{
			progressbar.OptionSetWriter(p.terminal), progressbar.OptionSetDescription(stage),
			progressbar.OptionSetWidth(30), progressbar.OptionThrottle(100 * time.Millisecond),
			progressbar.OptionClearOnFinish(), progressbar.OptionSetSpinnerChangeInterval(0),
		}
		p.stage, p.total = stage, total
		if total <= 0 {
			total, options = -1, append(options, progressbar.OptionShowCount())
		}
		p.bar = progressbar.NewOptions(total, options...)
	}
	_ = p.bar.Set(done) // A bar that cannot be drawn must not stop the work.
}

// of returns the callback for one stage.
func (p *progress) of(stage string) func(done, total int) {
	return func(done, total int) { p.update(stage, done, total) }
}

// clear erases the bar until its next update.
func (p *progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}

// stop erases the bar for good.
func (p *progress) stop() {
	p.clear()
	p.bar, p.terminal = nil, nil
}
