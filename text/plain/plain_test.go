package plain_test

import (
	"encoding/json"
	"math"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/paraphrase/paraphrase/text/plain"
)

// changed pins the output of this edition. A saved model depends on each line.
var changed = []struct{ raw, want string }{
	// HTML
	{"<p>The shop opens at nine.</p>", "The shop opens at nine."},
	{`<div class="a > b" id=top><b>Payment</b> failed.</div>`, "Payment failed."},
	{"<p>One<p>Two", "One\n\nTwo"},
	{"<h1>Title</h1><ul><li>one</li><li>two</li></ul>", "Title\n\none\n\ntwo"},
	{"<table><tr><td>1</td><td>2</td></tr><tr><td>3</td></tr></table>", "1 2\n\n3"},
	{"Hello<br>world.<BR /> Bye", "Hello\nworld.\nBye"},
	{"It failed. <br> Please help", "It failed.\nPlease help"},
	{"<p>one <br> two</p>", "one\ntwo"},
	{"<p>How do I use <div> here?</p>", "How do I use <div> here?"},
	{"un<b>believ</b>able", "unbelievable"},
	{`See <a class=x href="https://a.org/?x=1&amp;y=2">the docs</a>.`, "See the docs (https://a.org/?x=1&y=2)."},
	{`<a href="mailto:a@b.org">a@b.org</a>`, "a@b.org"},
	{`Look: <img alt="a cat" src="cat.png">`, "Look: a cat (cat.png)"},
	{"<!DOCTYPE html><html><head><style>p{x:1}</style><meta charset=\"utf-8\"></head><body>Hi</body></html>", "Hi"},
	{"<!-- Describe the bug -->\nIt hangs.", "It hangs."},
	{"It costs <del>$5</del> $4", "It costs ~~$5~~ $4"},
	{"x<sup>2</sup>, 1<sup>st</sup>, H<sub>2</sub>O, x<sub>i</sub>", "x^2, 1st, H2O, x_i"},
	{"<code>*a*</code> and <q>b</q>", `*a* and "b"`},
	{"Write to <help@example.net> or <https://example.net>.", "Write to help@example.net or https://example.net."},
	{"Tom &amp; Jerry&#39;s&nbsp;caf&eacute; &#x1F44D;", "Tom & Jerry's café 👍"},
	{"what does &lt;b&gt;x&lt;/b&gt; do", "what does <b>x</b> do"},

	// Markdown
	{"**Do not** unplug, _ever_, *please*.", "Do not unplug, ever, please."},
	{"***All*** of **it *now***", "All of it now"},
	{"Do __not__ call __init__ on __two words__", "Do not call __init__ on two words"},
	{`max\_retry\_count in C:\app\_old`, `max_retry_count in C:\app\_old`},
	{"**Note:**read **`this`**", "Note:read this"},
	{"Run `make test` or ```a *b* <i>c</i>```.", "Run make test or a *b* <i>c</i>."},
	{"He said `` yes '' and `` no '' .", `He said " yes " and " no " .`},
	{"# Title #\nText\n## Next\nMore", "Title\n\nText\n\nNext\n\nMore"},
	{"### Summary It hangs. ### System Windows 11", "Summary It hangs.\n\nSystem Windows 11"},
	{"Title\n=====\n- one\n* two\n1. three\n2) four", "Title\n\none\n\ntwo\n\n1. three\n\n2) four"},
	{"> It broke\n> again", "It broke\nagain"},
	{"Try:\n```go\n# x *y*\n```\nDone", "Try:\n\n# x *y*\n\nDone"},
	{"| a | b |\n|---|:-:|\n| 1 | 2 |", "| a | b |\n\n| 1 | 2 |"},
	{`See [the docs](https://a.org/x_(y) "Docs").`, "See the docs (https://a.org/x_(y))."},
	{"[a.org](https://a.org/) ![cat](cat.png)", "a.org cat (cat.png)"},

	// Characters
	{"Ｗｈｅｒｅ　ｉｓ ｍｙ ｏｒｄｅｒ？", "Where is my order?"},
	{"＜b＞x＜/b＞", "<b>x</b>"},
	{"“It’s ﬁne”… 𝐛𝐨𝐥𝐝", `"It's fine"... bold`},
	{"3–5 at −8—or so; ls —all", "3-5 at -8 - or so; ls --all"},
	{"\ufeff pass\u00adword\u200b \u00a0 x\t\r\n\r\n\r\ny\r\nz ", "password x\n\ny\nz"},
	{"\x1b[1;31merror\x1b[0m: no", "error: no"},
	{"cafe\u0301 ❤\ufe0f 1\ufe0f\u20e3", "café ❤ 1"},
	{"x² 10⁻³ xⁿ⁺¹ 2ⁿᵈ CO₂ 101₂ 5㎡ 20℃", "x^2 10^-3 x^(n+1) 2nd CO2 101_2 5m^2 20°C"},
	{"½ 1½ 2³⁄₄", "1/2 1 1/2 2 3/4"},

	// JSON
	{`[{"role": "system", "content": "Be brief."}, {"role": "user", "content": "Say \"hi\"\u0021 \ud83d\udc4d"}]`,
		"role: system\n\ncontent: Be brief.\n\nrole: user\n\ncontent: Say \"hi\"! 👍"},
	{`{"from":{"city":"A","zip":""},"to":{"city":"B"},"tags":["x",true],"at":[1, 2],"o":{}}`,
		"from city: A\n\nfrom zip: \"\"\n\nto city: B\n\ntags: x\n\ntags: true\n\nat: [1, 2]\n\no: {}"},
	{"\ufeff{\"a\":-1.5e3}\n{\"a\":\"**b**\"}\n", "a: -1.5e3\n\na: b"},
	{`["one", "two"]`, "one\n\ntwo"},
}

