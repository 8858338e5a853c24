package generate

// A topic is a short phrase with the vectors of its content words.
type topic struct {
	phrase  draft
	vectors []int
}

// collectTopics gathers the phrases of two or three content words that extract finds.
func (g *generator) collectTopics(extract func(draft) draft) []topic {
	var topics []topic
	for _, d := range g.all {
		t := topic{phrase: extract(d)}
		for _, token := range t.phrase {
			if i, ok := g.Vectors.Index(token.lemma); ok && token.isContent() {
				t.vectors = append(t.vectors, i)
			}
		}
		if n := len(t.vectors); n == t.phrase.content() && n >= 2 && n <= 3 {
			topics = append(topics, t)
		}
	}
	return topics
}

// nearness is the mean cosine of each word of a with its nearest in b.
func (g *generator) nearness(a, b topic) float64 {
	var sum float64
	for _, i := range a.vectors {
		var best float64
		for _, j := range b.vectors {
			best = max(best, g.Vectors.Cosine(i, j))
		}
		sum += best
	}
	return sum / float64(len(a.vectors))
}

// neighbors asks one question of two phrases that are near by chance. Mining meets
// such pairs, whose words WordNet often links, far more often than true paraphrases.
func (g *generator) neighbors(bool) (Pair, bool) {
	const tries = 1000
	frames, topics := verbFrames, g.verbTopics
	if g.chance(0.4) {
		frames, topics = nounFrames, g.nounTopics
	}
	a, allowed := pick(g, topics), 0.5*float64(g.IntN(2))
	var nearest draft
	var best float64
	for range tries {
		b := pick(g, topics)
		if near := min(g.nearness(a, b), g.nearness(b, a)); near > best && overlap(a.phrase, b.phrase) <= allowed {
			nearest, best = b.phrase, near
		}
	}
	set := frames[g.IntN(len(frames))*g.IntN(2)]
	return Pair{A: fill(pick(g, set), a.phrase), B: fill(pick(g, set), nearest), Kind: "unrelated: neighbors"}, nearest != nil
}
