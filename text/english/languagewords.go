package english

// These lists were compiled for this package from general knowledge of each
// language. A later list overrides an earlier one. Words with accents are mostly
// left out, since the accent gives them away.

// foreignWords has a line for each language: its commonest words, and those of
// short requests. An entry that ends in an apostrophe is an elided prefix.
var foreignWords = []string{
	// Spanish
	"el la los las un una unos unas del de en que qué por para con es está esta este esto eso están estoy soy eres somos mi mis tu tus su sus se te lo le les " +
		"yo él ella ellos nosotros usted muy más mas pero como cómo donde dónde cuando cuándo cuál cual quién quien cuánto cuanto porque hay tengo tiene tienes " +
		"puedo puede puedes quiero quiere necesito hacer hace ser estar fue sí ya nada todo todos bien aquí hoy ahora gracias hola favor cuenta pedido nunca siempre también",
	// French
	"le la les un une des du de et est sont suis je tu il elle nous vous ils elles ce cet cette ces mon ma mes ta tes sa ses notre votre vos leur ne pas que qui " +
		"quoi quel quelle où ou quand pourquoi combien avec sans dans sur au aux en mais très tout tous avez ai avoir être fait faire peux peut veux voudrais moi toi " +
		"lui ça oui merci bonjour ici rien jamais toujours commande compte à l' d' j' qu' c' n' s' m' t' est-",
	// German
	"der das den dem des ein eine einen einem einer und ist sind bist ich du er sie es wir ihr mein meine meinen meinem dein deine sein seine mir mich dir dich uns " +
		"sich nicht kein keine wie wo wer wann warum welche mit von zu zum zur auf aus bei nach für fur über im vom habe haben hast kann können muss wird werden " +
		"wurde gibt geht auch aber oder noch nur sehr schon hier heute bitte danke nein dass wenn immer nichts etwas alle diese dieser",
	// Italian
	"il lo la gli le un uno una di del della dei delle da dal nel nella sul alla che chi cosa dove quando quanto perché perche è sono sei siamo ho hai hanno " +
		"mio mia tuo tua suo sua mi ti ci si io lui lei noi voi questo questa quello molto più anche ma con posso puoi può voglio vorrei essere grazie ciao sempre mai tutto",
	// Portuguese
	"os um uma da dos das na nas nos ao em de que não nao é são eu você voce ele ela eles meu minha seu sua isso isto esse essa onde qual quem como quando " +
		"quanto porque com sem para por muito mais mas tem tenho está estou foi posso quero preciso fazer obrigado obrigada olá aqui hoje já",
	// Dutch and Afrikaans
	"de het een en ik je jij hij zij ze wij jullie mijn jouw zijn haar ons niet geen wat waar wie wanneer waarom hoeveel welke van voor naar bij uit te om " +
		"heb heeft hebben kan kun moet wil wordt dat dit deze er maar ook nog heel graag altijd ek nie jy hy sy hulle vir baie",
	// Swedish, Danish and Norwegian
	"jag jeg du han hun hon vi det ett och og är er inte ikke som på av af til för har kan ska skal vill vil vad hvad hva hur hvor hvordan varför hvorfor " +
		"när vem hvem mitt ditt mig meg deg att från fra mycket meget tack takk tak här denna denne dette",
	// Polish
	"nie jest są się sie jak gdzie kiedy dlaczego czy ile kto mój moja moje jestem mogę chcę na od dla przez ale bardzo tak tego ten mnie proszę że już",
	// Czech, Slovak, Croatian and Slovene
	"je jsem jsi jsou není som sme kde kdy jak ako proč prečo kolik můj moje mám chci se na ze pro ale nebo tady prosím gdje kako što sto zašto nije ovo moj sam za",
	// Romanian
	"este sunt nu și si în cu pe din pentru ce cum unde când care meu mea vreau foarte acest să",
	// Catalan
	"els amb és què com però meu meva aquest aquesta molt vull puc tinc",
	// Turkish
	"bir bu ve ne nasıl nerede neden kaç kim için ile değil var yok mı mi mu benim sen biz çok daha lütfen istiyorum nedir gibi bana beni onu",
	// Finnish and Estonian
	"ei ja olen olet ovat oli ole se että mitä mikä missä miten miksi kuinka minä sinä hän minun tämä voi onko kanssa mutta ma sa ta kas mis kus kuidas mul seda",
	// Hungarian
	"az egy és nem hogy mi mit hol mikor miért hogyan én ez vagy vagyok meg csak már nagyon kell nincs",
	// Lithuanian and Latvian
	"aš yra ir kad kaip kur mano tai jis labai nav",
	// Indonesian and Malay
	"saya aku anda kamu dia kami kita mereka yang ini itu di ke dari untuk dengan tidak bukan apa siapa mana bagaimana berapa kapan mengapa adalah akan sudah bisa ingin mau ada",
	// Tagalog
	"ang ng mga sa ako ko ka mo siya niya ito ano saan paano bakit hindi ba ay mag gusto",
	// Swahili
	"ni na ya wa kwa za katika nini wapi gani sana yangu mimi wewe hii",
	// Vietnamese
	"tôi là không của có và bạn này được một gì đâu cho anh",
	// Hindi in Latin letters
	"hai hain kya kaise kahan kyun nahi nahin mera meri mujhe aap hum ka ki ke ko mein aur yeh",
}

// sharedWords are common in English, and in another language too.
var sharedWords = []string{
	"a i in an am on no me so to do is as at was man men will war die hat also bin fast come per non pour comment son ton par plus car sin solo era van " +
		"met door hoe want had dag her min din den var med sig far ben dan ten care pot sam ma mi com pro y o e til meg",
}

// grammarWords are the function words of English that are no common word of a language above.
var grammarWords = []string{
	"the of and that this these those with from have has been were are does did what when where which who why how you your they their them there " +
		"would could should can my it its not but about into than then please she his our if or any get it's i'm",
}

// nameParticles are the small words within names of people and places.
var nameParticles = map[string]bool{
	"de": true, "del": true, "della": true, "da": true, "di": true, "du": true, "des": true, "dos": true,
	"la": true, "le": true, "el": true, "los": true, "las": true, "van": true, "von": true, "der": true, "den": true,
}
