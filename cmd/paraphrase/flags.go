package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
)

// flags is a flag set whose values are checked as they are parsed, and whose
// help is in sections.
type flags struct {
	*flag.FlagSet
	placed map[string]string // the section of each flag that is not the command's own
}

const (
	ownSection   = "Flags"
	modelSection = "Model"
	inputSection = "Input (found from the content unless given)"
	limitSection = "Limits"
)

func newFlags(command string) *flags {
	f := &flags{flag.NewFlagSet(command, flag.ContinueOnError), map[string]string{}}
	f.SetOutput(io.Discard)
	return f
}

// parse is Parse, but also takes flags among and after the arguments, up to "--". There,
// a word that starts with a hyphen and names no flag is an argument, as a text may be.
func (f *flags) parse(words []string) error {
	var options, arguments []string
	for len(words) > 0 {
		word, taken := words[0], 1
		name, _, hasValue := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(word, "-"), "-"), "=")
		known := f.Lookup(name)
		switch {
		case word == "--" && (len(arguments) == 0 || len(words) > 1):
			arguments, taken = append(arguments, words[1:]...), len(words)
		case !looksLikeFlag(word), len(arguments) > 0 && known == nil && name != "h" && name != "help":
			arguments = append(arguments, word)
		default:
			if known != nil && !hasValue && !isSwitch(known) {
				taken = min(2, len(words))
			}
			options = append(options, words[:taken]...)
		}
		words = words[taken:]
	}

	if err := f.Parse(options); err != nil {
		return err
	}
	return f.Parse(append([]string{"--"}, arguments...))
}

func looksLikeFlag(word string) bool { return len(word) > 1 && word[0] == '-' }

// isSwitch reports whether a flag needs no value.
func isSwitch(each *flag.Flag) bool {
	value, ok := each.Value.(interface{ IsBoolFlag() bool })
	return ok && value.IsBoolFlag()
}

// place lists flags in a section other than the command's own.
func (f *flags) place(section string, names ...string) {
	for _, name := range names {
		f.placed[name] = section
	}
}

func (f *flags) isSet(name string) (set bool) {
	f.Visit(func(each *flag.Flag) { set = set || each.Name == name })
	return set
}

func (f *flags) print(w io.Writer) {
	const indent, width = 24, 80
	for _, section := range []string{ownSection, modelSection, inputSection, limitSection} {
		heading := "\n" + section + ":\n"
		f.VisitAll(func(each *flag.Flag) {
			if cmp.Or(f.placed[each.Name], ownSection) != section {
				return
			}
			value, usage := flag.UnquoteUsage(each)
			if each.DefValue != "" && each.DefValue != "false" {
				usage += " (default " + each.DefValue + ")"
			}
			line := fmt.Sprintf("  %-*s", indent-3, "-"+each.Name+" "+value)
			fmt.Fprint(w, heading)
			for word := range strings.FieldsSeq(usage) {
				if len(line)+len(word) >= width {
					fmt.Fprintln(w, line)
					line = strings.Repeat(" ", indent-1)
				}
				line += " " + word
			}
			fmt.Fprintln(w, line)
			heading = ""
		})
	}
}

// checked declares a flag that set parses, and parses its default if it has one.
func (f *flags) checked(name, initial, usage string, set func(string) error) {
	f.Func(name, usage, set)
	f.Lookup(name).DefValue = initial
	if initial != "" {
		if err := set(initial); err != nil {
			panic(fmt.Sprintf("the default of -%s: %v", name, err))
		}
	}
}

func (f *flags) integer(p *int, name, initial string, least int, usage string) {
	f.checked(name, initial, usage, func(value string) (err error) {
		if *p, err = strconv.Atoi(value); err != nil || *p < least {
			return fmt.Errorf("want a whole number, %d or more", least)
		}
		return nil
	})
}

// A bounds is the numbers that a flag accepts.
type bounds struct {
	low, high float64
	words     string
}

var (
	anyNumber    = bounds{-math.MaxFloat64, math.MaxFloat64, "a number"}
	aboveZero    = bounds{math.SmallestNonzeroFloat64, math.MaxFloat64, "a number above 0"}
	zeroToOne    = bounds{0, 1, "a number from 0 to 1"}
	aboveZeroTo1 = bounds{math.SmallestNonzeroFloat64, 1, "a number above 0 and at most 1"}
)

func (b bounds) parse(value string) (float64, error) {
	x, err := strconv.ParseFloat(value, 64)
	if err != nil || !(b.low <= x && x <= b.high) {
		return 0, errors.New("want " + b.words)
	}
	return x, nil
}

func (f *flags) number(p *float64, name, initial string, b bounds, usage string) {
	f.checked(name, initial, usage, func(value string) (err error) {
		*p, err = b.parse(value)
		return err
	})
}

// optionalNumber leaves *p nil unless the flag is given.
func (f *flags) optionalNumber(p **float64, name string, b bounds, usage string) {
	f.Func(name, usage, func(value string) error {
		x, err := b.parse(value)
		*p = &x
		return err
	})
}

// size declares a number of bytes, such as 4096, 512M or 2GiB.
func (f *flags) size(p *int, name, initial, usage string) {
	f.checked(name, initial, usage, func(value string) error {
		digits, shift := strings.TrimSuffix(strings.TrimSuffix(strings.ToUpper(value), "B"), "I"), 0
		if at := strings.IndexAny(digits, "KMG"); at >= 0 && at == len(digits)-1 {
			digits, shift = digits[:at], 10*(1+strings.IndexByte("KMG", digits[at]))
		}
		n, err := strconv.Atoi(digits)
		if err != nil || n < 1 || n > math.MaxInt>>shift {
			return errors.New("want a size such as 4096, 512M or 2G")
		}
		*p = n << shift
		return nil
	})
}

func (f *flags) list(p *[]string, name, usage string) {
	f.Func(name, usage, func(value string) error {
		for item := range strings.SplitSeq(value, ",") {
			if item = strings.TrimSpace(item); item == "" {
				return errors.New("want names with commas between them")
			}
			*p = append(*p, item)
		}
		return nil
	})
}

// choice declares a flag that takes one of the given names.
func (f *flags) choice(p *string, name, initial string, choices []string, usage string) {
	words := strings.Join(choices[:len(choices)-1], ", ") + " or " + choices[len(choices)-1]
	f.checked(name, initial, usage+": "+words, func(value string) error {
		if *p = strings.ToLower(value); !slices.Contains(choices, *p) {
			return errors.New("want " + words)
		}
		return nil
	})
}
