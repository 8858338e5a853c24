package pretrained

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/paraphrase/paraphrase/pretrained/hub"
	"github.com/paraphrase/paraphrase/text/transformer"
)

// The hub's names of the models that this package is built on. Each stands for one
// revision, whose files are checked against their hashes. Both are under the Apache 2.0 licence.
const (
	// MiniLM is a sentence encoder of 91 MB, for English.
	MiniLM = "sentence-transformers/all-MiniLM-L6-v2"
	// DeBERTaNLI is an entailment model of 283 MB, for English. Its labels are
	// contradiction, entailment and neutral.
	DeBERTaNLI = "cross-encoder/nli-deberta-v3-xsmall"
)

var pinned = map[string]hub.Model{
	MiniLM: {Name: MiniLM, Revision: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41", Files: []hub.File{
		{Path: "config.json", SHA256: "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41"},
		{Path: "modules.json", SHA256: "84e40c8e006c9b1d6c122e02cba9b02458120b5fb0c87b746c41e0207cf642cf"},
		{Path: "sentence_bert_config.json", SHA256: "fc1993fde0a95c24ec6c022539d41cf6e2f7c9721e5415d6fb6897472a9cd4b7"},
		{Path: "1_Pooling/config.json", SHA256: "4be450dde3b0273bb9787637cfbd28fe04a7ba6ab9d36ac48e92b11e350ffc23"},
		{Path: "tokenizer.json", SHA256: "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037"},
		{Path: "model.safetensors", SHA256: "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db"},
	}},
	DeBERTaNLI: {Name: DeBERTaNLI, Revision: "a150876415327c80daeff35ca6f68f5ed8cf5c24", Files: []hub.File{
		{Path: "config.json", SHA256: "8d9f07bf7ba54a6fc3b1962483056f94c39dcf188db4cf61843e1c88f94b2342"},
		{Path: "tokenizer.json", SHA256: "5124ef2ead1a10a717703bc436de7f353da76d6340e4587719b42b1693707964"},
		{Path: "model.safetensors", SHA256: "4e4fc4977f8d29d2a164255c8f69b9d6c158deeb309bb5e70445b94666ccd9e9"},
	}},
}

// OpenSettings say how to get a model and how to run it. The zero value is the default of both.
type OpenSettings struct {
	// Hub says where the model is fetched from and kept. Its Progress reports a download.
	Hub hub.Settings
	// Model says how it is run.
	Model transformer.Settings
}

// OpenEncoder opens a sentence encoder, such as [MiniLM]. The source is a folder if
// one has that path. Otherwise it is a name on the hub, which may end in "@" and a
// revision; the model is then downloaded, unless it is in the cache, and the source
// is its name in its identity.
//
// The E5 models were trained with a prefix that their files do not mention. If the
// name or the folder is that of one, the default prefix is "query: ", as their authors
// advise for comparing texts.
func OpenEncoder(ctx context.Context, source string, s OpenSettings) (*transformer.Encoder, error) {
	dir, err := locate(ctx, source, &s)
	if err != nil {
		return nil, err
	}
	s.Model.Prefix = cmp.Or(s.Model.Prefix, knownPrefix(s.Model.Name, dir))
	return transformer.LoadEncoder(dir, s.Model)
}

// OpenClassifier opens a classifier of pairs, such as [DeBERTaNLI]. The source is as
// for [OpenEncoder].
func OpenClassifier(ctx context.Context, source string, s OpenSettings) (*transformer.Classifier, error) {
	dir, err := locate(ctx, source, &s)
	if err != nil {
		return nil, err
	}
	return transformer.LoadClassifier(dir, s.Model)
}

// locate returns the source's folder. For a name on the hub, it also names the model in s.
func locate(ctx context.Context, source string, s *OpenSettings) (string, error) {
	info, err := os.Stat(source)
	if err == nil && info.IsDir() {
		return source, ctx.Err()
	}
	name, revision, _ := strings.Cut(source, "@")
	if err == nil || !hub.IsName(name) {
		return "", fmt.Errorf("pretrained: %q is neither a model's folder nor a name on the hub, such as %s", source, MiniLM)
	}

	dir, err := hub.Fetch(ctx, hubModel(name, revision), s.Hub)
	switch {
	case errors.Is(err, hub.ErrUnreachable):
		return "", fmt.Errorf("%w; to work without the hub, copy the model's files from https://huggingface.co/%s to a folder, and give its path in place of the name", err, name)
	case errors.Is(err, hub.ErrNotFound):
		return "", fmt.Errorf("%w; nor is there a folder of that name", err)
	}
	s.Model.Name = cmp.Or(s.Model.Name, source)
	return dir, err
}

// hubModel lists the files that package transformer reads, with their hashes if they are known.
func hubModel(name, revision string) hub.Model {
	if m, ok := pinned[name]; ok && (revision == "" || revision == m.Revision) {
		return m
	}

	m := hub.Model{Name: name, Revision: revision}
	required, optional := transformer.Files()
	for _, path := range required {
		m.Files = append(m.Files, hub.File{Path: path})
	}
	for _, path := range optional {
		m.Files = append(m.Files, hub.File{Path: path, Optional: true})
	}
	return m
}

// e5 matches the end of an E5 model's name, of a folder named after it, or of its folder in the cache.
var e5 = regexp.MustCompile(`(^|/|--)(multilingual-)?e5-(small|base|large)(-v2|-unsupervised)?(/snapshots/\w+)?$`)

// knownPrefix returns the prefix that a model wants, by its name or its folder.
func knownPrefix(name, dir string) string {
	absolute, err := filepath.Abs(dir)
	if e5.MatchString(name) || err == nil && e5.MatchString(filepath.ToSlash(absolute)) {
		return "query: "
	}
	return ""
}
