package generate

import (
	"slices"
	"strings"
)

// Frames make questions and requests from a verb phrase or a noun phrase, which
// takes the place of "_". The frames of one set ask the same, and those of two
// sets do not.
var (
	verbFrames = sets("how do I _ ?,how can I _ ?,how to _ ?,how should I _ ?,what is the best way to _ ?,how do you _ ?,how can one _ ?," +
		"what should I do to _ ?,what are the steps to _ ?,is there a way to _ ?,what are some ways to _ ?,can you tell me how to _ ?,how would I _ ?|" +
		"where can I _ ?,where do I _ ?,where should I _ ?,what is the best place to _ ?,where do I go to _ ?|" +
		"when can I _ ?,when should I _ ?,what time can I _ ?,when do I _ ?,what is the best time to _ ?|" +
		"why should I _ ?,why do I need to _ ?,why do I have to _ ?,what is the reason to _ ?,why must I _ ?|" +
		"can I _ ?,is it possible to _ ?,am I able to _ ?,may I _ ?,am I allowed to _ ?,is it okay to _ ?,could I _ ?|" +
		"should I _ ?,is it a good idea to _ ?,is it wise to _ ?,ought I to _ ?|" +
		"how much does it cost to _ ?,what does it cost to _ ?,what is the cost to _ ?,how expensive is it to _ ?|" +
		"how long does it take to _ ?,how much time does it take to _ ?,how long will it take to _ ?,how much time is needed to _ ?|" +
		"who can _ ?,who is able to _ ?|" +
		"please _ .,could you _ ?,can you _ ?,would you _ ?,could you please _ ?,_ please .,kindly _ .,_ .,I would like you to _ .,I need you to _ .|" +
		"do not _ .,please don't _ .,you must not _ .,never _ .|" +
		"I want to _ .,I would like to _ .,I'd like to _ .,I wish to _ .,I need to _ .|" +
		"I can't _ .,I am unable to _ .,I cannot _ .,I'm not able to _ .,it won't let me _ .|" +
		"you must _ .,you have to _ .,you need to _ .,you are required to _ .,it is necessary to _ .")
	nounFrames = sets("what is _ ?,what's _ ?,what exactly is _ ?,can you explain _ ?,what does _ mean ?,what is meant by _ ?,what is the meaning of _ ?|" +
		"where is _ ?,where can I find _ ?,where is _ located ?,can you tell me where _ is ?,do you know where _ is ?|" +
		"how much is _ ?,how much does _ cost ?,what is the price of _ ?,what does _ cost ?,what's the cost of _ ?|" +
		"what causes _ ?,what is the cause of _ ?,what are the causes of _ ?,why does _ happen ?,what is _ caused by ?|" +
		"when does _ start ?,what time does _ begin ?,when will _ begin ?,at what time does _ start ?|" +
		"when does _ end ?,what time does _ finish ?,when will _ be over ?|" +
		"how does _ work ?,how does _ function ?,can you explain how _ works ?|" +
		"what are the benefits of _ ?,what are the advantages of _ ?,what is good about _ ?|" +
		"what are the risks of _ ?,what are the dangers of _ ?,why is _ dangerous ?|" +
		"who owns _ ?,who is the owner of _ ?,who does _ belong to ?|" +
		"what do you think of _ ?,what is your opinion of _ ?,how do you feel about _ ?,what are your views on _ ?|" +
		"_ is not working .,_ doesn't work .,_ does not function .,_ has stopped working .|" +
		"thank you for _ .,thanks for _ .,many thanks for _ .,I appreciate _ .")
)

func fill(frame string, phrase draft) string {
	before, after, _ := strings.Cut(frame[:len(frame)-1], "_")
	return slices.Concat(words(before), phrase, words(after)).render(frame[len(frame)-1:])
}

// verbPhrase returns a verb in its base form with its object and what follows, or nil.
func (g *generator) verbPhrase(d draft) draft {
	i := g.find(d, func(i int) bool { return d[i].is("VB") && d[i].isContent() && d.child(i, "obj") > i })
	if i < 0 {
		return nil
	}
	object := d.child(i, "obj")
	end := d.subtree(object).hi
	if oblique := d.child(i, "obl"); oblique > object && d.subtree(oblique).lo == end {
		end = d.subtree(oblique).hi
	}
	if !d[object].is("NN") || end-i > 10 || d[i:end].negative() {
		return nil
	}
	phrase := slices.Clone(d[i:end])
	phrase[0].form, phrase[0].tag, phrase[0].head, phrase[0].relation = phrase[0].lemma, "VB", -1, ""
	return phrase
}

// nounPhrase returns a short noun phrase, or nil.
func (g *generator) nounPhrase(d draft) draft {
	i := g.find(d, func(i int) bool { return d[i].is("NN") && d[i].has("nsubj", "obj", "obl") })
	if i < 0 {
		return nil
	}
	phrase := slices.Clone(d.of(d.nominal(i)))
	if len(phrase) > 8 || phrase.negative() {
		return nil
	}
	head := phrase.index(d[i].id)
	phrase[head].head, phrase[head].relation = -1, ""
	return phrase
}

