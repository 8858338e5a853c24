package generate

// A topic is a short phrase with the vectors of its content words.
type topic struct {
	phrase  draft
	vectors []int
}

// topicWords is the number of content words in a topic.
var topicWords = interval{2, 3}

// collectTopics gathers the phrases that extract finds, if they are topics.
func (g *generator) collectTopics(extract func(draft) draft) []topic {
	var topics []topic
	for _, d := range g.all {
		t := topic{phrase: extract(d)}
		for _, token := range t.phrase {
			i, ok := g.Vectors.Index(token.lemma)
			if ok && token.isContent() {
				t.vectors = append(t.vectors, i)
			}
		}
		if len(t.vectors) == t.phrase.content() && topicWords.holds(len(t.vectors)) {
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

const (
	nounTopicChance = 0.4
	neighborTries   = 1000 // topics, of which the nearest is taken
)

// neighborOverlaps are the most by which two topics may overlap.
var neighborOverlaps = []float64{0, 0.5}

// neighbors asks one question of two phrases that are near by chance. Mining meets
// such pairs, whose words WordNet often links, far more often than true paraphrases.
func (g *generator) neighbors(bool) (Pair, bool) {
	frames, topics := verbFrames, g.verbTopics
	if g.chance(nounTopicChance) {
		frames, topics = nounFrames, g.nounTopics
	}

	a, allowed := pick(g, topics), pick(g, neighborOverlaps)
	var nearest draft
	var best float64
	for range neighborTries {
		b := pick(g, topics)
		near := min(g.nearness(a, b), g.nearness(b, a))
		if near > best && overlap(a.phrase, b.phrase) <= allowed {
			nearest, best = b.phrase, near
		}
	}

	set := g.commonFrames(frames)
	return Pair{A: fill(pick(g, set), a.phrase), B: fill(pick(g, set), nearest), Kind: "unrelated: neighbors"}, nearest != nil
}
