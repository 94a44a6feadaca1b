import type { LineRange } from '../agent/project-files';
import { followCalls } from './follow-calls';
import { LineSelection } from './line-selection';
import type { LineRanking, RankedLine } from './rank-lines';
import { linesOf, type SourceFile } from './source-file';
import { identifiersIn } from './terms';

export type Purpose = 'find' | 'question' | 'explain' | 'edit' | 'bug' | 'create';

interface Appetite {
    /** All sizes are in characters; 400 of them take the model about a second. */
    budget: number;
    wholeFile: number;
    wholeFunction: number;
    /** Lines on either side of a hit whose function is not shown whole. */
    margin: number;
    /** A hit must score this share of the best one. */
    share: number;
    /** And this share once the terms that earlier hits have are discounted. */
    news: number;
    /** Room for the definitions that the chosen lines use. */
    references: number;
}

const APPETITES: Record<Purpose, Appetite> = {
    find: { budget: 600, wholeFile: 0, wholeFunction: 0, margin: 0, share: 0.4, news: 0, references: 0 },
    question: { budget: 800, wholeFile: 400, wholeFunction: 300, margin: 1, share: 0.5, news: 0, references: 150 },
    explain: { budget: 2400, wholeFile: 2000, wholeFunction: 2000, margin: 6, share: 0.6, news: 0, references: 300 },
    edit: { budget: 800, wholeFile: 400, wholeFunction: 450, margin: 1, share: 0.55, news: 0.4, references: 0 },
    bug: { budget: 1400, wholeFile: 500, wholeFunction: 1300, margin: 3, share: 0.4, news: 0, references: 0 },
    create: { budget: 1200, wholeFile: 1000, wholeFunction: 600, margin: 3, share: 0.6, news: 0, references: 0 }
};
const SELECTION_BUDGET = 6000;
const MAX_HITS = 8;
const LINE = '\\p{L}* (line|zeile|lini|wiersz)\\p{L}*';
const FIRST_LINE = new RegExp(`\\b((first|top|erste|pierwsz)(${LINE}| and last)|(top|start|beginning) of)`, 'iu');
const LAST_LINE = new RegExp(`\\b((last|final|bottom|letzte|ostatni)${LINE}|(end|bottom) of)`, 'iu');
export const EDGE_LINE = new RegExp(`${FIRST_LINE.source}|${LAST_LINE.source}`, 'iu');
/** In a longer request, such a word mostly points to something in the request itself. */
const MAX_FOLLOW_UP_WORDS = 10;
const POINTS_BACK = /(?<!\p{L})(it|its|that|there|this one|es|dort|tam|tego)(?!\p{L})/iu;
const LINE_MENTION = /(?:\b(?:lines?|zeilen?|lini\p{L}*|wiersz\p{L}*)\s+|\.\w+:)(\d+)(?:\s*(?:-|to|bis|do)\s*(\d+))?/giu;

export type Place = LineRange & { file: SourceFile };

export interface Leads {
    text: string;
    purpose: Purpose;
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
    const { purpose, ranking, pool, targets, atHand, selection } = leads;
    const appetite = APPETITES[purpose];
    const lines = showPointedAt(leads, appetite);
    const withHits = new Set(ranking.lines.map(({ file }) => file));
    if (purpose === 'bug') {
        followCalls(lines, ranking.lines, pool);
    }
    if (purpose !== 'bug' || lines.files.length === 0) {
        showHits(lines, ranking, targets, appetite);
    }
    showReferences(lines, pool, appetite.references);

    const blank = (withHits.size > 0 || selection ? targets : [...targets, ...atHand]).filter(file => !lines.files.includes(file));
    blank.forEach(file => showOverview(lines, file, appetite.budget / (withHits.size > 0 ? 3 : 1) / blank.length));
    return lines;
}

function showPointedAt({ text, purpose, targets, atHand, selection, recent }: Leads, appetite: Appetite): LineSelection {
    const selected = selection ? within(selection.file, selection.startLine - 1, selection.endLine - 1) : [];
    const lines = new LineSelection(
        appetite.budget + (selection ? Math.min(SELECTION_BUDGET, new LineSelection(0).costOf(selection.file, selected)) : 0)
    );
    if (selection) {
        // In prose, a paragraph is one long line.
        lines.addWhileRoom(selection.file, selected, Infinity, SELECTION_BUDGET);
    }
    targets.forEach(file => lines.add(file, allLines(file), appetite.wholeFile));
    for (const file of targets.length > 0 ? targets : atHand) {
        lines.add(file, FIRST_LINE.test(text) ? [file.lines.findIndex(line => line.trim())] : []);
        lines.add(file, LAST_LINE.test(text) ? [file.lines.findLastIndex(line => line.trim())] : []);
    }
    const [numbered] = [...targets, ...atHand];
    for (const [, from, to = from] of numbered ? text.matchAll(LINE_MENTION) : []) {
        const margin = purpose === 'question' ? 0 : appetite.margin;
        lines.addWhileRoom(numbered, within(numbered, Number(from) - 1 - margin, Number(to) - 1 + margin));
    }
    // "It" and "that" mean what the chat was last about, so its whole function comes before any hit.
    const leans = POINTS_BACK.test(text) && text.split(/\s+/).length <= MAX_FOLLOW_UP_WORDS;
    const room = appetite.budget * (leans ? 0.75 : 0.5) / recent.length;
    for (const { file, ...place } of recent) {
        const unit = leans ? file.enclosing(place.startLine - 1) : undefined;
        const around = unit?.kind === 'function' ? linesOf(unit).filter(line => !file.isComment(line) && !file.isBlank(line)) : linesOf(place);
        lines.addWhileRoom(file, around.sort((a, b) => Math.abs(a + 1 - place.startLine) - Math.abs(b + 1 - place.startLine)), room);
    }
    return lines;
}

