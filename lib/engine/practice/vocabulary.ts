const FILLER = new Set(
  `a about all also an and any are as at be by can could current did do does for from get give has have how i if in into is it its
   just let like me my need now of on one or our please right should show so some tell than thank thanks that the their them then
   there these this to up us use want was we were what when which who will with would you your
   between but called each given his her named near next not over titled using within`.split(/\s+/),
);

/** The first word of each line stands for the rest. */
const SYNONYMS = `status where track tracking arrive shipped progress
weather forecast rain raining sunny cold hot warm temperature
search find look lookup
create add new make generate
write save store
delete remove erase
update change edit modify set
read contents
directory folder
repository repo
navigate go visit
send mail notify
calculate compute
price cost much
stock inventory availability available
book reserve
time clock`;

const stem = (word: string): string =>
  word.replace(/(?<=.{3})(ing|ed|ies|es|s|e|y)$/, "").replace(/(?<=.{2})(.)\1$/, "$1");

const MEANINGS = new Map(
  SYNONYMS.split("\n").flatMap((line) => {
    const words = line.split(" ").map(stem);
    return words.map((word) => [word, words[0] ?? word] as const);
  }),
);

/** The words of prose, a snake_case name or a camelCase one. */
export const splitWords = (text: string): string[] =>
  text
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .toLowerCase()
    .match(/\p{L}+/gu) ?? [];

export const isFiller = (word: string): boolean => FILLER.has(word.toLowerCase());

/** The words that carry meaning, in a form that lets "orders" meet "order" and "where" meet "status". */
export function termsOf(text: string): Set<string> {
  const stems = splitWords(text)
    .filter((word) => word.length > 1 && !FILLER.has(word))
    .map(stem);
  return new Set(stems.map((word) => MEANINGS.get(word) ?? word));
}

/** Verbs that change something. A tool named for one is picked only when the message asks for it. */
export const ACTIONS: ReadonlySet<string> = termsOf(
  "cancel delete create write update send refund book pay transfer merge move close",
);

const WAYS_TO_WRITE = termsOf("create update");

export const asksFor = (action: string, terms: Set<string>): boolean =>
  terms.has(action) || (action === stem("write") && [...WAYS_TO_WRITE].some((term) => terms.has(term)));
