import type { Excerpt } from '../agent/events';
import { literal } from './grammar';

/** Lines of a file, and what the model wants in their place. */
export interface LineEdit {
    path: string;
    startLine: number;
    removed: string[];
    added: string[];
}

/** A line that was shown. */
export interface Place {
    path: string;
    line: number;
    text: string;
}

export interface DiffLimits {
    /** No hunk begins at such a line. */
    isBarred: (place: Place) => boolean;
    maxHunks: number;
}

interface Position {
    excerpt: Excerpt;
    /** The lines from here to the excerpt's end. */
    lines: string[];
    line: number;
}

export const NONE = 'none';
/** "+" lines alone, for code to place. */
export const ADDITION_GRAMMAR = 'root ::= "+" [^\\n]+ ("\\n+" [^\\n]*)*';

function positionsIn(excerpts: Excerpt[]): Position[] {
    return excerpts.flatMap(excerpt =>
        excerpt.text.split('\n').map((_, index, lines) => ({ excerpt, lines: lines.slice(index), line: excerpt.startLine + index }))
    );
}

function commonLength(a: string[], b: string[]): number {
    const different = a.findIndex((line, index) => line !== b[index]);
    return different < 0 ? a.length : different;
}

/** A diff whose "-" lines can only be runs of the lines shown. A run goes on until it fits one place alone. */
export function diffGrammar(excerpts: Excerpt[], { isBarred, maxHunks }: DiffLimits): string {
    const positions = positionsIn(excerpts);
    const minus = (line: string): string => literal(`-${line}`);
    const runs = positions.map(({ lines }, index) => `r${index} ::= ${minus(lines[0])}${lines.length > 1 ? ` ("\\n" r${index + 1})?` : ''}`);
    const starts = positions.flatMap((position, index) => {
        const shared = Math.max(0, ...positions.map(other => other === position ? 0 : commonLength(position.lines, other.lines)));
        const forced = position.lines.slice(0, Math.min(shared, position.lines.length - 1));
        const isOffered = position.lines[0].trim() !== '' && !isBarred({ path: position.excerpt.path, line: position.line, text: position.lines[0] });
        return isOffered ? [[...forced.map(line => `${minus(line)} "\\n"`), `r${index + forced.length}`].join(' ')] : [];
    });
    if (starts.length === 0) {
        return `root ::= ${literal(NONE)}`;
    }
    return [
        `root ::= ${literal(NONE)} | (start added+ "\\n"){0,${maxHunks - 1}} start added*`,
        // A second sign within the indentation is a slip, and no code.
        'added ::= "\\n+" [ \\t]* ([^-+ \\t\\n] [^\\n]* | [-+] (" "? [^ \\t\\n] [^\\n]*)?)?',
        `start ::= ${starts.join(' | ')}`,
        ...runs
    ].join('\n');
}

/** Empty if the reply is no diff of these excerpts. A hunk that overlaps an earlier one is the model repeating itself, and is left out. */
export function parseDiff(reply: string, excerpts: Excerpt[]): LineEdit[] {
    const positions = positionsIn(excerpts);
    const edits: LineEdit[] = [];
    for (const [, minus, plus] of `${reply}\n`.matchAll(/((?:^-[^\n]*\n)+)((?:\+[^\n]*\n)*)/gm)) {
        const [removed, added] = [minus, plus].map(block => block.split('\n').slice(0, -1).map(line => line.slice(1)));
        const fits = positions.filter(({ lines }) => commonLength(removed, lines) === removed.length);
        if (fits.length === 0) {
            return [];
        }
        const free = fits.find(({ excerpt, line }) => !edits.some(edit =>
            edit.path === excerpt.path && line < edit.startLine + edit.removed.length && edit.startLine < line + removed.length));
        if (free) {
            edits.push({ path: free.excerpt.path, startLine: free.line, removed, added });
        }
    }
    return edits;
}
