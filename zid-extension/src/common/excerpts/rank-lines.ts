import { MAX_LINE_LENGTH, type SourceFile } from './source-file';
import { identifiersIn, stemsIn, type Term } from './terms';

const KIND_WEIGHT = { name: 2, quote: 2, word: 1 };
/** How much a term counts for a line, by where it stands. */
const STRENGTH = { defined: 2, inName: 1.3, own: 1, inComment: 0.7, inDocs: 0.6, inEnclosingName: 0.6, inPath: 0.4, nearby: 0.35 };
const NEARBY_LINES = 2;
/** What is left of a term's weight once a chosen line has it, so that each part of a request gets its turn. */
const COVERED = 0.5;

type Evidence = Map<Term, number>;

export interface RankedLine {
    file: SourceFile;
    line: number;
    score: number;
}

interface Candidate extends Omit<RankedLine, 'score'> {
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
            const matches = file.lines.map(line => line.length > MAX_LINE_LENGTH ? [] : this.termsIn(line));
            const inPath = this.termsIn(file.path);
            matches.flat().forEach(term => counts.set(term, (counts.get(term) ?? 0) + 1));
            lineCount += matches.length;
            matches.forEach((_, line) => {
                const evidence = this.evidenceFor(file, line, matches, inPath);
                if (evidence) {
                    this.candidates.push({ file, line, evidence, prior: prior / (1 + file.lines[line].trim().length / 400) });
                }
            });
        }
        counts.forEach((count, term) => this.weights.set(term, KIND_WEIGHT[term.kind] * Math.log(1 + Math.max(lineCount, 200) / count)));
    }

    has(term: Term): boolean {
        return this.weights.has(term);
    }

    /** Takes the best of the lines that `isOpen` accepts. */
    take(isOpen: (file: SourceFile, line: number) => boolean): RankedLine | undefined {
        let best: (Candidate & RankedLine) | undefined;
        for (const candidate of this.candidates) {
            let sum = 0;
            candidate.evidence.forEach((strength, term) => sum += strength * (this.weights.get(term) ?? 0));
            const score = sum * candidate.prior;
            if (score > (best?.score ?? 0) && isOpen(candidate.file, candidate.line)) {
                best = { ...candidate, score };
            }
        }
        best?.evidence.forEach((strength, term) => {
            if (strength >= STRENGTH.inComment && this.has(term)) {
                this.weights.set(term, (this.weights.get(term) ?? 0) * (best.file.isComment(best.line) ? 1 : COVERED));
            }
        });
        return best;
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
