// Paraphrase tells whether English texts mean the same, finds paraphrases in a
// collection, and trains and evaluates models.
//
// Usage:
//
//	paraphrase COMMAND [flags] [arguments]
//
// For example:
//
//	paraphrase compare "He bought a car." "He purchased an automobile."
//
// Run "paraphrase help" for the commands, or see docs/commands.md.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
)

const (
	exitBadInput    = 1
	exitBadUsage    = 2
	exitInterrupted = 130 // 128 + SIGINT, as shells report it
)

// A command is one of the program's verbs.
type command struct {
	name, arguments  string
	fewest, most     int // arguments
	summary, details string
	// define declares the flags, and returns the work to do once they are parsed.
	define func(s *session, f *flags) func(args []string) error
}

var commands = []command{
	compareCommand, scoreCommand, evalCommand, trainCommand, calibrateCommand, adaptCommand, pickCommand,
	fragmentsCommand, mineCommand, searchCommand, similarCommand, indexCommand, dedupeCommand,
	annotateCommand, gramCommand,
	fitCommand, predictCommand, inspectCommand, embedCommand,
	diffCommand,
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // A second signal ends the program at once.
	s := newSession(ctx, os.Stdin, os.Stdout, os.Stderr)
	s.setTerminals(isTerminal(os.Stdin), isTerminal(os.Stdout), isTerminal(os.Stderr))
	os.Exit(s.runUntilInterrupted(os.Args[1:]))
}

// run carries out a command line and returns the exit status.
func (s *session) run(args []string) int {
	err := s.dispatch(args)
	s.progress.clear()
	if flushErr := s.out.Flush(); err == nil {
		err = flushErr
	}
	if s.skipped > 0 {
		s.note("skipped %s", count(s.skipped, "bad row"))
	}
	_, badUsage := errors.AsType[usageError](err)
	switch {
	case err == nil:
		return 0
	case s.ctx.Err() != nil:
		s.note("interrupted")
		return exitInterrupted
	case badUsage:
		s.note("%v", err)
		fmt.Fprintf(s.stderr, "Run %q for usage.\n", strings.TrimSpace("paraphrase help "+s.command))
		return exitBadUsage
	}
	s.note("%s", s.describe(err))
	return exitBadInput
}

func (s *session) dispatch(args []string) error {
	if len(args) == 0 {
		printOverview(s.stderr)
		return usageError("no command was given")
	}
	name, args := args[0], args[1:]
	if slices.Contains([]string{"help", "-h", "-help", "--help"}, name) {
		if len(args) == 0 || args[0] == "help" {
			printOverview(s.out)
			return nil
		}
		name, args = args[0], []string{"-h"}
	}
	at := slices.IndexFunc(commands, func(c command) bool { return c.name == name })
	if at < 0 && strings.HasPrefix(name, "-") {
		return usagef("the command must come before flags such as %s", name)
	}
	if at < 0 {
		return usagef("there is no command %.40q", name)
	}
	c, f := commands[at], newFlags(name)
	s.command, s.flags = name, f
	s.commonFlags(f)
	work := c.define(s, f)
	err := f.parse(args)
	if errors.Is(err, flag.ErrHelp) {
		c.printHelp(s.out, f)
		return nil
	}
	if err != nil {
		return flagError(err)
	}
	if err := c.checkArguments(f.Args()); err != nil {
		return err
	}
	return work(f.Args())
}

func (c command) checkArguments(args []string) error {
	if c.fewest <= len(args) && len(args) <= c.most {
		return nil
	}

	advice := ""
	if len(args) > c.most {
		at := slices.IndexFunc(args, func(arg string) bool { return looksLikeFlag(arg) && !strings.Contains(arg, " ") })
		if at >= 0 {
			advice = fmt.Sprintf("; there is no flag %.40s", args[at])
		} else if c.most > 1 {
			advice = "; put quotes around each text"
		}
	}
	return usagef("%s takes %s, but was given %s%s", c.name, c.arguments, count(len(args), "argument"), advice)
}

func printOverview(w io.Writer) {
	fmt.Fprint(w, "Paraphrase tells whether English texts mean the same.\n\nUsage: paraphrase COMMAND [flags] [arguments]\n\n")
	for _, c := range commands {
		fmt.Fprintf(w, "  %-10s %s\n", c.name, c.summary)
	}
	fmt.Fprint(w, `
Try:  paraphrase compare -explain "He bought a car." "He purchased an automobile."

A file named "-", or none, is standard input.
Run "paraphrase help COMMAND" for a command's flags.
`)
}

func (c command) printHelp(w io.Writer, f *flags) {
	fmt.Fprintf(w, "Usage: paraphrase %s [flags] %s\n\n%s\n", c.name, c.arguments, strings.TrimSpace(c.details))
	f.print(w)
}
