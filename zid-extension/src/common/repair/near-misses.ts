import { distance } from 'fastest-levenshtein';
import { blanked, OPAQUE } from '../text/code';
import { escapeRegExp } from '../text/lines';

/** What a line's repair may draw on. */
export interface Surroundings {
    isPython: boolean;
    /** The line after it. */
    next: string;
    /** The variables of its function, the nearest first. */
    variables: string[];
    /** The numbers and short strings of the request, as code would spell them. */
    literals: string[];
    /** The strings in its file, without their quotes. */
    strings: string[];
    /** For a numeric result: how it would have to be scaled, and shifted. */
    ratio?: number;
    difference?: number;
}

/** Gives the lines that a line may have been meant to be. `code` is the line with its strings, patterns and comment blanked out. */
type Guess = (line: string, code: string, around: Surroundings) => string[];

const MAX_STRINGS = 8;
const OPERAND = String.raw`[\w$.]+(?:\([^()]*\)|\[[^[\]]*\])*`;
/** Within each group, one is easily written for another. */
const CONFUSED = [
    '< <= > >=', '=== !==', '== !=', '&& ||', '|| ??', 'and or', 'true false', 'True False', '+ -', '* /', '/ // %', '+= -=', '*= /=', '++ --',
    '<< >>', 'break continue', 'null undefined', 'min max', 'floor ceil round trunc', 'indexOf lastIndexOf', 'find rfind', 'index rindex',
    'push unshift', 'pop shift', 'slice splice', 'substr substring', 'some every', 'any all', 'keys values', 'parseInt parseFloat', 'int float round',
    'replace replaceAll', 'toLowerCase toUpperCase', 'lower upper', 'startsWith endsWith includes', 'startswith endswith', 'padStart padEnd',
    'trim trimStart trimEnd', 'strip lstrip rstrip', 'split rsplit', 'append extend', 'ljust rjust', 'encodeURI encodeURIComponent'
].map(group => group.split(' '));
const NUMBER = /(?<![\w$.])\d+(\.\d+)?(?![\w.])/g;
const TOKEN = /[A-Za-z_$][\w$]*|=>|->|\*\*|[<>=!]==?|<<|>>>?|&&|\|\||\?\?|\+\+|--|\/\/|[-+*/%|&]=|[-+*/%<>=]/g;

