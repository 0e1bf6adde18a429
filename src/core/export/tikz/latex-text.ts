const pairUp = (characters: string, commands: string) => {
  const list = commands.split(" ");
  return [...characters].map((character, index): [string, string] => [character, list[index]]);
};

const MATH_SYMBOLS = [
  ...pairUp(
    "αβγδεζηθικλμνξπρσςτυφχψω",
    "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma varsigma tau upsilon varphi chi psi omega",
  ),
  ...pairUp("ΓΔΘΛΞΠΣΥΦΨΩµ", "Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega mu"),
  ...pairUp("≤≥≠≈±×÷·∞→←↔¬∧∨∈", "leq geq neq approx pm times div cdot infty to gets leftrightarrow neg wedge vee in"),
];

/** Commands that need no package, in both the OT1 and the T1 font encoding. */
const COMMANDS = new Map([
  ...[..."#%&_{}$"].map((character): [string, string] => [character, `\\${character}`]),
  ...[
    ...pairUp("\\<>|^~", "textbackslash textless textgreater textbar textasciicircum textasciitilde"),
    ...pairUp("ßæÆœŒøØłŁı", "ss ae AE oe OE o O l L i"),
    ...pairUp("–—…‘’“”", "textendash textemdash dots textquoteleft textquoteright textquotedblleft textquotedblright"),
    ...pairUp("£€¥§¿¡", "pounds texteuro textyen S textquestiondown textexclamdown"),
  ].map(([character, command]): [string, string] => [character, `\\${command}{}`]),
  ...MATH_SYMBOLS.map(([character, command]): [string, string] => [character, `\\ensuremath{\\${command}}`]),
  ...pairUp("°¹²³₂−", "^\\circ ^1 ^2 ^3 _2 -").map(([character, math]): [string, string] => [
    character,
    `\\ensuremath{${math}}`,
  ]),
  ['"', "\\texttt{\\char34}"],
  ["`", "\\`{}"],
  ["\u00a0", "~"],
]);

/** By combining character. */
const ACCENTS = new Map(
  pairUp(
    "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327",
    "` ' ^ ~ = u . \" r H v d c",
  ),
);

/** Wraps a character that pdfLaTeX cannot typeset. It is the character in LuaLaTeX and XeLaTeX, and "?" otherwise. */
export const UNICODE_MACRO = "\\bayesboardunicode";
export const UNICODE_MACRO_DEFINITION = `\\providecommand{${UNICODE_MACRO}}[1]{\\ifdefined\\Umathcode#1\\else?\\fi}`;

function escapeCharacter(character: string): string {
  const command = COMMANDS.get(character);
  if (command) return command;
  if (/[\s\p{Cc}\p{Cs}]/u.test(character)) return " ";
  if (character <= "~") return character;
  const [base, mark, ...otherMarks] = character.normalize("NFD");
  const accent = otherMarks.length === 0 && /[a-z]/i.test(base) && ACCENTS.get(mark);
  return accent ? `\\${accent}{${base}}` : `${UNICODE_MACRO}{${character}}`;
}

/** `text` as LaTeX source that typesets it on one line, without ligatures such as "--". */
export function escapeLatex(text: string): string {
  return text
    .normalize("NFC")
    .replace(/./gsu, escapeCharacter)
    .replace(/([-',])(?=\1)/g, "$1{}");
}

/** The distinct characters in `source` that pdfLaTeX prints as "?". */
export function findUnsupportedCharacters(source: string): string[] {
  return [...new Set(source.match(/\P{ASCII}/gu))];
}