function showHits(lines: LineSelection, ranking: LineRanking, targets: SourceFile[], appetite: Appetite): void {
    const best = ranking.take(() => true);
    if (!best) {
        return;
    }
    const others = targets.filter(file => file !== best.file).flatMap(target => ranking.take(({ file }) => file === target) ?? []);
    // The function that a request is chiefly about is worth more room.
    showHit(lines, best, { ...appetite, wholeFunction: appetite.wholeFunction * (best.file.definedAt(best.line) ? 1.6 : 1) });
    others.forEach(hit => showHit(lines, hit, appetite));
    for (let count = 1; count < MAX_HITS; count++) {
        const hit = ranking.take(
            ({ file, line, score }) => score >= best.score * appetite.share && !lines.has(file, line),
            best.score * appetite.news
        );
        if (!hit) {
            return;
        }
        showHit(lines, hit, appetite);
    }
}

function showHit(lines: LineSelection, { file, line }: RankedLine, { wholeFunction, margin }: Appetite): void {
    // Comments are costly, and only worth it where they are the hit.
    const code = (range: number[]): number[] => range.filter(other => other === line || !(file.isComment(other) || file.isBlank(other)));
    const unit = file.definedAt(line) ?? file.enclosing(line);
    const isStart = unit?.startLine === line + 1;
    const whole = unit && code(linesOf(unit));
    if (whole && lines.add(file, whole, isStart && unit.kind !== 'class' ? wholeFunction : wholeFunction / 2)) {
        return;
    }
    const around = whole && unit.kind === 'function' ? whole : code(within(file, line - 40, line + 40));
    const at = around.indexOf(line);
    // A comment or a heading speaks of what follows it.
    const ahead = isStart || file.isComment(line) ? 3 : 1;
    for (let reach = file.isProse ? Math.min(1, margin) : margin; reach >= 0; reach--) {
        const window = around.slice(Math.max(0, at - (ahead > 1 ? 0 : reach)), at + reach * ahead + 1);
        if (lines.add(file, [...whole && unit.kind === 'function' ? [unit.startLine - 1] : [], ...window])) {
            return;
        }
    }
}

/** Adds the definitions that the chosen lines use, the smallest first. */
function showReferences(lines: LineSelection, pool: SourceFile[], room: number): void {
    const used = new Set(lines.files.flatMap(file => file.isProse ? [] : lines.linesIn(file).flatMap(line => identifiersIn(file.lines[line]))));
    const references = pool
        .flatMap(file => file.definitions.filter(({ name }) => used.has(name)).map(definition => {
            const body = linesOf(definition).filter(line => !file.isComment(line));
            return { file, body, cost: lines.costOf(file, body) };
        }))
        .filter(({ file, body }) => lines.files.includes(file) && !/\brequire\(/.test(file.lines[body[0]]))
        .sort((a, b) => a.cost - b.cost);
    let left = room;
    for (const { file, body, cost } of references) {
        left -= lines.add(file, body, left) ? cost : 0;
    }
}

/** For a file in which nothing stands out: all of it, or else its outline, start and end. */
function showOverview(lines: LineSelection, file: SourceFile, room: number): void {
    if (!lines.add(file, allLines(file), room)) {
        const isHeading = (line: number): boolean =>
            file.isProse ? file.lines[line].startsWith('#') : (file.definedAt(line)?.kind ?? 'value') !== 'value';
        lines.addWhileRoom(file, allLines(file).filter(isHeading), room / 2);
        lines.addWhileRoom(file, allLines(file), room / 3);
        lines.addWhileRoom(file, allLines(file).reverse(), room / 6);
    }
}

function allLines(file: SourceFile): number[] {
    return [...file.lines.keys()];
}

function within(file: SourceFile, first: number, last: number): number[] {
    return allLines(file).slice(Math.max(0, first), Math.max(0, last + 1));
}
