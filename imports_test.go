package paraphrase_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/paraphrase/paraphrase"

// layers lists the public packages. Each may import only those before it.
var layers = []string{
	"sparse", "learn", "learn/learntest", "learn/boost", "text", "text/plain", "text/subword", "text/static", "text/static/embedded", "text/chunk", "text/wordvec", "text/wordvec/embedded", "text/english", "text/transformer", "text/transformer/transformertest", "tree", "corpus",
	"kernel", "kernel/kerneltest", "svm", "treesvm", "stack", "factorize", "tfkld", "atf", "feature/fact", "feature", "part", ".", "pretrained/hub", "pretrained",
}

// A listed package is what the go command says of it. The module's own packages are
// named by their folder.
type listed struct {
	imports, dependencies []string
	embeds, usesCgo       bool
}

func listPackages(t *testing.T) map[string]listed {
	t.Helper()
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip("needs the go command")
	}
	const format = `{{if not .Standard}}{{.ImportPath}}|{{join .Imports " "}}|{{join .Deps " "}}|{{join .EmbedFiles " "}}|{{join .CgoFiles " "}}{{end}}`
	out := string(must(exec.CommandContext(t.Context(), "go", "list", "-deps", "-f", format, "./...").Output())(t))
	packages := map[string]listed{}
	for line := range strings.Lines(strings.NewReplacer(module+"/", "", module, ".").Replace(out)) {
		if f := strings.Split(strings.TrimSpace(line), "|"); len(f) == 5 {
			packages[f[0]] = listed{strings.Fields(f[1]), strings.Fields(f[2]), f[3] != "", f[4] != ""}
		}
	}
	return packages
}

func TestImportGraph(t *testing.T) {
	packages := listPackages(t)
	mayEmbed := []string{"text/static/embedded", "text/wordvec/embedded", "text/english", "feature", "part", ".", "pretrained"}
	for rank, name := range layers {
		p, ok := packages[name]
		if !ok {
			t.Errorf("there is no package %s", name)
		}
		for _, dependency := range append(p.dependencies, name) {
			switch d := packages[dependency]; {
			case slices.Index(layers, dependency) > rank:
				t.Errorf("%s depends on %s, which comes after it", name, dependency)
			case d.embeds && !slices.Contains(mayEmbed, name):
				t.Errorf("%s links the data embedded in %s", name, dependency)
			case d.usesCgo, strings.Contains(dependency, "gonum.org/v1/plot"), strings.Contains(dependency, "progressbar"):
				t.Errorf("%s depends on %s", name, dependency)
			}
		}
	}
	// A program links the network and the transformer only if it asks for them.
	for heavy, users := range map[string][]string{"net/http": {"pretrained/hub", "pretrained"}, "text/transformer": {"pretrained"}} {
		for _, name := range layers {
			if slices.Contains(packages[name].dependencies, heavy) != slices.Contains(users, name) {
				t.Errorf("only %v should depend on %s; see %s", users, heavy, name)
			}
		}
	}
	for name, p := range packages {
		isProgram := strings.HasPrefix(name, "cmd/") || strings.HasPrefix(name, "examples/")
		for _, imported := range p.imports {
			// Replacing a file safely is plumbing, not a use of the library.
			if _, ours := packages[imported]; isProgram && ours && strings.HasPrefix(imported, "internal/") && imported != "internal/atomicfile" {
				t.Errorf("%s imports %s, and should need only the public API", name, imported)
			}
		}
	}
}
