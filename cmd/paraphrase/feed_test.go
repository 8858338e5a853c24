package main

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// A turn is what is sent to a co-process, how many lines answer it, and the start of the last.
type turn struct {
	send    string
	answers int
	last    string
}

// converse runs a command as a co-process, and returns its notes. It would hang if an answer
// waited for more input.
func converse(t *testing.T, args []string, turns ...turn) string {
	t.Helper()
	stdin, questions := io.Pipe()
	answers, stdout := io.Pipe()
	var stderr strings.Builder
	status := make(chan int, 1)
	go func() {
		defer stdout.Close()
		defer stdin.Close()
		status <- newSession(t.Context(), stdin, stdout, &stderr).run(args)
	}()

	lines := bufio.NewScanner(answers)
	for _, turn := range turns {
		fmt.Fprint(questions, turn.send)
		for range turn.answers {
			lines.Scan()
		}
		if !strings.HasPrefix(lines.Text(), turn.last) {
			t.Errorf("after %.20q: got %.60q, want %q", turn.send, lines.Text(), turn.last)
		}
	}
	questions.Close()
	if lines.Scan() || <-status != 0 {
		t.Errorf("at the end: got %.60s and %s", lines.Text(), &stderr)
	}
	return stderr.String()
}

func TestScoreAnswersEachLineOfAPipe(t *testing.T) {
	for _, turns := range [][]turn{
		{{"It rains.\tIt rains.\n", 1, "1\tyes"}, {"\nIt rains.\tWho is she?\r\n", 1, "3\tno"}},
		{{"sentence1,sentence2\nGo.,Go.\n", 1, "2\tyes"}, {"\"Go\non.\",Who is she?\n", 1, "3\tno"}},
		{{`{"text1":"Go.","text2":"Go."}` + "\n", 1, "1\tyes"}, {`{"text2":"Go.","text1":"Who is she?"}` + "\n", 1, "2\tno"}},
		{{`["Go.","Go."]` + "\n", 1, "1\tyes"}, {`["Go.","Who is she?"]` + "\n", 1, "2\tno"}},
	} {
		converse(t, []string{"score"}, turns...)
	}
}

func TestQueriesOfAPipeAreAnsweredAsTheyCome(t *testing.T) {
	for _, command := range []string{"search", "similar"} {
		converse(t, []string{command, "-k", "2", "-column", "text", "-queries", "-", faqFile},
			turn{"[bug] I want my money back.\n", 2, "1\t"}, turn{"Where is my parcel?\nA refund, please\n", 4, "3\t"})
	}
}

func TestEmbedAnswersEachLineOfAPipe(t *testing.T) {
	dir, vector := tinyEncoder(t)
	answer := func(line int, text string) string { return fmt.Sprint(line, "\t", vector(text)[0], "\t") }
	args := []string{"embed", "-encoder", dir, "-skip-bad"}

	converse(t, args, turn{"the cat\n", 1, answer(1, "the cat")}, turn{"\ntext\n", 1, answer(3, "text")},
		turn{strings.Repeat("c\n", 1100), 1100, answer(1103, "c")}, turn{"a, b\r\n", 1, answer(1104, "a, b")})
	notes := converse(t, args, turn{"id,text\n1,a\n", 1, answer(2, "a")}, turn{"2,\"b\nc\"\n", 1, answer(3, "b\nc")}, turn{"3,\n4,d\n", 1, answer(6, "d")})
	if strings.Count(notes, "first row") != 1 || strings.Count(notes, "line 5") != 1 {
		t.Errorf("the notes are %s", notes)
	}
}

// A slowPipe gives a line at a time, each after a long pause.
type slowPipe struct{ rest string }

func (p *slowPipe) Read(dst []byte) (int, error) {
	if p.rest == "" {
		return 0, io.EOF
	}
	time.Sleep(time.Minute)
	n := copy(dst, p.rest[:1+strings.IndexByte(p.rest, '\n')])
	p.rest = p.rest[n:]
	return n, nil
}

func TestPausesDoNotChangeHowAFileIsRead(t *testing.T) {
	queries := []string{"similar", "-queries", "-", faqFile}
	for file, args := range map[string][]string{
		pairHeader + toyRows:                                       {"score"},
		"id,sentence1,sentence2\n1,\"Go\non.\",Go on.\n":           {"score"},
		"[\n{\"text1\": \"Go.\",\n\"text2\": \"Go on.\"}\n]\n":     {"score"},
		"text\n\"Refund, please\"\n\"Where\nis it?\"\n":            queries,
		"{\n\"text\": \"Refund\"\n}\n{\n\"text\": \"Parcel\"\n}\n": queries,
	} {
		want := succeed(t, file, args...)
		synctest.Test(t, func(t *testing.T) {
			if o := execute(t, "", args, func(s *session) { s.stdin = &slowPipe{file} }); o.stdout != want {
				t.Errorf("%.40q: got %+v, want %q", file, o, want)
			}
		})
	}
}
