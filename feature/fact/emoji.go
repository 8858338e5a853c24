package fact

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The lists were chosen from the Unicode emoji charts.
const (
	gladEmoji = "👍😀😃😄😁😊🙂☺😍🥰😘🤩🥳😎😋😌😇🤗❤♥💕💖💗💙💚💜🧡💛👏🙌👌💯🎉✅✔✓☑🟢📈⬆🔥"
	sadEmoji  = "👎😞😔😟🙁☹😣😖😫😩😢😭😠😡🤬😤😒🙄😕😨😰😱🤢🤮💔💩❌✖✗✘❎🚫⛔🔴📉⬇"
	// gestureEmoji neither praise nor blame, and name nothing.
	gestureEmoji = "🙏😂🤣😅😉🤔👋✨🤷👀😬😐"
	starEmoji    = "⭐★🌟"
	emptyStar    = "☆"
)

var (
	gladFaces = strings.Fields(":-) :) :-D :D =) <3")
	sadFaces  = strings.Fields(":-( :( :'( =( </3")
)

const (
	joiner                      = '\u200d'
	firstSkinTone, lastSkinTone = '\U0001F3FB', '\U0001F3FF'
	firstFlagHalf, lastFlagHalf = '\U0001F1E6', '\U0001F1FF'
	// firstPicture is where the blocks of pictures begin. The symbols before it are signs such as ° and ©.
	firstPicture = '\u2300'
)

func isModifier(c rune) bool {
	return firstSkinTone <= c && c <= lastSkinTone || unicode.Is(unicode.Variation_Selector, c)
}

func isFlagHalf(c rune) bool { return firstFlagHalf <= c && c <= lastFlagHalf }

// emojiLength returns the length of the emoji or face that starts s, or 0.
func emojiLength(s string, spaced bool) int {
	if s[0] < utf8.RuneSelf {
		for _, faces := range [...][]string{gladFaces, sadFaces} {
			for _, face := range faces {
				isOperator := face[0] != ':' && !spaced || face[0] == '<' && byteAt(s, len(face)) != 0
				if s[0] == face[0] && strings.HasPrefix(s, face) && !isAlnum(byteAt(s, len(face))) && !isOperator {
					return len(face)
				}
			}
		}
		return 0
	}

	previous, first := utf8.DecodeRuneInString(s)
	if previous < firstPicture || previous == utf8.RuneError || !unicode.Is(unicode.So, previous) {
		return 0
	}
	for i, c := range s[first:] {
		if !isModifier(c) && c != joiner && (previous != joiner || !unicode.IsSymbol(c)) && (i > 0 || !isFlagHalf(previous) || !isFlagHalf(c)) {
			return first + i
		}
		previous = c
	}
	return len(s)
}

// readEmoji reads a run of one emoji. Only stars are counted: they are a rating.
func (r *reader) readEmoji(i int) int {
	picture := strings.Map(func(c rune) rune {
		if isModifier(c) {
			return -1
		}
		return c
	}, r.at(i).raw)

	end, stars := i, 0
	for ; r.at(end).class == emoji; end++ {
		c, _ := utf8.DecodeRuneInString(r.at(end).raw)
		if strings.ContainsRune(starEmoji, c) {
			stars++
		} else if !strings.ContainsRune(emptyStar, c) {
			break
		}
	}
	if end > i {
		f := r.add(ratings, strconv.Itoa(stars)+" stars", i, end)
		f.number, f.parts[0] = float64(stars), strconv.Itoa(stars)
		return end
	}

	for r.at(end).raw == r.at(i).raw {
		end++
	}
	f := r.add(emojis, picture, i, end)
	f.number = polarity(picture)

	// An emoji in the place of a noun, or by itself, names something. Any other only decorates.
	before, after := r.at(i-1), r.at(end)
	isNoun := before.is(determiner|preposition|auxiliary|cardinal) || before.class == figure || before.hasTag("VB") || before.raw == ":" || before.is(subject) ||
		before.class == letters && after.class == letters && isLower(after.raw[0])
	isMessage := i == 0 && end == len(r.words) && f.number == 0
	if !isNoun && !isMessage || strings.Contains(gestureEmoji, picture) {
		f.traits |= loose
	}
	return end
}

// polarity is 1 for an emoji that approves, -1 for one that disapproves, and otherwise 0.
func polarity(picture string) float64 {
	switch {
	case strings.Contains(gladEmoji, picture), slices.Contains(gladFaces, picture):
		return 1
	case strings.Contains(sadEmoji, picture), slices.Contains(sadFaces, picture):
		return -1
	}
	return 0
}