/** The usual slips in one line, the commoner and the less likely to fit by chance first. */
const GUESSES: Guess[][] = [
    [
        (line, _, around) => each(line, line, OPAQUE, ([text]) => /^["']/.test(text) ? otherStrings(text, around) : []),
        (line, code) => each(line, code, TOKEN, ([token]) => CONFUSED.filter(group => group.includes(token)).flat()),
        (line, code) => each(line, code, /\s*[-+] ?1(?![\w.])(?<=[\w)\]]\s*[-+] ?1)|!(?!=)|\bnot /g, () => ['']),
        (line, code, around) => each(line, code, NUMBER, ([digits]) => otherNumbers(Number(digits), around)),
        (line, code, { next }) => /^\s*(case\b|default:)/.test(next) && !/^\s*(case|return|break|throw|switch)\b/.test(code)
            ? [`${line}\n${/^\s*/.exec(line)?.[0]}break${code.trimEnd().endsWith(';') ? ';' : ''}`] : [],
        line => each(line, line, OPAQUE, ([text]) => /^\/[^/]/.test(text) ? otherPatterns(text) : [])
    ],
    [
        (line, code, { literals }) => each(line, code, NUMBER, () => literals.filter(literal => /^\d/.test(literal))),
        (line, code) => each(line, code, /(?<= )\+=/g, () => ['=']),
        (line, code, { variables }) => exchanged(line, code, variables),
        (line, code) => each(line, code, new RegExp(`(?<=[(,] ?)(${OPERAND})(, ?)(${OPERAND})(?=[,)])`, 'g'), ([, a, comma, b]) => [b + comma + a]),
        (line, code) => each(line, code, /(?<= \? )([^?:]+)( : )([^?:;,()]+)(?=[;,)]|$)/g, ([, a, colon, b]) => [b + colon + a]),
        (line, code) => each(line, code, /(?<= )(\S+)( if .+ else )([^\s,)]+)/g, ([, a, test, b]) => [b + test + a]),
        (line, code) => each(line, code, /\.length\b|\blen\(\w+\)/g, ([length]) => [`${length} - 1`, `${length} + 1`]),
        (line, code, { literals }) => each(line, code, /(?<=\bin [([{][^()[\]]+)(?=[)\]}])|(?<=\[[^()[\]]+)(?=\]\.(includes|indexOf))/g,
            () => literals.map(literal => `, ${literal}`)),
        (line, code, { isPython }) => each(line, code, new RegExp(`(?<=(?:[=(]|\\bin|return) ?)${OPERAND}(?=[;,)]|$)`, 'g'), ([value]) =>
            (isPython ? ['.lower()', '.strip()'] : ['.toLowerCase()', '.trim()']).map(call => value + call))
    ],
    [
        (line, code, { variables }) => each(line, code, /(?<![\w$.])[A-Za-z_$][\w$]*(?![\w$(])/g, ([name]) =>
            variables.includes(name) ? variables : []),
        (line, code) => each(line, code, /(?<=[[(,=] ?)[A-Za-z_$][\w$]*(?=[\]),;]|$)/g, ([name]) => [`${name} + 1`, `${name} - 1`]),
        (line, code, { isPython }) => each(line, code, /(?<=\bif \(?|&& |\|\| |\band |\bor |\bis )(?=[\w$])/g, () => [isPython ? 'not ' : '!']),
        (line, code) => each(line, code, /(?<=^\s+)(?=[\w$.]+\()/g, () => ['return '])
    ]
];

export const RANKS = GUESSES.length;

/** Small changes of a line, of one rank. Many will not parse: a trial sorts those out faster than a parser. */
export function nearMisses(line: string, rank: number, around: Surroundings): string[] {
    const code = blanked(line);
    return [...new Set(GUESSES[rank].flatMap(guess => guess(line, code, around)))].filter(other => other !== line);
}

/** One line for each replacement of each match. Matches are looked for in `code`, and take their text from `line`. */
function each(line: string, code: string, pattern: RegExp, replace: (groups: string[]) => string[]): string[] {
    return [...code.matchAll(new RegExp(pattern, 'dg'))].flatMap(({ 0: { length }, index, indices = [] }) =>
        replace(indices.map(range => line.slice(...range ?? [0, 0]))).map(text => line.slice(0, index) + text + line.slice(index + length)));
}

function otherNumbers(value: number, { ratio = 1, difference = 0 }: Surroundings): string[] {
    const fitted = value > 1 ? [value * ratio, value / ratio, value + difference, value - difference].filter(other => Number.isInteger(other)) : [];
    const binary = value === 1000 ? [1024] : value === 1024 ? [1000] : [];
    return [value + 1, value - 1, value * 10, ...value % 10 === 0 ? [value / 10] : [], ...binary, ...fitted].map(String);
}

function otherPatterns(pattern: string): string[] {
    const end = pattern.lastIndexOf('/');
    const [body, flags] = [pattern.slice(1, end), pattern.slice(end + 1)];
    const bodies = [
        ...each(body, body, /(?<!\\)[+*?]|^\^|\$$/g, ([sign]) => '+*'.includes(sign) ? ['+', '*', ''] : ['']),
        ...each(body, body, /(?<=[\])]|\\[dsw])(?![+*?{])/g, () => ['+', '?', '*']),
        `^${body}`, `${body}$`
    ];
    const toggled = [...'igm'].map(flag => flags.includes(flag) ? flags.replace(flag, '') : flags + flag);
    return [...toggled.map(other => `/${body}/${other}`), ...bodies.map(other => `/${other}/${flags}`)];
}

/** Strings of the request or the file that are spelled almost alike. */
function otherStrings(text: string, { literals, strings }: Surroundings): string[] {
    const [quote, content] = [text[0], text.slice(1, -1)];
    const given = literals.filter(literal => !/^\d/.test(literal)).map(literal => literal.slice(1, -1));
    const near = [...given, ...content.length > 2 ? strings : []].filter(other => distance(content, other) <= (content.length > 4 ? 2 : 1));
    return [...near, content + content.slice(-1)].slice(0, MAX_STRINGS).map(other => quote + other + quote);
}

/** Two variables taken for each other, throughout the line. */
function exchanged(line: string, code: string, variables: string[]): string[] {
    const wordFor = (...names: string[]): RegExp => new RegExp(`(?<![\\w$.])(${names.map(escapeRegExp).join('|')})(?![\\w$])`, 'g');
    const present = variables.filter(name => wordFor(name).test(code));
    return present.flatMap((a, index) => present.slice(index + 1).map(b =>
        line.replace(wordFor(a, b), (name, _, at: number) => code[at] !== name[0] ? name : name === a ? b : a)));
}
