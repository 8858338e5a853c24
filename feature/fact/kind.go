package fact

import "strconv"

// A Kind is a class of facts. The zero value is no kind.
type Kind uint8

// The kinds up to Emoji are literals. The rest are grammar.
const (
	Number       Kind = iota + 1 // 12,000; -8; two thirds; third; 15%
	Amount                       // 1.5 km; 100 Mb; an hour and a half
	Money                        // $3M; 25 euros
	Date                         // 2025-06-09; March 3rd; Monday
	RelativeTime                 // tomorrow; last month; ago
	Clock                        // 3 pm; half past nine; EST
	Version                      // v2.4.1; the 3.10 of Python 3.10
	Identifier                   // AB-20931; 01234; get_user_id()
	Flag                         // -r; --dry-run
	Path                         // /etc/hosts; main.go
	URL                          // https://example.com/a; example.org
	Email                        // ana@example.com
	Operator                     // +; divided by; >=; at least
	Label                        // C#; the B of plan B; CPU
	Quote                        // "good morning"
	Emoji                        // 👍; ⭐⭐⭐

	Question   // when; how many
	Particle   // log in; turn off
	Reversal   // install against uninstall; found only as a conflict
	Direction  // from Leeds to York; before; the ends of "than"
	Tense      // past, present, future
	Frequency  // rarely; twice a day
	Modality   // must; may
	Quantifier // all; some; only
	Connective // without; unless; or
	Pronoun    // my; her
	Member     // one of a closed set, such as the colours
)

var kindNames = [...]string{
	Number: "number", Amount: "amount", Money: "money", Date: "date", RelativeTime: "relative_time", Clock: "clock",
	Version: "version", Identifier: "identifier", Flag: "flag", Path: "path", URL: "url", Email: "email",
	Operator: "operator", Label: "label", Quote: "quote", Emoji: "emoji",
	Question: "question", Particle: "particle", Reversal: "reversal", Direction: "direction", Tense: "tense",
	Frequency: "frequency", Modality: "modality", Quantifier: "quantifier", Connective: "connective",
	Pronoun: "pronoun", Member: "member",
}

// Kinds returns every kind, in order.
func Kinds() []Kind {
	kinds := make([]Kind, 0, len(kindNames)-1)
	for k := Number; int(k) < len(kindNames); k++ {
		kinds = append(kinds, k)
	}
	return kinds
}

// String returns the kind's name in lower case, such as "relative_time".
func (k Kind) String() string {
	if k == 0 || int(k) >= len(kindNames) {
		return "Kind(" + strconv.Itoa(int(k)) + ")"
	}
	return kindNames[k]
}

// IsLiteral reports whether facts of the kind are values that a text names, such
// as amounts and paths, rather than grammar. A paraphrase seldom drops a literal,
// while its grammar comes and goes.
func (k Kind) IsLiteral() bool { return Number <= k && k <= Emoji }
