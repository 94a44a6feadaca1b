const STRING = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/;
const PATTERN = /(?<=[=(,:!&|]\s*|return |^\s*)\/(?![/*])(?:\[(?:[^\]\\]|\\.)*\]|[^/\\[]|\\.)+\/[a-z]*/;
const COMMENT = /(?<=\s)(?:\/\/ [A-Za-z]{2,} |# ).*/;
/** Strings, patterns and comments. */
export const OPAQUE = new RegExp([STRING, PATTERN, COMMENT].map(({ source }) => source).join('|'), 'g');

/** A line of the same length, in which nothing opaque can be taken for code. */
export function blanked(line: string): string {
    return line.replace(OPAQUE, text => (/^(\/\/|#)/.test(text) ? ' ' : '0').repeat(text.length).replace(/^0/, '_'));
}

/** A whole text without its comments, and with its strings blanked. */
export function codeOf(text: string): string {
    return text.replace(/"""[^]*?"""|\/\*[^]*?\*\//g, '').split('\n').map(line => blanked(line).replace(/(^|\s)(\/\/|#).*/, '')).join('\n');
}
