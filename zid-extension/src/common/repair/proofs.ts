import { isOwnCode } from '../excerpts/candidate-files';
import type { RankedLine } from '../excerpts/rank-lines';
import { linesOf, type SourceFile } from '../excerpts/source-file';
import { blanked } from '../text/code';

/** In characters, of all lines and of one. */
const BUDGET = 1100;
const MAX_LENGTH = 140;
/** What a request costs beside its line, in characters. */
const OVERHEAD = 20;
const LINES_ABOVE = 6;
const MAX_RANKED = 200;
/** The model cannot know which statement comes next, so it is given the first word. */
const OPENING = /^\s*(?:\} )?(?:else )?(?:(?:const|let|var) (?:mut )?)?\W*(?:(?:this|self)\.(?=#?\w+\())?[\w$#]+/;
const NOTHING_TO_JUDGE = /^\s*(import|from \S+ import|use|package|throw|raise)\b|\brequire\(|^\s*(module\.)?exports\b[\w.]* = \w+;?$|^[\w ]+= ?['"/]/;

/** A line for the model to write out. */
export interface Proof {
    file: SourceFile;
    line: number;
    /** The line without its `tail`, which is a comment or blanks. */
    text: string;
    tail: string;
    /** The lines that the model has before it, and the start of this one. */
    above: string[];
    given: string;
}

/** The lines that are most worth their length. Neighbours come together and in their order, so that the engine reads what is above them once. */
export function proofsOf(suspects: readonly RankedLine[]): Proof[] {
    const costOf = ({ file, line }: RankedLine): number => file.lines[line].trim().length + OVERHEAD;
    let room = BUDGET;
    const chosen = suspects.slice(0, MAX_RANKED).filter(mayHoldSlip)
        .sort((a, b) => b.chance / costOf(b) - a.chance / costOf(a))
        .filter(suspect => (room -= costOf(suspect)) >= 0)
        .sort((a, b) => a.file.path.localeCompare(b.file.path) || a.line - b.line);
    const runs: RankedLine[][] = [];
    for (const [index, one] of chosen.entries()) {
        const last = chosen[index - 1];
        if (last?.file !== one.file || one.line - last.line > LINES_ABOVE || one.file.enclosing(one.line) !== one.file.enclosing(last.line)) {
            runs.push([]);
        }
        runs[runs.length - 1].push(one);
    }
    const worthOf = (run: RankedLine[]): number => run.reduce((sum, { chance }) => sum + chance, 0) / Math.sqrt(run.length);
    return runs.sort((a, b) => worthOf(b) - worthOf(a)).flatMap(run => run.map(one => toProof(one, run[0].line)));
}

function mayHoldSlip(suspect: RankedLine): boolean {
    const { text, given } = split(suspect);
    const isHeader = (suspect.file.definedAt(suspect.line)?.kind ?? 'value') !== 'value' && suspect.file.opensBlock(suspect.line);
    return isOwnCode(suspect) && !isHeader && !NOTHING_TO_JUDGE.test(text) && text.length <= MAX_LENGTH && /\w/.test(text.slice(given.length));
}

function split({ file, line }: RankedLine): Pick<Proof, 'text' | 'tail' | 'given'> {
    const whole = file.lines[line];
    const text = whole.slice(0, blanked(whole).replace(file.path.endsWith('.py') ? /#.*/ : /\/[/*].*/, '').trimEnd().length);
    return { text, tail: whole.slice(text.length), given: OPENING.exec(text)?.[0] ?? text };
}

function toProof(suspect: RankedLine, first: number): Proof {
    const { file, line } = suspect;
    const header = (file.enclosing(line)?.startLine ?? 1) - 1;
    const isCode = (other: number): boolean => !file.isBlank(other) && !file.isComment(other) && file.lines[other].length <= MAX_LENGTH;
    const before = linesOf({ startLine: header + 1, endLine: first }).filter(isCode).slice(-LINES_ABOVE);
    const between = linesOf({ startLine: first + 1, endLine: line }).filter(other => !file.isBlank(other));
    const above = [...new Set([...file.enclosing(line) && header < line ? [header] : [], ...before, ...between])];
    return { file, line, ...split(suspect), above: above.map(other => file.lines[other]) };
}
