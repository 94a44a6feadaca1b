const STRING = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/;
const PATTERN = /(?<=[=(,:!&|]\s*|return |^\s*)\/(?![/*])(?:\[(?:[^\]\\]|\\.)*\]|[^/\\[]|\\.)+\/[a-z]*/;
const COMMENT = /(?<=\s)(?:\/\/ [A-Za-z]{2,} |# ).*/;
/** Strings, patterns and comments. */
export const OPAQUE = new RegExp([STRING, PATTERN, COMMENT].map(({ source }) => source).join('|'), 'g');

/** A line of the same length, in which nothing opaque can be taken for code. */
export function blanked(line: string): string {
    return line.replace(OPAQUE, text => (/^(\/\/|#)/.test(text) ? ' ' : '0').repeat(text.length).replace(/^0/, '_'));
}

/** Strings and comments, also those of several lines. One pass finds both, since each can hold the other's signs. */
const NO_CODE = {
    hash: new RegExp(`"""[^]*?"""|'''[^]*?'''|${STRING.source}|#.*`, 'g'),
    slash: new RegExp(`\`[^\`]*\`|${STRING.source}|/\\*[^]*?(?:\\*/|$)|//.*`, 'g')
};

/** A text of the same length and lines, with its comments and the content of its strings blanked. */
export function codeOf(path: string, text: string): string {
    return text.replace(/\.pyi?$/.test(path) ? NO_CODE.hash : NO_CODE.slash, found => /^[#/]/.test(found)
        ? found.replace(/./g, ' ')
        // What a template interpolates is code.
        : found.replace(/\{[^{}\n]*\}|./g, part => part.length > 1 && found[0] === '`' ? part : '0'.repeat(part.length)));
}
