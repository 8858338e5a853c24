package fact

// A role is a part that a word can play beside a fact.
type role uint64

const (
	cardinal role = 1 << iota
	ordinal
	multiplier

	// These say which reader may find a fact that starts at the word.
	calendarWord
	clockOpener
	codeOpener
	periodOpener
	shifter
	amountOpener
	unitOpener
	operatorOpener
	phraseOpener

	filler
	pause
	abbreviated
	determiner
	preposition
	conjunction
	auxiliary
	subject
	negator
	denier
	doubter

	hedge
	unitModifier
	versionCue
	product
	measure
	labelNoun
	codeNoun
	timePreposition
	numberPrefix

	askingVerb
	wishingVerb
	symmetric
	replacingVerb
	particle
	joinedPrefix

	extension
	topDomain
	folder
)

// roleWords was compiled for this package from general knowledge of English and
// of computing, and checked against the false alarms on training pairs.
var roleWords = map[role]string{
	clockOpener:    "noon midday midnight half quarter a",
	codeOpener:     "( +",
	periodOpener:   "once twice every each a an per /",
	amountOpener:   "- + minus negative half quarter a an once single twice double thrice triple",
	unitOpener:     "square sq cubic cu",
	operatorOpener: "or and + ( squared cubed add sum subtract multiply product divide quotient remainder",

	// Words that a rewording adds and drops freely, beside those of the next lists.
	filler: "please kindly thanks thank hi hello hey just really very also so then there here it its itself 's one way " +
		"get got go like want need tell know let show give help exactly actually currently now ok okay some any " +
		"what which who whom whose when where why how not no yes than as be been being having doing",
	pause: ". , ; : ? ! ?? ... ( ) [ ] -- |",
	// A point after these does not end a sentence.
	abbreviated: "mr mrs ms dr st vs no approx jan feb mar apr jun jul aug sep sept oct nov dec mon tue tues wed thu thur thurs fri ver rs",
	determiner:  "a an the this that these those my your his her our their its each every another",
	preposition: "of in on at to from for with without by about into onto over under above below between through during " +
		"before after until since per via within against across behind near toward towards upon off out up down",
	conjunction: "and or but if unless because although though while whereas whether nor",
	auxiliary:   "am is are was were do does did has have had will would shall should can could may might must 's 'd",
	subject:     "i you he she we they it me him us them",
	negator:     "not no nor neither cant dont doesnt didnt isnt arent wasnt werent wont couldnt shouldnt wouldnt hasnt havent hadnt mustnt ain't aint",
	// Words that deny what follows, or that turn a condition round.
	denier: "never without none nobody nothing nowhere unless except hardly barely scarcely rarely seldom unable impossible " +
		"stop quit cease cancel remove undo reverse revert lack fail refuse reject deny avoid prevent block skip ignore exclude omit " +
		"ban bar forbid prohibit rid lose miss free",
	doubter: "maybe perhaps possibly probably probable likely chance",

	hedge: "about around approximately approx roughly nearly almost circa some ~ ≈",
	// Words that may stand between a number and its unit.
	unitModifier: "business working calendar more extra full whole further additional consecutive straight",
	versionCue:   "version ver upgrade downgrade update bump release migrate install patch changelog firmware rollback pin deprecate",
	// Software that is known by its versions, for texts that do not capitalise it.
	product: "version ver v release build firmware python go golang java node php ruby perl rust swift kotlin scala ios ipados macos android " +
		"windows ubuntu debian fedora centos linux kernel chrome firefox safari postgres postgresql mysql redis mongodb django rails react " +
		"angular vue spring kubernetes docker terraform tls ssl http usb bluetooth hdmi api sdk jdk gcc cuda numpy pandas pytorch " +
		"tensorflow typescript npm section clause chapter article rule figure table",
	// A decimal after one of these is a quantity, not a version.
	measure: "rate price cost score value ratio total average mean gpa ph magnitude rating probability factor weight height length " +
		"width size amount balance fee threshold alpha level index temperature set add pay multiply divide round convert",
	labelNoun: "plan option vitamin type grade class group section part appendix annex exhibit figure table column row seat gate " +
		"terminal platform room flat apartment apt suite unit block building wing zone lot bay level phase stage tier series model size " +
		"drive key press letter hepatitis category schedule variant team line route bus track hall tower cup answer choice point " +
		"coach carriage form version side floor exit door pier ward",
	codeNoun:        "phone number call dial text fax mobile tel card account code pin iban ssn ending reach ring contact",
	timePreposition: "at by until till from to before after around about past between for",
	// Words that a hyphen joins to a number without making a code.
	numberPrefix: "mid top under over pre post sub early late age aged and or to by in of a",

	askingVerb: "know tell ask wonder explain show say understand remember recall idea clue out advise check see learn describe " +
		"confirm clarify sure curious me us decide about",
	// Their past is a politeness, and so is that of the clause that they govern.
	wishingVerb: "wonder hope wish",
	// "A is next to B" says that B is next to A.
	symmetric: "different differ similar next close adjacent married marry related relate equal equivalent identical compare " +
		"connect link parallel opposite distinguish far distance away apart separate talk speak due according",
	replacingVerb: "replace swap exchange trade",
	joinedPrefix:  "non un re de dis anti mis pre post",
	particle:      "on off in out up down over back away",

	extension: "txt md pdf doc docx xls xlsx ppt pptx csv tsv json yaml yml toml xml html htm css js jsx ts tsx go py rb rs java kt c h cpp " +
		"hpp cs php sh bat ps sql log conf cfg ini env lock mod sum png jpg jpeg gif svg webp mp wav mov avi mkv zip tar gz tgz rar exe dll " +
		"so jar apk dmg iso bin dat db bak tmp pem crt key properties gradle ipynb",
	topDomain: "com org net edu gov io co uk de fr es it nl eu us ca au in jp cn ru br ch se info biz dev app ai me tv xyz example test local",
	folder: "src lib bin docs doc usr etc var tmp opt home origin upstream feature bugfix hotfix refs api app config test tests build dist " +
		"cmd pkg internal assets static public scripts application image text",
}

// fullForms gives a word, and then its contractions and its spellings in chat.
var fullForms = []string{
	"not n't", "can ca", "will wo 'll", "shall sha", "are 're", "have 've", "am 'm", "i im ive",
	"your ur", "please pls plz", "thanks thx", "because cuz coz", "before b4", "until till til",
	"tomorrow tmrw tmr tomorow tommorow tommorrow 2moro 2morrow", "tonight tonite 2nite", "today 2day",
	"a.m. a.m", "p.m. p.m", "o'clock oclock", "° º", "± +/-", "( -lrb- -lsb- -lcb-", ") -rrb- -rsb- -rcb-",
}
