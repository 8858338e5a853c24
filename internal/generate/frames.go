package generate

import (
	"slices"
	"strings"
)

// frameSets make questions and requests from a phrase, which takes the place of "_". The
// frames of one set ask the same, and those of two sets do not. The first set is the one
// that people ask most. They were written for this package.
type frameSets [][]string

// commonFrames returns the first set half the time, and otherwise any.
func (g *generator) commonFrames(frames frameSets) []string {
	return frames[g.IntN(len(frames))*g.IntN(2)]
}

// fill renders a frame, whose last byte is its stop, with a phrase in its slot.
func fill(frame string, phrase draft) string {
	body, stop := frame[:len(frame)-1], frame[len(frame)-1:]
	before, after, _ := strings.Cut(body, "_")
	return slices.Concat(words(before), phrase, words(after)).render(stop)
}

// verbFrames take a verb phrase.
var verbFrames = frameSets{
	{
		"how do I _ ?", "how can I _ ?", "how to _ ?", "how should I _ ?", "what is the best way to _ ?",
		"how do you _ ?", "how can one _ ?", "what should I do to _ ?", "what are the steps to _ ?",
		"is there a way to _ ?", "what are some ways to _ ?", "can you tell me how to _ ?", "how would I _ ?",
	},
	{
		"where can I _ ?", "where do I _ ?", "where should I _ ?", "what is the best place to _ ?",
		"where do I go to _ ?",
	},
	{"when can I _ ?", "when should I _ ?", "what time can I _ ?", "when do I _ ?", "what is the best time to _ ?"},
	{
		"why should I _ ?", "why do I need to _ ?", "why do I have to _ ?", "what is the reason to _ ?",
		"why must I _ ?",
	},
	{
		"can I _ ?", "is it possible to _ ?", "am I able to _ ?", "may I _ ?", "am I allowed to _ ?",
		"is it okay to _ ?", "could I _ ?",
	},
	{"should I _ ?", "is it a good idea to _ ?", "is it wise to _ ?", "ought I to _ ?"},
	{
		"how much does it cost to _ ?", "what does it cost to _ ?", "what is the cost to _ ?",
		"how expensive is it to _ ?",
	},
	{
		"how long does it take to _ ?", "how much time does it take to _ ?", "how long will it take to _ ?",
		"how much time is needed to _ ?",
	},
	{"who can _ ?", "who is able to _ ?"},
	{
		"please _ .", "could you _ ?", "can you _ ?", "would you _ ?", "could you please _ ?", "_ please .",
		"kindly _ .", "_ .", "I would like you to _ .", "I need you to _ .",
	},
	{"do not _ .", "please don't _ .", "you must not _ .", "never _ ."},
	{"I want to _ .", "I would like to _ .", "I'd like to _ .", "I wish to _ .", "I need to _ ."},
	{"I can't _ .", "I am unable to _ .", "I cannot _ .", "I'm not able to _ .", "it won't let me _ ."},
	{"you must _ .", "you have to _ .", "you need to _ .", "you are required to _ .", "it is necessary to _ ."},
}

// nounFrames take a noun phrase.
var nounFrames = frameSets{
	{
		"what is _ ?", "what's _ ?", "what exactly is _ ?", "can you explain _ ?", "what does _ mean ?",
		"what is meant by _ ?", "what is the meaning of _ ?",
	},
	{
		"where is _ ?", "where can I find _ ?", "where is _ located ?", "can you tell me where _ is ?",
		"do you know where _ is ?",
	},
	{
		"how much is _ ?", "how much does _ cost ?", "what is the price of _ ?", "what does _ cost ?",
		"what's the cost of _ ?",
	},
	{
		"what causes _ ?", "what is the cause of _ ?", "what are the causes of _ ?", "why does _ happen ?",
		"what is _ caused by ?",
	},
	{"when does _ start ?", "what time does _ begin ?", "when will _ begin ?", "at what time does _ start ?"},
	{"when does _ end ?", "what time does _ finish ?", "when will _ be over ?"},
	{"how does _ work ?", "how does _ function ?", "can you explain how _ works ?"},
	{"what are the benefits of _ ?", "what are the advantages of _ ?", "what is good about _ ?"},
	{"what are the risks of _ ?", "what are the dangers of _ ?", "why is _ dangerous ?"},
	{"who owns _ ?", "who is the owner of _ ?", "who does _ belong to ?"},
	{
		"what do you think of _ ?", "what is your opinion of _ ?", "how do you feel about _ ?",
		"what are your views on _ ?",
	},
	{"_ is not working .", "_ doesn't work .", "_ does not function .", "_ has stopped working ."},
	{"thank you for _ .", "thanks for _ .", "many thanks for _ .", "I appreciate _ ."},
}
