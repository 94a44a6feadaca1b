import type { SourceFile } from './source-file';
import { identifiersIn, stemsIn, type Term } from './terms';

const KIND_WEIGHT = { name: 2, quote: 2, word: 1 };
/** How much a term counts for a line, by where it stands. */
const STRENGTH = { defined: 2, inName: 1.3, assigned: 1.3, own: 1, inComment: 0.7, inDocs: 0.6, inEnclosingName: 0.6, inPath: 0.4, nearby: 0.35 };
const NEARBY_LINES = 2;
const TEST_PRIOR = 0.35;
const ASSIGNED = /([\w$]+)["']?\s*(?::=?|=)(?![=>:])/;
/** What is left of a term's weight once a chosen line has it, so that each part of a request gets its turn. */
const COVERED = 0.5;

type Evidence = Map<Term, number>;

export interface RankedLine {
    file: SourceFile;
    line: number;
    score: number;
}

interface Candidate extends RankedLine {
    evidence: Evidence;
    prior: number;
}

/** Orders the lines of some files by how well they fit a request. Rare terms count most. */
export class LineRanking {
    private readonly candidates: Candidate[] = [];
    private readonly weights = new Map<Term, number>();

    constructor(files: Map<SourceFile, number>, private readonly terms: Term[]) {
        const counts = new Map<Term, number>();
        let lineCount = 0;
        for (const [file, prior] of files) {
            const matches = file.lines.map(line => line.length > file.longestLine ? [] : this.termsIn(line));
            const inPath = this.termsIn(file.path);
            matches.filter((_, line) => !file.isTest(line)).flat().forEach(term => counts.set(term, (counts.get(term) ?? 0) + 1));
            lineCount += matches.length;
            matches.forEach((_, line) => {
                const evidence = this.evidenceFor(file, line, matches, inPath);
                if (evidence) {
                    const weight = prior * (file.isTest(line) ? TEST_PRIOR : 1) / (1 + file.lines[line].trim().length / 400);
                    this.candidates.push({ file, line, evidence, prior: weight, score: 0 });
                }
            });
        }
        counts.forEach((count, term) => this.weights.set(term, KIND_WEIGHT[term.kind] * Math.log(1 + Math.max(lineCount, 200) / count)));
        this.candidates.forEach(candidate => candidate.score = this.scoreNow(candidate));
    }

    get lines(): readonly RankedLine[] {
        return this.candidates;
    }

    has(term: Term): boolean {
        return this.weights.has(term);
    }

    /** Of the lines that `isOpen` accepts, takes the one that adds most to those taken before, and more than `least`. */
    take(isOpen: (line: RankedLine) => boolean, least: number = 0): RankedLine | undefined {
        let best: Candidate | undefined;
        let bestScore = least;
        for (const candidate of this.candidates) {
            const score = this.scoreNow(candidate);
            if (score > bestScore && isOpen(candidate)) {
                [best, bestScore] = [candidate, score];
            }
        }
        for (const [term, strength] of best?.evidence ?? []) {
            if (strength >= STRENGTH.own && this.has(term)) {
                this.weights.set(term, (this.weights.get(term) ?? 0) * COVERED);
            }
        }
        return best;
    }

    private scoreNow({ evidence, prior }: Candidate): number {
        let sum = 0;
        evidence.forEach((strength, term) => sum += strength * (this.weights.get(term) ?? 0));
        return sum * prior;
    }

    private termsIn(text: string): Term[] {
        const lower = text.toLowerCase();
        const present = this.terms.filter(term => lower.includes(term.text));
        if (present.length === 0) {
            return present;
        }
        const found = { name: identifiersIn(lower), word: [...stemsIn(text), ...stemsIn(lower)] };
        return present.filter(term => term.kind === 'quote' || found[term.kind].includes(term.text));
    }

    private evidenceFor(file: SourceFile, line: number, matches: Term[][], inPath: Term[]): Evidence | undefined {
        const evidence: Evidence = new Map();
        const add = (terms: Term[], strength: number): void => terms.forEach(term => evidence.set(term, Math.max(strength, evidence.get(term) ?? 0)));
        add(matches[line], file.isComment(line) ? STRENGTH.inComment : STRENGTH.own);
        if (evidence.size > 0 && !file.isComment(line) && !file.isProse) {
            add(this.termsIn(ASSIGNED.exec(file.lines[line])?.[1] ?? ''), STRENGTH.assigned);
        }
        const defined = file.definedAt(line);
        if (defined) {
            const inName = this.termsIn(defined.name);
            add(inName, STRENGTH.inName);
            add(inName.filter(term => term.kind === 'name' || stemsIn(defined.name).length === 1), STRENGTH.defined);
            for (let above = line - 1; above >= 0 && (file.isComment(above) || (above === line - 1 && file.isBlank(above))); above--) {
                add(matches[above], STRENGTH.inDocs);
            }
        }
        if (evidence.size === 0) {
            return undefined;
        }
        add(this.termsIn(file.enclosing(line)?.name ?? ''), STRENGTH.inEnclosingName);
        add(inPath, STRENGTH.inPath);
        add(matches.slice(Math.max(0, line - NEARBY_LINES), line + NEARBY_LINES + 1).flat(), STRENGTH.nearby);
        return evidence;
    }
}
