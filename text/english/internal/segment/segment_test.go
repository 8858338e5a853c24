package segment

import (
	"strings"
	"testing"
	"unicode/utf8"
)

// split shows tokens separated by spaces, and sentences by " | ".
func split(input string) string {
	var sentences []string
	for tokens := Tokens(nil, input, len(input)); len(tokens) > 0; {
		n := SentenceLength(input, tokens)
		var forms []string
		for _, t := range tokens[:n] {
			forms = append(forms, input[t.Start:t.End])
		}
		sentences, tokens = append(sentences, strings.Join(forms, " ")), tokens[n:]
	}
	return strings.Join(sentences, " | ")
}

var cases = map[string]string{
	"I can't, shouldn't've and cannot":           "I ca n't , should n't 've and can not",
	"DON’T say it’s O’Brien’s":                   "DO N’T say it ’s O’Brien ’s",
	"'Re-run it'":                                "' Re-run it '",
	"i dont think im gonna":                      "i do nt think i m gon na",
	"the dogs' bowls, 'quoted' in the '90s":      "the dogs ' bowls , ' quoted ' in the '90s",
	"`` Do n't , '' he 's -LRB- sure -RRB- .":    "`` Do n't , '' he 's -LRB- sure -RRB- .",
	"$1,234.50 or 5% of 3/4, at 10:30pm":         "$ 1,234.50 or 5 % of 3/4 , at 10:30 pm",
	"-5 and .5 (-2), 1990-95, 1,2,3":             "-5 and .5 ( -2 ) , 1990 - 95 , 1 , 2 , 3",
	"the 21st 3D film of 2004-03-01, 555-0123":   "the 21st 3D film of 2004-03-01 , 555-0123",
	"a well-known non-profit and/or e-mail":      "a well - known non-profit and / or e-mail",
	"See (https://example.com/a_(b)?c=d).":       "See ( https://example.com/a_(b)?c=d ) .",
	"Mail jo.b-c@example.co.uk, or @jo #now":     "Mail jo.b-c@example.co.uk , or @jo #now",
	"AT&T uses C++, C# and .NET in v1.2 of a.js": "AT&T uses C++ , C# and .NET in v1.2 of a.js",
	"naïve cafe\u0301—東京 👍🏽🇳🇴🇸🇪 :)":              "naïve cafe\u0301 — 東京 👍🏽 🇳🇴 🇸🇪 :)",

	"It rained. We left! Why? no idea":            "It rained . | We left ! | Why ? | no idea",
	"it rained. we left.We did":                   "it rained . | we left . | We did",
	"Mr. J. Li of Acme Inc. came on Jan. 5.":      "Mr. J. Li of Acme Inc. came on Jan. 5 .",
	"He left the U.S. The U.S. Army stayed.":      "He left the U.S. | The U.S. Army stayed .",
	"She said no. No. 5 won. So did I. Tom lost.": "She said no . | No. 5 won . | So did I . | Tom lost .",
	`"Why?" he asked. "Go." She went.`:            `" Why ? " he asked . | " Go . " | She went .`,
	"Yahoo! said so . . . and left... quickly":    "Yahoo ! said so . . . and left ... quickly",
	"A title\r\n\r\nA line\nthat wraps":           "A title | A line that wraps",
	"1. Open it. :)":                              "1 . Open it . :)",
}

func TestSplit(t *testing.T) {
	for input, want := range cases {
		if got := split(input); got != want {
			t.Errorf("%q:\n got %s\nwant %s", input, got, want)
		}
	}
}

func TestTokensStopsAtTheLimit(t *testing.T) {
	if got := len(Tokens(nil, strings.Repeat("a ", 100), 5)); got != 6 {
		t.Errorf("got %d tokens, want 6", got)
	}
}

func FuzzSplit(f *testing.F) {
	for input := range cases {
		f.Add(input)
	}
	f.Fuzz(func(t *testing.T, input string) {
		if !utf8.ValidString(input) {
			return
		}
		visible := func(s string) string {
			return strings.Map(func(r rune) rune {
				if isBlank(r) || r == '|' {
					return -1
				}
				return r
			}, s)
		}
		if got := split(input); visible(got) != visible(input) || strings.Contains(got, "  ") || !utf8.ValidString(got) {
			t.Errorf("%q became %q", input, got)
		}
	})
}
