import type { Excerpt, UserRequest } from '../agent/events';
import type { ProjectFiles } from '../agent/project-files';
import { clipMiddle } from '../text/lines';
import { findNamedFiles, isUnignored, priorOf, searchFiles, type NamedFile } from './candidate-files';
import { chooseLines, EDGE_LINE, type Place, type Purpose } from './choose-lines';
import { loadImports } from './imports';
import { LineRanking } from './rank-lines';
import { SourceFile } from './source-file';
import { termsOf, type Term } from './terms';

const SEARCHED_FILES = 8;
export const MAX_REQUEST_LENGTH = 4000;
const ABOUT_PROJECT = /\b(project|projekt|repo|codebase)/i;
const PRIOR = { named: 1, imported: 0.8, recent: 0.9, found: 0.7, foundBesideNamed: 0.4 };

export type Passage = Pick<Excerpt, 'path' | 'text'>;

export interface ExcerptQuery {
    request: UserRequest;
    purpose: Purpose;
    named: NamedFile[];
    /** What the chat was last about, for a request that leans on it. */
    recent?: Passage[];
    /** Supplies more words to look for when few of the request's own are in the code. */
    moreWords?: () => Promise<string>;
}

export interface FoundExcerpts {
    excerpts: Excerpt[];
    /** Whether the excerpts hold what the request speaks of, as far as code can tell. */
    isOnTarget: boolean;
    /** The length in lines of each file that has an excerpt. */
    lineCounts: Map<string, number>;
}

/** Finds the lines that a request is about. It never asks, so it shows no secrets, and an ignored file only if the request names it. */
export async function findExcerpts(files: ProjectFiles, { request, purpose, named, recent = [], moreWords }: ExcerptQuery): Promise<FoundExcerpts> {
    const text = clipMiddle(request.text, MAX_REQUEST_LENGTH);
    const pool = new FilePool(files);
    const selected = await pool.add(request.selection ? [request.selection.path] : [], PRIOR.named);
    const isAboutProject = named.length + selected.length === 0 && purpose !== 'bug' && purpose !== 'edit' && ABOUT_PROJECT.test(text);
    const targets = await pool.add((isAboutProject ? await findNamedFiles(files, 'readme') : named).flatMap(({ paths }) => paths), PRIOR.named);
    const atHand = targets.length + selected.length > 0 ? [] : await pool.add([
        ...recent.map(({ path }) => path), ...request.activeFile && await isUnignored(files, request.activeFile) ? [request.activeFile] : []
    ], PRIOR.recent);
    if (purpose === 'bug') {
        await pool.addImports([...selected, ...targets]);
    }

    const words = named.reduce((rest, { mention }) => rest.replaceAll(mention, ' '), text).replace(EDGE_LINE, ' ');
    // "The readme" is often named only in passing.
    const isAnchored = selected.length > 0 || purpose === 'create' || (targets.length > 0 && named.some(({ mention }) => /[./]/.test(mention)));
    let terms = termsOf(words);
    let ranking = await pool.rank(terms, isAnchored, purpose);
    if (moreWords && selected.length === 0 && purpose !== 'create' && isPoorlyMatched(terms, ranking, purpose)) {
        terms = termsOf(`${await moreWords()} ${words}`);
        ranking = await pool.rank(terms, isAnchored, purpose);
    }

    const lines = chooseLines({
        text, purpose, ranking, targets, atHand,
        pool: pool.all,
        selection: request.selection && selected[0] && { ...request.selection, file: selected[0] },
        recent: terms.some(term => term.kind === 'name' && ranking.has(term)) ? [] : recent.flatMap(passage => locate(passage, atHand))
    });
    const isOnTarget = selected.length > 0 || ranking.lines.length > 0 || (isAnchored && (EDGE_LINE.test(text) || terms.length < 2));
    return { excerpts: lines.toExcerpts(), isOnTarget, lineCounts: new Map(lines.files.map(file => [file.path, file.lines.length])) };
}

function locate({ path, text }: Passage, candidates: SourceFile[]): Place[] {
    return candidates.filter(file => file.path === path).flatMap(file => {
        const whole = file.lines.join('\n');
        const offset = whole.indexOf(text.trim());
        const startLine = whole.slice(0, offset).split('\n').length;
        return offset < 0 ? [] : [{ file, startLine, endLine: startLine + text.trim().split('\n').length - 1 }];
    });
}

/** A sign that the request is in another language than the code, or in other words. */
function isPoorlyMatched(terms: Term[], ranking: LineRanking, purpose: Purpose): boolean {
    const words = terms.filter(term => term.kind === 'word' && !/\d/.test(term.text));
    const hasExact = purpose !== 'bug' && terms.some(term => (term.kind !== 'word' || /\d{3}/.test(term.text)) && ranking.has(term));
    return !hasExact && words.length > 2 && words.filter(term => ranking.has(term)).length < words.length / 3;
}

/** The files whose lines compete, each with how likely it is on its own. */
class FilePool {
    private readonly priors = new Map<SourceFile, number>();

    constructor(private readonly files: ProjectFiles) { }

    get all(): SourceFile[] {
        return [...this.priors.keys()];
    }

    async add(paths: string[], prior: number, byKindOfFile: boolean = false): Promise<SourceFile[]> {
        const loaded = await Promise.all(
            [...new Set(paths)].map(path => this.all.find(file => file.path === path) ?? SourceFile.load(this.files, path))
        );
        return loaded.flatMap(file => file ? [this.keep(file, prior * (byKindOfFile ? priorOf(file.path) : 1))] : []);
    }

    async addImports(importers: SourceFile[]): Promise<void> {
        const imported = await Promise.all(importers.map(file => loadImports(this.files, file)));
        imported.flat().forEach(file => this.keep(file, PRIOR.imported));
    }

    /** Searches the project unless the files at hand have what the request names. */
    async rank(terms: Term[], isAnchored: boolean, purpose: Purpose): Promise<LineRanking> {
        const near = new LineRanking(this.priors, terms);
        const exact = terms.filter(term => term.kind !== 'word');
        if (isAnchored && (purpose === 'create' || exact.length === 0 || exact.some(term => near.has(term)))) {
            return near;
        }
        const search = (wanted: Term[]): Promise<string[]> => searchFiles(this.files, wanted, SEARCHED_FILES).catch(() => []);
        const words = terms.filter(term => term.kind === 'word').sort((a, b) => b.text.length - a.text.length);
        const byExact = await search(exact);
        const isEnough = isAnchored || (purpose !== 'bug' && byExact.some(path => priorOf(path) === 1));
        const found = await this.add([...byExact, ...isEnough ? [] : await search(words)], isAnchored ? PRIOR.foundBesideNamed : PRIOR.found, true);
        if (purpose === 'bug') {
            await this.addImports(found.filter(file => !file.isProse).slice(0, 2));
        }
        return new LineRanking(this.priors, terms);
    }

    private keep(file: SourceFile, prior: number): SourceFile {
        const known = this.all.find(other => other.path === file.path);
        if (!known) {
            this.priors.set(file, prior);
        }
        return known ?? file;
    }
}
