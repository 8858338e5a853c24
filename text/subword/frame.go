package subword

import (
	"encoding/json"
	"errors"
	"fmt"
)

// In a frame, a Position whose Text is not Marker stands for all that text's pieces.

func bareFrames() [2][]Position {
	return [2][]Position{{{}}, {{}, {Type: 1, Text: 1}}}
}

func bertFrames(start, separator int) [2][]Position {
	pair := []Position{
		{ID: start, Text: Marker}, {}, {ID: separator, Text: Marker},
		{Type: 1, Text: 1}, {ID: separator, Type: 1, Text: Marker},
	}
	return [2][]Position{pair[:3], pair}
}

func robertaFrames(start, separator int) [2][]Position {
	end := Position{ID: separator, Text: Marker}
	pair := []Position{{ID: start, Text: Marker}, {}, end, end, {Text: 1}, end}
	return [2][]Position{pair[:3], pair}
}

// maxFrame is the most markers and texts in a frame. RoBERTa's pair has six.
const maxFrame = 64

// A processorSpec is the file's post_processor.
type processorSpec struct {
	Type string
	// Cls and Sep are each a spelling and a number.
	Cls, Sep      [2]json.RawMessage
	Single, Pair  []templateItem
	SpecialTokens map[string]struct{ IDs []int } `json:"special_tokens"`
}

type templateItem struct {
	SpecialToken, Sequence *struct {
		ID     string
		TypeID int `json:"type_id"`
	}
}

// frames returns the layouts of one text and of two, for a vocabulary of so many pieces.
func (s *processorSpec) frames(pieces int) (frames [2][]Position, err error) {
	if s == nil {
		return bareFrames(), nil
	}
	switch s.Type {
	case "BertProcessing":
		frames, err = s.standardFrames(bertFrames)
	case "RobertaProcessing":
		frames, err = s.standardFrames(robertaFrames)
	case "TemplateProcessing":
		frames[0], err = s.expand(s.Single)
		if err == nil {
			frames[1], err = s.expand(s.Pair)
		}
	default:
		err = fmt.Errorf("the post_processor %q is %w", s.Type, ErrUnsupported)
	}
	if err != nil {
		return frames, err
	}
	return frames, errors.Join(checkFrame(frames[0], 1, pieces), checkFrame(frames[1], 2, pieces))
}

func (s *processorSpec) standardFrames(layout func(start, separator int) [2][]Position) ([2][]Position, error) {
	var start, separator int
	if json.Unmarshal(s.Cls[1], &start) != nil || json.Unmarshal(s.Sep[1], &separator) != nil {
		return [2][]Position{}, errors.New("the post_processor lacks the number of cls or sep")
	}
	return layout(start, separator), nil
}

func (s *processorSpec) expand(template []templateItem) ([]Position, error) {
	var frame []Position
	for _, item := range template {
		switch {
		case item.SpecialToken != nil:
			marker, ok := s.SpecialTokens[item.SpecialToken.ID]
			if !ok {
				return nil, fmt.Errorf("the post_processor does not define its marker %q", item.SpecialToken.ID)
			}
			for _, id := range marker.IDs {
				frame = append(frame, Position{ID: id, Type: item.SpecialToken.TypeID, Text: Marker})
			}
		case item.Sequence != nil && (item.Sequence.ID == "A" || item.Sequence.ID == "B"):
			frame = append(frame, Position{Type: item.Sequence.TypeID, Text: int(item.Sequence.ID[0] - 'A')})
		default:
			return nil, errors.New("the post_processor has an item that is neither a marker nor a text")
		}
		if len(frame) > maxFrame {
			return nil, fmt.Errorf("the post_processor has more than %d items", maxFrame)
		}
	}
	return frame, nil
}

// checkFrame checks that a frame has each of its texts once, and only known markers.
func checkFrame(frame []Position, texts, pieces int) error {
	var uses [2]int
	for _, slot := range frame {
		if slot.ID < 0 || slot.ID >= pieces || slot.Type < 0 {
			return fmt.Errorf("the post_processor has a marker %d of type %d, and there are %d pieces", slot.ID, slot.Type, pieces)
		}
		if slot.Text != Marker {
			uses[slot.Text]++
		}
	}
	if uses != [2]int{1, texts - 1} {
		return fmt.Errorf("the post_processor's template for %d texts does not have each once", texts)
	}
	return nil
}