// kept only looks like markup, or would be blank without it.
var kept = []string{
	"", " \n", "<p></p>", "\u200b", "---", "bad \xff <b>byte</b>",
	"An ordinary sentence, with nothing to change.\n\nAnd\nanother.",
	"a < b and c > d", "a<b and c>d", "if x<a or y>b", "List<int>", "Vec<U>", "List<Table>", "Props<P>", "cp <source> <title>", "I <3 you",
	"what does <br> do", "what does <hr> do", "<br> is ignored", "What is <p>?", "how to use <br>", `Is "<b>" old?`,
	"use <br>, <hr> or <p>", "what does <b></b> do", "between <b> and </b>", "the <b>x</b> tag", "what does <!-- x --> mean",
	`<input type="text">`, "<script>alert(1)</script>", `why does <div class="a"> move`,
	"what does &nbsp; do", "a.org/?a=1&copy=2", "R&D; AT&T",
	"x * y * z", "2*3*4", "a*b + c*d", "2**3 and 4**5", "*args and **kwargs", "rm *.txt *.log", "find *test*.go", `find "*a*"`, "files matching *a*", "/* note */", "f***ing", "**/*.go",
	"__init__", "__FILE__", "__init__.py", "snake_case_name", "_private and _other", "~~struck~~ out",
	"don`t and can`t", "`ls' and `cd'", "a[i](x)", "[Bug]: it fails [again]", "[a](b)", "[1, 2]", `{"a": 1`, "{a}",
	"# of users", "#1 fan", "C# and F#", "what does ## do", "- 5 degrees", "-5", "> 5", ">>> print(1)", "1. Go",
	"Acme™ ℝ ①② 20º", "café naïve 東京 हिन्दी 한국어", "👨\u200d👩\u200d👧", "می\u200cخواهم",
}

func TestChanged(t *testing.T) {
	for _, c := range changed {
		if got := plain.Normalize(c.raw).String(); got != c.want {
			t.Errorf("Normalize(%q)\n got %q\nwant %q", c.raw, got, c.want)
		}
	}
}

func TestKept(t *testing.T) {
	for _, raw := range kept {
		if got := plain.Normalize(raw).String(); got != raw {
			t.Errorf("Normalize(%q) = %q", raw, got)
		}
	}
}

func TestUnchangedTextIsNotAllocatedFor(t *testing.T) {
	const firstWithWords = 6
	for _, raw := range kept[firstWithWords:] {
		if strings.Contains(raw, "&nbsp;") {
			continue // Package html allocates to look an entity up.
		}

		// The race detector empties pools at random, so the best of many runs counts.
		least := math.Inf(1)
		for range 30 {
			least = min(least, testing.AllocsPerRun(1, func() { plain.Normalize(raw) }))
		}
		if least > 0 {
			t.Errorf("Normalize(%q) allocates %v times", raw, least)
		}
	}
}

func TestSource(t *testing.T) {
	for _, c := range []struct{ raw, part, want string }{
		{"plain words", "words", "words"},
		{"<p>The <b>shop</b> opens</p>", "shop", "shop"},
		{"<p>The <b>shop</b> opens</p>", "shop opens", "shop</b> opens"},
		{"Ｗｈｅｒｅ ｉｓ it", "is", "ｉｓ"},
		{"add 1½ cups", "/2", "½"},
		{"caf&eacute; **now**", "café", "caf&eacute;"},
		{"see [docs](a.org/x) now", "a.org/x", "a.org/x"},
		{`{"a": {"key": "x\n<i>caf\u00e9</i>"}}`, "café", `caf\u00e9`},
		{`{"a": {"key": "x"}}`, "key", "key"},
	} {
		text := plain.Normalize(c.raw)
		at := strings.Index(text.String(), c.part)
		start, end := text.Source(at, at+len(c.part))
		if got := c.raw[start:end]; got != c.want {
			t.Errorf("%q of %q came from %q, want %q", c.part, c.raw, got, c.want)
		}
	}

	if start, end := plain.Normalize("<b>ab</b>").Source(-4, 99); start != 3 || end != 5 {
		t.Errorf("a range beyond the text came from %d to %d, want 3 to 5", start, end)
	}
}