// narrow drops any modifier: in a question, each one matters.
func (g *generator) narrow(d draft) draft {
	i := g.find(d, func(i int) bool { return d[i].has("nmod", "obl", "acl", "acl:relcl", "conj") && d[i].isContent() })
	if i < 0 || d.subtree(i).lo == 0 {
		return nil
	}
	return d.cut(d.subtree(i))
}

// framed returns two questions or requests.
func (g *generator) framed(same bool) (Pair, bool) {
	frames, phrase := verbFrames, g.verbPhrase(pick(g, g.all))
	if g.chance(0.3) {
		frames, phrase = nounFrames, g.nounPhrase(pick(g, g.all))
	}
	if phrase == nil {
		return Pair{}, false
	}
	if g.chance(0.15) {
		phrase = g.applySome(phrase, enrichments, 1)
	}
	set := max(g.IntN(len(frames)+3)-3, 0) // "how" and "what is" are the commonest
	a := pick(g, frames[set])
	b, other, kind := pick(g, frames[set]), phrase, "question"
	if g.chance(0.35) {
		b = a
	}
	switch {
	case same && a != b && g.chance(rewordedShare):
		other, kind = g.applySome(phrase, rewordings, 1), "reworded"
	case same:
	case g.chance(0.2):
		b, kind = pick(g, frames[(set+1+g.IntN(len(frames)-1))%len(frames)]), "question: frame"
	default:
		if other, kind = g.apply(phrase, phraseChanges); other != nil && g.chance(0.3) {
			other, _ = g.apply(other, phraseChanges)
		}
		if kind = "question: " + kind; other == nil {
			return Pair{}, false
		}
	}
	other = g.applySome(other, phraseKeeps, g.IntN(3))
	return Pair{A: fill(a, phrase), B: fill(b, other), Paraphrase: same, Kind: kind}, true
}

// compared returns "A is taller than B" with its converse, or with only half of that change.
func (g *generator) compared(same bool) (Pair, bool) {
	a, b, d := g.nounPhrase(pick(g, g.short)), g.nounPhrase(pick(g, g.short)), pick(g, g.all)
	i := g.find(d, func(i int) bool { return d[i].tag == "JJ" && g.vocabulary.inflect(d[i].lemma, "JJR") != "" })
	if a == nil || b == nil || i < 0 {
		return Pair{}, false
	}
	adjective := d[i:i+1].reword(0, g.vocabulary.inflect(d[i].lemma, "JJR"))
	adjective[0].tag, adjective[0].edited = "JJR", false
	opposite := g.replaceAt(adjective, 0, reverses)
	if opposite == nil {
		return Pair{}, false
	}
	compare := func(a, adjective, b draft) string {
		return slices.Concat(a, words("is"), adjective, words("than"), b).render(".")
	}
	p := Pair{A: compare(a, adjective, b), B: compare(b, opposite, a), Paraphrase: same, Kind: "edited: comparison"}
	if !same {
		p.B = pick(g, []string{compare(b, adjective, a), compare(a, opposite, b)})
	}
	return p, true
}

// questioned returns a statement and the question whether it is so, or that
// question and a rewrite of it.
func (g *generator) questioned(same bool) (Pair, bool) {
	d := pick(g, g.short)
	auxiliary, subject := d.child(d.root(), "aux", "aux:pass", "cop"), d.child(d.root(), "nsubj", "nsubj:pass")
	if auxiliary < 0 || subject < 0 || d.subtree(subject) != (span{0, auxiliary}) || d[auxiliary].form[0] == '\'' || d.negative() {
		return Pair{}, false
	}
	question := d.exchange(span{0, auxiliary}, span{auxiliary, auxiliary + 1})
	p := Pair{A: question.render("?"), B: g.applySome(d, phraseKeeps, g.IntN(2)).render("."), Paraphrase: same, Kind: "question: mood"}
	if same {
		p.B = g.applySome(question, phraseKeeps, 1+g.IntN(2)).render("?")
	}
	return p, true
}

// title returns two bare phrases or words, such as people search for.
func (g *generator) title(same bool) (Pair, bool) {
	d := pick(g, g.all)
	i := g.IntN(len(d))
	a := pick(g, []draft{g.nounPhrase(d), g.verbPhrase(d), d[i : i+1]})
	if len(a) == 0 || len(a) > 4 || a.content() == 0 && len(a) > 1 || a[0].isPunctuation() {
		return Pair{}, false
	}
	var b draft
	switch other := pick(g, g.short); {
	case same:
		b = g.applySome(a, phraseKeeps, g.IntN(3))
	case g.chance(0.25):
		if b = other[:1+g.IntN(min(len(other), 2))]; b.contains(a[0].lemma) || b[0].isPunctuation() {
			b = nil
		}
	default:
		b, _ = g.apply(a, phraseChanges[:6])
	}
	return Pair{A: a.render("."), B: b.render("."), Paraphrase: same, Kind: "title"}, b != nil
}
