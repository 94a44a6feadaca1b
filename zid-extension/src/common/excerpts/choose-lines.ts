import type { LineRange } from '../agent/project-files';
import { LineSelection } from './line-selection';
import type { LineRanking, RankedLine } from './rank-lines';
import { linesOf, type SourceFile } from './source-file';
import { identifiersIn, type Term } from './terms';

export type Purpose = 'find' | 'question' | 'explain' | 'edit' | 'bug' | 'create';

interface Appetite {
    /** All sizes are in characters; 400 of them take the model about a second. */
    budget: number;
    wholeFile: number;
    wholeFunction: number;
    /** Lines on either side of a hit whose function is larger. */
    margin: number;
    /** A hit must score this share of the best one. */
    share: number;
    /** Room for the definitions that the chosen lines use. */
    references: number;
}

const APPETITES: Record<Purpose, Appetite> = {
    find: { budget: 550, wholeFile: 0, wholeFunction: 0, margin: 0, share: 0.4, references: 0 },
    question: { budget: 950, wholeFile: 400, wholeFunction: 350, margin: 2, share: 0.45, references: 120 },
    explain: { budget: 2400, wholeFile: 2000, wholeFunction: 2000, margin: 8, share: 0.55, references: 200 },
    edit: { budget: 1100, wholeFile: 400, wholeFunction: 450, margin: 2, share: 0.45, references: 0 },
    bug: { budget: 2000, wholeFile: 700, wholeFunction: 1100, margin: 6, share: 0.35, references: 600 },
    create: { budget: 1200, wholeFile: 1000, wholeFunction: 600, margin: 3, share: 0.6, references: 0 }
};
const SELECTION_BUDGET = 6000;
const MAX_HITS = 10;
const LINE_MENTION = /(?:\b(?:lines?|zeilen?|lini\p{L}*|wiersz\p{L}*)\s+|\.\w+:)(\d+)(?:\s*(?:-|to|bis|do)\s*(\d+))?/giu;

export type Place = LineRange & { file: SourceFile };

export interface Leads {
    text: string;
    purpose: Purpose;
    terms: Term[];
    ranking: LineRanking;
    pool: SourceFile[];
    /** The files that the request names. */
    targets: SourceFile[];
    /** If it names none: the open file, and those that the chat was last about. */
    atHand: SourceFile[];
    selection?: Place;
    recent: Place[];
}

/** Spends the purpose's budget: first on what the user pointed at, then on the best hits, then on what those use. */
export function chooseLines(leads: Leads): LineSelection {
    const { text, purpose, ranking, targets, atHand, selection, recent } = leads;
    const appetite = APPETITES[purpose];
    const selected = selection ? linesOf(selection).filter(line => line < selection.file.lines.length) : [];
    const selectedCost = selection ? Math.min(SELECTION_BUDGET, new LineSelection(0).costOf(selection.file, selected)) : 0;
    const lines = new LineSelection(appetite.budget + selectedCost);
    if (selection) {
        lines.addWhileRoom(selection.file, selected);
    }
    for (const file of targets) {
        lines.add(file, allLines(file), appetite.wholeFile);
        if (purpose === 'question') {
            [0, file.lines.findLastIndex((_, line) => !file.isBlank(line))].forEach(line => lines.add(file, [line]));
        }
    }
    const [numbered] = [...targets, ...atHand];
    for (const [, from, to = from] of numbered ? text.matchAll(LINE_MENTION) : []) {
        const margin = purpose === 'question' ? 0 : 2;
        lines.addWhileRoom(numbered, around(numbered, Number(from) - 1 - margin, Number(to) - 1 + margin));
    }
    recent.forEach(place => lines.addWhileRoom(place.file, linesOf(place), appetite.budget / 2 / recent.length));

    const show = (hit: RankedLine | undefined): void => {
        if (hit) {
            showHit(lines, hit, appetite);
        }
    };
    const best = ranking.take(() => true);
    show(best);
    for (const target of targets.filter(file => file !== best?.file)) {
        show(ranking.take(file => file === target));
    }
    if (best && purpose === 'bug') {
        addReferences(lines, leads, appetite.references / 2);
    }
    for (let count = 1; best && count < MAX_HITS; count++) {
        const hit = ranking.take((file, line) => !lines.has(file, line));
        if (!hit || hit.score < best.score * appetite.share) {
            break;
        }
        show(hit);
    }
    addReferences(lines, leads, appetite.references);

    const withoutHit = (best || selection ? targets : [...targets, ...atHand]).filter(file => lines.linesIn(file).length <= (purpose === 'question' ? -1 : 0));
    withoutHit.forEach(file => showOverview(lines, file, appetite.budget / withoutHit.length));
    return lines;
}

function showHit(lines: LineSelection, { file, line }: RankedLine, appetite: Appetite): void {
    // Comments are costly, and only worth it where they are the hit.
    const code = (range: number[]): number[] => range.filter(other => other === line || !file.isComment(other));
    const unit = file.definedAt(line) ?? file.enclosing(line);
    const isShown = lines.add(file, code(allLines(file)), appetite.wholeFile / 2) || (unit && lines.add(file, code(linesOf(unit)), appetite.wholeFunction));
    if (isShown) {
        return;
    }
    const inUnit = (other: number): boolean => !unit || unit.kind === 'value' || (unit.startLine <= other + 1 && other < unit.endLine);
    const isStart = unit?.startLine === line + 1;
    for (let margin = appetite.margin; margin >= 0; margin--) {
        const window = around(file, line - margin, line + margin * (isStart ? 2 : 1)).filter(inUnit);
        if (lines.add(file, code([...unit ? [unit.startLine - 1] : [], ...window]))) {
            return;
        }
    }
}

/** Adds the definitions that the chosen lines use: first those that the request hints at, then the smallest. */
function addReferences(lines: LineSelection, { pool, terms }: Leads, room: number): void {
    const used = new Set(lines.files.flatMap(file => file.isProse ? [] : lines.linesIn(file).flatMap(line => identifiersIn(file.lines[line]))));
    const isHinted = (name: string): number => Number(terms.some(term => term.text === name.toLowerCase()));
    const references = pool
        .flatMap(file => file.definitions.filter(({ name }) => used.has(name)).map(definition => {
            const body = linesOf(definition).filter(line => !file.isComment(line));
            return { file, body, hinted: isHinted(definition.name), cost: lines.costOf(file, body), isImport: /\brequire\(/.test(file.lines[body[0]]) };
        }))
        .filter(({ cost, isImport }) => cost > 0 && !isImport)
        .sort((a, b) => b.hinted - a.hinted || a.cost - b.cost);
    let left = room;
    for (const { file, body, cost } of references) {
        left -= lines.add(file, body, left) ? cost : 0;
    }
}

/** For a file in which nothing stands out: all of it, or else its start and its outline. */
function showOverview(lines: LineSelection, file: SourceFile, room: number): void {
    if (!lines.add(file, allLines(file), room)) {
        const headings = allLines(file).filter(line => file.isProse ? file.lines[line].startsWith('#') : (file.definedAt(line)?.kind ?? 'value') !== 'value');
        lines.addWhileRoom(file, headings, room / 2);
        lines.addWhileRoom(file, allLines(file), room / 2);
    }
}

function allLines(file: SourceFile): number[] {
    return [...file.lines.keys()];
}

function around(file: SourceFile, first: number, last: number): number[] {
    return linesOf({ startLine: Math.max(0, first) + 1, endLine: Math.max(first, Math.min(file.lines.length - 1, last) + 1, 0) });
}
