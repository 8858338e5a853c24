package english_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/paraphrase/paraphrase/internal/testenv"
	"github.com/paraphrase/paraphrase/text/english"
)

var foreignTexts = []string{
	"¿Dónde está mi pedido?", "donde esta mi pedido", "DONDE ESTA MI PEDIDO", "El paquete llegó sin la factura.",
	"Wo ist meine Bestellung?", "Wie installiere ich Docker unter Ubuntu?", "Où est la gare ?", "Comment changer mon mot de passe ?",
	"Quanto costa il biglietto?", "Onde fica o banco?", "Hoe laat is het?", "Var är mitt paket?", "Gdzie jest moja paczka?",
	"Siparişim nerede kaldı?", "Di mana pesanan saya?", "Missä tilaukseni on?", "mera order kahan hai", `"Ich habe mein Passwort vergessen."`,
	"Где мой заказ?", "Привет", "我想取消订单。", "如何安装 Docker?",
	"駅はどこですか？", "주문이 어디에 있나요?", "أين طلبي؟", "मेरा ऑर्डर कहाँ है?", "Πού είναι;",
}

var englishTexts = []string{
	"", " ", "42", "👍👍", "OK", "\xff\xfe", "Where is my order?", "wher is my ordr pls", "cancel subscirption", "WHERE IS MY PARCEL",
	"Restart the krellon service.", "kubectl rollout undo nginx", "os.path.join vs pathlib.Path", "git rebase -i HEAD~3",
	"Flights from São Paulo to Zürich", "José García de la Cruz signed.", "Los Angeles to Las Vegas", "crème brûlée recipe",
	`What does "je ne sais quoi" mean?`, `Translate "¿Dónde está el baño?" for me`, "What does 你好 mean?", "What is α?", "Die hard fans die hard",
}

func TestSeemsForeign(t *testing.T) {
	for want, texts := range map[bool][]string{true: foreignTexts, false: englishTexts} {
		for _, input := range texts {
			if got := english.SeemsForeign(input); got != want {
				t.Errorf("SeemsForeign(%q) = %v", input, got)
			}
		}
	}
}

func TestEnglishCorporaSeldomSeemForeign(t *testing.T) {
	const mostFlagged = 0.002
	for _, corpus := range []struct {
		name   string
		column int
	}{{"qqp/wang-dev.txt", 0}, {"paws/dev.tsv", 1}, {"rewordings/mqr.pairs.tsv", 0}, {"rewordings/bitext.groups.tsv", 1}, {"rewordings/nl2bash.groups.tsv", 1}} {
		data, err := os.ReadFile(testenv.Data(t, corpus.name))
		if err != nil {
			t.Fatal(err)
		}

		flagged, all := 0, 0
		for line := range strings.Lines(string(data)) {
			all++
			if english.SeemsForeign(strings.Split(line, "\t")[corpus.column]) {
				flagged++
			}
		}
		if float64(flagged) > mostFlagged*float64(all) {
			t.Errorf("%s: %d of %d texts seem foreign", corpus.name, flagged, all)
		}
	}
}

func FuzzSeemsForeign(f *testing.F) {
	for _, input := range append(foreignTexts, englishTexts...) {
		f.Add(input)
	}
	f.Fuzz(func(t *testing.T, input string) {
		const longest = 4000
		if len(input) < longest && english.SeemsForeign(input) != english.SeemsForeign(" "+input+"\n") {
			t.Errorf("white space around %q changes the answer", input)
		}
	})
}

func BenchmarkSeemsForeign(b *testing.B) {
	for b.Loop() {
		english.SeemsForeign("How do I move the money from my savings account?")
	}
}

func ExampleSeemsForeign() {
	fmt.Println(english.SeemsForeign("Wo ist meine Bestellung?"))
	fmt.Println(english.SeemsForeign(`What does "Wo ist meine Bestellung" mean?`))
	// Output:
	// true
	// false
}
