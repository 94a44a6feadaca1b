/** The lines, each with its ending. A lone carriage return is data, not an ending. */
export function splitLines(text: string): string[] {
    return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

export function endingOf(line: string): string {
    return line.endsWith('\r\n') ? '\r\n' : line.endsWith('\n') ? '\n' : '';
}

export function withoutEnding(line: string): string {
    return line.slice(0, line.length - endingOf(line).length);
}

export function indentOf(line: string): number {
    return line.length - line.trimStart().length;
}

export function toLf(text: string): string {
    return text.replaceAll('\r\n', '\n');
}

/** The line, counted from 1, that holds `offset`. */
export function lineAt(text: string, offset: number): number {
    let line = 1;
    for (let at = text.indexOf('\n'); at >= 0 && at < offset; at = text.indexOf('\n', at + 1)) {
        line++;
    }
    return line;
}

/** At most `length` characters and an ellipsis, never ending in half a character. */
export function clip(text: string, length: number): string {
    return text.length <= length ? text : `${text.slice(0, length).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** For a long paste, which says what it is about near its ends. */
export function clipMiddle(text: string, length: number): string {
    return text.length <= length ? text : clip(text, length / 2) + text.slice(-length / 2).replace(/^[\udc00-\udfff]/, '');
}

export function escapeRegExp(text: string): string {
    return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

export function withoutLastLine(text: string): string {
    return text.slice(0, Math.max(0, text.lastIndexOf('\n')));
}
