package model

// An Action is a transition of the arc-hybrid system (Kuhlmann, Gómez-Rodríguez
// and Satta, 2011), which builds a projective tree of n words in 2n actions.
type Action int

// The actions.
const (
	Shift   Action = iota // move the next word to the stack
	Left                  // pop a word and attach it to the next word
	Right                 // pop a word and attach it to the word beneath
	Actions               // their number
)

// Sizes of what the parser sees and says.
const (
	Slots        = 4  // words in view: the next, and the top three of the stack
	MaxRelations = 48 // relation 0 is the root's
	MaxTags      = 64
	StateRows    = Slots + 7*MaxRelations + 2*distances

	distances = 12
)

// A State is a parse in progress. The root comes after the last word.
type State struct {
	Stack []int
	Next  int
	Words []Attachment
}

// An Attachment is a word's place in the tree so far.
type Attachment struct {
	Head     int // an index; the number of words for the root
	Relation uint8
	// Relations of the outermost children, or 0.
	left, secondLeft, right uint8
}

// Reset starts a parse of n words.
func (s *State) Reset(n int) {
	s.Stack, s.Next = s.Stack[:0], 0
	s.Words = append(s.Words[:0], make([]Attachment, n+1)...)
}

// Root returns the index that stands for the root.
func (s *State) Root() int { return len(s.Words) - 1 }

// Done reports whether the tree is complete.
func (s *State) Done() bool { return s.Next == s.Root() && len(s.Stack) == 0 }

// Allows reports whether an action can lead to a tree with a single root.
func (s *State) Allows(a Action) bool {
	switch a {
	case Shift:
		return s.Next < s.Root()
	case Left:
		return len(s.Stack) == 1 || len(s.Stack) > 1 && s.Next < s.Root()
	}
	return len(s.Stack) > 1
}

// Best returns the allowed action with the highest score.
func (s *State) Best(scores []float32) Action {
	best := Actions
	for a := range Actions {
		if s.Allows(a) && (best == Actions || scores[a] > scores[best]) {
			best = a
		}
	}
	return best
}

// Apply takes an allowed action. Shift, and the arc from the root, ignore the relation.
func (s *State) Apply(a Action, relation uint8) {
	if a == Shift {
		s.Stack = append(s.Stack, s.Next)
		s.Next++
		return
	}
	child := &s.Words[s.top(0)]
	s.Stack = s.Stack[:len(s.Stack)-1]
	if a == Right {
		child.Head, child.Relation = s.top(0), relation
		s.Words[child.Head].right = relation
		return
	}
	if s.Next == s.Root() {
		relation = 0
	}
	child.Head, child.Relation = s.Next, relation
	head := &s.Words[s.Next]
	head.left, head.secondLeft = relation, head.left
}

// top returns the word at a depth in the stack, or the root if there is none.
func (s *State) top(depth int) int {
	if depth >= len(s.Stack) {
		return s.Root()
	}
	return s.Stack[len(s.Stack)-1-depth]
}

// Features returns the word in each slot, and rows of a table of StateRows that
// describe those words' children and distances. An empty slot holds Root, and
// the table's row with the slot's number stands in for its word.
func (s *State) Features() (words [Slots]int, rows [9]int) {
	words = [...]int{s.Next, s.top(0), s.top(1), s.top(2)}
	next, top, second := &s.Words[words[0]], &s.Words[words[1]], &s.Words[words[2]]
	for i, relation := range [...]uint8{next.left, next.secondLeft, top.left, top.secondLeft, top.right, second.left, second.right} {
		rows[i] = Slots + i*MaxRelations + int(relation)
	}
	rows[7] = StateRows - 2*distances + distance(words[0]-words[1])
	rows[8] = StateRows - distances + distance(words[1]-words[2])
	return words, rows
}

func distance(d int) int {
	if d <= 6 {
		return max(d, 0)
	}
	return min(6+(d-3)/4, distances-1)
}
