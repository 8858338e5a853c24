package main

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"io"
	"math"
	"strconv"

	"github.com/paraphrase/paraphrase/corpus"
	"github.com/paraphrase/paraphrase/pretrained"
	"github.com/paraphrase/paraphrase/text"
	"github.com/paraphrase/paraphrase/text/transformer"
)

var embedCommand = command{
	name: "embed", arguments: "[TEXTS]", most: 1,
	summary: "give a sentence encoder's vector for each line of a file",
	details: `
Embed prints each line's number and its vector, with tabs between the values.
It answers each line of a pipe as it comes. With -format npy it writes a NumPy
array of float32, a row for each text. The encoder is downloaded on first use.

  echo "The dog barked." | paraphrase embed -json
  paraphrase embed -format npy -o vectors.npy -column title tickets.csv`,
	define: func(s *session, f *flags) func([]string) error {
		var o embedOptions
		f.choice(&o.format, "format", "text", []string{"text", "npy"}, "the `NAME` of the format")
		f.StringVar(&o.output, "o", "", "write the vectors to `FILE`, not to standard output")
		s.jsonFlag(f)
		s.idFlag(f)
		encoderFlag(f, &o.encoder, pretrained.MiniLM)
		f.StringVar(&o.model.Prefix, "prefix", "", "put `TEXT` before each text (default the encoder's own, if any)")
		f.BoolVar(&o.model.Float32, "float32", false, "do not quantise the encoder; slower, and nearer to PyTorch")
		f.place(modelSection, "prefix", "float32")
		s.listFlags(f)
		return func(args []string) error { return s.embed(fileArgument(args), o) }
	},
}

type embedOptions struct {
	format, output, encoder string
	model                   transformer.Settings
}

type embedJSON struct {
	Line int     `json:"line"`
	ID   *string `json:"id,omitempty"`
	// Windows is given for a text that is longer than the encoder takes at once.
	Windows int       `json:"windows,omitempty"`
	Vector  []float32 `json:"vector"`
}

func (s *session) embed(file string, o embedOptions) error {
	if o.output == "-" {
		o.output = ""
	}
	if err := s.checkEmbedFlags(file, o); err != nil {
		return err
	}
	in, err := s.open(file)
	if err != nil {
		return err
	}
	defer in.Close()
	o.model.OmitPieces = true
	encoder, err := s.openEncoder(o.encoder, o.model)
	if err != nil {
		return err
	}
	defer encoder.Close()

	job := &embedding{in: in, encoder: encoder, isBinary: o.format == "npy"}
	if o.output == "" {
		return job.run()
	}
	return s.writeFile(o.output, func(w io.Writer) error {
		out, terminal := s.out, s.terminal
		defer func() { s.out, s.terminal = out, terminal }()
		s.out, s.terminal = bufio.NewWriter(w), false
		return cmp.Or(job.run(), s.out.Flush())
	})
}

func (s *session) checkEmbedFlags(file string, o embedOptions) error {
	switch {
	case o.format == "npy" && (s.json || s.idColumn != ""):
		return usageError("-format npy has only the vectors, so it cannot go with -json or -id")
	case o.format == "npy" && o.output == "" && s.terminal:
		return usageError("-format npy is binary; give -o FILE, or redirect the output")
	}
	return s.checkOutput("-o", o.output, file)
}

const embedBatchTexts = 512

// An embedding is one run of the command.
type embedding struct {
	in       *input
	encoder  *transformer.Encoder
	isBinary bool

	// done counts the texts written, and long those of them that needed windows. The
	// total is 0 unless it is known.
	done, long, total int
}

func (e *embedding) run() error {
	e.in.live = !e.isBinary
	rows := e.in.texts()
	if e.isBinary {
		// The header holds the number of rows.
		texts, err := collect(rows)
		if err != nil {
			return err
		}
		if texts[len(texts)-1].Line != len(texts) {
			e.in.note("%s: the array has a row for each of the %s, and not for each line", e.in.name, count(len(texts), "text"))
		}
		rows, e.total = replay(texts), len(texts)
		if err := e.in.write(npyHeader("<f4", len(texts), e.encoder.Dimensions())); err != nil {
			return err
		}
	}

	if err := inBatches(e.in.session, rows, embedBatchTexts, textSize, e.encode); err != nil {
		return err
	}
	if e.long > 0 && !e.in.json {
		e.in.note("%s did not fit the encoder at once, and had the mean taken over several windows", count(e.long, "text"))
	}
	return nil
}

// encode encodes and writes a batch.
func (e *embedding) encode(batch []textRow) error {
	texts := make([]string, len(batch))
	for i, r := range batch {
		texts[i] = r.record.Text
	}
	encodings, err := e.encoder.Process(e.in.ctx, texts)
	if err != nil {
		return err
	}

	for i, encoding := range encodings {
		if err := e.write(batch[i].record, encoding); err != nil {
			return err
		}
	}
	if e.total > 0 {
		e.in.progress.update("embedding", e.done, e.total)
	} else {
		e.in.advance("embedding")
	}
	return nil
}

func (e *embedding) write(t corpus.Text, encoding text.Encoding) error {
	e.done++
	record := embedJSON{Line: t.Line, ID: id(t.Extra), Vector: encoding.Vector}
	if encoding.Windows > 1 {
		e.long++
		record.Windows = encoding.Windows
	}

	var out []byte
	switch {
	case e.in.json:
		return writeJSON(e.in.session, record)
	case e.isBinary:
		for _, value := range encoding.Vector {
			out = binary.LittleEndian.AppendUint32(out, math.Float32bits(value))
		}
	default:
		for _, field := range place(t.Line, t.Extra) {
			out = append(append(out, cell(field)...), '\t')
		}
		for _, value := range encoding.Vector {
			out = append(strconv.AppendFloat(out, float64(value), 'g', -1, 32), '\t')
		}
		out[len(out)-1] = '\n'
	}
	return e.in.write(out)
}