// hostile returns texts of about n bytes that would make a careless search quadratic.
func hostile(n int) map[string]string {
	texts := map[string]string{
		"long key": `{"` + strings.Repeat("k", n/2) + `":[` + strings.Repeat(`"",`, n/6) + `""]}`,
		"anchors":  strings.Repeat(`<a href="x">`, n/16) + strings.Repeat("</a>", n/16),
		"powers":   strings.Repeat("<sup>", n/11) + strings.Repeat("</sup>", n/11),
	}
	for _, unit := range []string{
		"<", `<a "`, "<!--", "<b>", "<br> ", "[", "[a](", `[a](b "`, " `", " ``a", " *a", " __a", "a__ ", "&a", "# ", "\n", " ",
		"```\n~", "```a\n", "~~~a\n", "> ", "- a\n", "\u0301", "²", "\u200d", "\x1b[1", "—", `["a",`, "ﷺ",
	} {
		texts[unit] = strings.Repeat(unit, n/len(unit))
	}
	return texts
}

// With a megabyte of each, a quadratic search would also outlast the test's time limit.
func TestHostileTextGrowsLinearly(t *testing.T) {
	const mostGrowth = 12 // U+FDFA has a compatibility form of eleven times its length.
	size := 1 << 20
	if testing.Short() {
		size = 1 << 14
	}
	for name, raw := range hostile(size) {
		if got := len(plain.Normalize(raw).String()); got > mostGrowth*len(raw) {
			t.Errorf("%q: %d bytes became %d", name, len(raw), got)
		}
	}
}

func FuzzNormalize(f *testing.F) {
	for _, c := range changed {
		f.Add(c.raw)
	}
	for _, raw := range kept {
		f.Add(raw)
	}

	f.Fuzz(func(t *testing.T, raw string) {
		text := plain.Normalize(raw)
		got := text.String()
		if strings.TrimSpace(got) == "" && got != raw || utf8.ValidString(got) != utf8.ValidString(raw) {
			t.Fatalf("Normalize(%q) = %q", raw, got)
		}

		previous := 0
		for at, r := range strings.ToValidUTF8(got, "") {
			start, end := text.Source(at, at+utf8.RuneLen(r))
			if start < previous || end < start || end > len(raw) || utf8.ValidString(raw) && !utf8.ValidString(raw[start:end]) {
				t.Fatalf("byte %d of Normalize(%q) came from %d to %d", at, raw, start, end)
			}
			previous = start
		}
	})
}

// FuzzJSON checks escapes against encoding/json: a wrapped text must come out as the line itself would.
func FuzzJSON(f *testing.F) {
	f.Add("a \"b\" \\ <c> & \u2028 👍\t\x01")
	f.Fuzz(func(t *testing.T, value string) {
		if value == "" || !utf8.ValidString(value) {
			t.Skip()
		}
		wrapped, err := json.Marshal(map[string]string{"key": value})
		if err != nil {
			t.Fatal(err)
		}
		if got, want := plain.Normalize(string(wrapped)).String(), plain.Normalize("key: "+value).String(); got != want {
			t.Fatalf("Normalize(%s) = %q, want %q", wrapped, got, want)
		}
	})
}

func BenchmarkNormalize(b *testing.B) {
	for name, raw := range map[string]string{
		"plain": "How do I move the money from my savings to my checking account?",
		"html":  `<div class="note"><b>Payment</b> failed &amp; the <a href="https://a.org">order</a> is on hold.</div>`,
		"json":  `[{"role": "system", "content": "Be brief."}, {"role": "user", "content": "How do I boil an egg?"}]`,
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				plain.Normalize(raw)
			}
		})
	}
}

// BenchmarkHostile reports bytes a second, which must not fall as the size grows.
func BenchmarkHostile(b *testing.B) {
	for _, size := range []struct {
		name  string
		bytes int
	}{{"100kB", 1e5}, {"1MB", 1e6}} {
		texts := hostile(size.bytes)
		b.Run(size.name, func(b *testing.B) {
			b.SetBytes(int64(size.bytes * len(texts)))
			for b.Loop() {
				for _, raw := range texts {
					plain.Normalize(raw)
				}
			}
		})
	}
}
