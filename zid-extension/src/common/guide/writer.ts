import type { ChatRequest } from '../agent/chat-model';
import type { Excerpt } from '../agent/events';
import { estimateTokens } from '../agent/history';
import type { ProjectFiles, TextFile } from '../agent/project-files';
import type { TurnModel } from '../agent/turn-model';
import { formatByFile } from '../excerpts/format-excerpts';
import { withoutFrames } from '../excerpts/stack-trace';
import { isDocument } from '../text/file-kinds';
import type { LineEdit } from '../text/line-edit';
import { placeAddition } from './addition';
import { ADDITION_GRAMMAR, diffGrammar, GUARD_GRAMMAR, NONE, parseDiff, type DiffLimits, type Place } from './diff-reply';
import { alternate } from './examples';
import { excerptsOfStart, firstStatement, placeGuard, type GuardPlace } from './guard';
import { numberEdits, quotedEdits, spelledAsQuoted } from './quoted-edits';
import { toReplacements, type Rewrite } from './replacements';
import { beforeMusing, changesOnlyComments, declaresTwice, hasAddedAll, losingNothing, mended, tidied, withoutRemarks } from './slips';
import { importEdits } from './standard-imports';
import { asksForAbove, asksOnlyToAdd, asksOnlyToRemove } from './wording/edits';
import { partsOf } from './wording/kinds';
import { WRITER_PREFIX } from './writer-prefix';

export interface WritingTask {
    /** The user's words. */
    request: string;
    excerpts: Excerpt[];
    /** The project's instructions. They come first, so that they stay in the cache. */
    instructions?: string;
    /** What the request leans on: the turn before, a plan, the parts already done. */
    background?: string;
    /** The lines that the user selected for the change. */
    selected?: string;
    /** The lines at which no change may begin. */
    isBarred?: (place: Place) => boolean;
    /** One line is then written for one. */
    setsValue?: boolean;
    /** Tries a candidate. */
    passes?: (rewrites: FileRewrite[]) => Promise<boolean>;
}

export interface FileRewrite extends Rewrite {
    file: TextFile;
}

/** Watches a reply grow. Once the rest would be of no use, it gives the part to keep. */
type Cut = (written: string) => string | undefined;

/** One for each attempt. The same prompt is asked again, which costs no reading. More attempts bring more wrong edits than right ones. */
const TEMPERATURES = [0, 0.6];
/** Where a wrong edit is found out, more attempts cost only time. Each begins at another line. */
const TRIED_TEMPERATURES = [0, 0, 0];
/** In laptop seconds. No attempt begins after that. */
const RETRY_SECONDS = 10;
/** A model that has not found the place starts to rewrite what it sees. A longer diff is left to a plain round. */
const LIMITS = { Change: { maxHunks: 4, maxTokens: 160 }, Bug: { maxHunks: 1, maxRemoved: 2, maxAdded: 3, maxTokens: 100 } };
const REPEATS_LINE = /(\n\+[^\n]{12,200})\1$/;
const FENCE = '```';
/** The grammar, and the rules on wording, grow faster than their input. In characters and in lines. */
export const MAX_TASK_LENGTH = 16_000;
export const MAX_TASK_LINES = 400;

export function isTooLarge({ request, excerpts }: Pick<WritingTask, 'request' | 'excerpts'>): boolean {
    return request.length > MAX_TASK_LENGTH || excerpts.reduce((sum, { startLine, endLine }) => sum + endLine - startLine + 1, 0) > MAX_TASK_LINES;
}

export function wholeFileEdits(rewrites: FileRewrite[]): LineEdit[] {
    return rewrites.map(({ file, text }) => ({ path: file.path, startLine: 1, removed: file.text.split(/\r?\n/), added: text.split('\n') }));
}

function plusLines(reply: string): string[] {
    return reply.trimStart().split('\n').map(line => line.slice(1));
}

function withoutLastLine(text: string): string {
    return text.slice(0, text.lastIndexOf('\n'));
}

function shapeOf(label: keyof typeof LIMITS, { request, selected, setsValue }: WritingTask): Omit<DiffLimits, 'isBarred'> {
    if (selected) {
        return { maxHunks: Math.max(LIMITS.Change.maxHunks, selected.split('\n').length) };
    }
    return setsValue ? { maxHunks: Math.min(LIMITS.Change.maxHunks, partsOf(request)), maxRemoved: 1, maxAdded: 1 } : LIMITS[label];
}

/** Asks for edits and new files in side requests, under a prefix of examples, so that the chat keeps its cache and its room. */
export class Writer {
    constructor(private readonly model: TurnModel, private readonly files: ProjectFiles) { }

    /** An edit that changes something and breaks no syntax. Empty if the model finds nothing to change, `undefined` if it fails. */
    async edit(label: 'Change' | 'Bug', task: WritingTask): Promise<FileRewrite[] | undefined> {
        const numbers = task.setsValue ? numberEdits(task.request, task.excerpts, task.isBarred) : [];
        const quoted = label === 'Change' && await this.rewrite(numbers.length > 0 ? numbers : quotedEdits(task.request, task.excerpts));
        if (quoted && quoted.length > 0) {
            return quoted;
        }
        const onlyAdds = asksOnlyToAdd(task.request) && !task.selected;
        const futile: LineEdit[] = [];
        const isBarred = (place: Place): boolean => Boolean(task.isBarred?.(place))
            || futile.some(({ path, startLine }) => path === place.path && startLine === place.line);
        // The request may hold the new text, and a selection may be rewritten whole.
        const maxTokens = LIMITS[label].maxTokens + estimateTokens(task.request) + 3 * estimateTokens(task.selected ?? '');
        const shape = shapeOf(label, task);
        const cut: Cut = written => REPEATS_LINE.test(written) || (onlyAdds && hasAddedAll(written, task.excerpts))
            ? withoutLastLine(written)
            : label === 'Bug' ? beforeMusing(written) : undefined;
        const start = this.model.laptopSeconds;
        for (const temperature of task.passes ? TRIED_TEMPERATURES : TEMPERATURES) {
            if (this.model.laptopSeconds - start > RETRY_SECONDS) {
                break;
            }
            const options = { purpose: 'edit', grammar: diffGrammar(task.excerpts, { ...shape, isBarred }), temperature, maxTokens };
            const reply = task.excerpts.length > 0 ? await this.ask(label, task, options, cut) : NONE;
            if (reply === undefined || reply === NONE) {
                return reply && temperature === 0 && futile.length === 0 ? [] : undefined;
            }
            const parsed = parseDiff(reply, task.excerpts, isBarred).map(edit => spelledAsQuoted(edit, task.request));
            const edits = onlyAdds
                ? losingNothing(parsed, task.excerpts, asksForAbove(task.request))
                : asksOnlyToRemove(task.request) ? parsed.map(withoutRemarks) : parsed;
            const rewrites = (await this.rewrite(edits))?.filter(({ file, text }) =>
                label === 'Change' || !changesOnlyComments({ removed: file.text.split(/\r?\n/), added: text.split('\n') }));
            if (rewrites?.length ? await task.passes?.(rewrites) ?? true : rewrites && label === 'Change') {
                return rewrites;
            }
            futile.push(...rewrites || task.passes ? edits : []);
        }
        return undefined;
    }

    /** A new function, which code puts in its place. Asked for a diff, a small model would write it over the lines that it sees. */
    async add(task: WritingTask): Promise<FileRewrite[] | undefined> {
        for (const temperature of TEMPERATURES) {
            const reply = await this.ask('Change', task, { purpose: 'edit', grammar: ADDITION_GRAMMAR, temperature });
            if (reply === undefined) {
                break;
            }
            const rewrites = await this.rewrite(await placeAddition(this.files, plusLines(reply), task.excerpts));
            if (rewrites) {
                return rewrites;
            }
        }
        return undefined;
    }

    /** A check at the start of a function, which code puts there. */
    async guard(place: GuardPlace, task: WritingTask): Promise<FileRewrite[] | undefined> {
        const options = { purpose: 'edit', grammar: GUARD_GRAMMAR, temperature: 0, maxTokens: LIMITS.Change.maxTokens };
        const cut: Cut = written => firstStatement(plusLines(written.replace(/\n\+\s*\w{0,3}$/, ''))).isOver ? withoutLastLine(written) : undefined;
        const reply = await this.ask(`First check in ${place.name}`, { ...task, excerpts: excerptsOfStart(place) }, options, cut);
        const rewrites = reply === undefined ? undefined : await this.rewrite(placeGuard(place, plusLines(reply)));
        return rewrites && await task.passes?.(rewrites) !== false ? rewrites : undefined;
    }

    /** The content of a new file that parses, or `undefined`. */
    async create(path: string, task: WritingTask): Promise<string | undefined> {
        const line = isDocument(path) ? '[^\\n]*' : '([^`\\n] [^\\n]* | "`" ([^`\\n] [^\\n]*)?)?';
        const grammar = `root ::= "${FENCE}" [a-z]* "\\n" (${line} "\\n")* "${FENCE}"`;
        for (const temperature of TEMPERATURES) {
            const reply = await this.ask(`Create ${path}`, task, { purpose: 'create', grammar, temperature });
            const content = reply?.slice(reply.indexOf('\n') + 1, -FENCE.length);
            if (content === undefined || (await this.files.syntaxProblems(path, content)).length === 0) {
                return content;
            }
        }
        return undefined;
    }

    private async ask(label: string, task: WritingTask, options: Omit<ChatRequest, 'messages'>, cut?: Cut): Promise<string | undefined> {
        const content = [task.instructions, formatByFile(task.excerpts), task.background, `${label}: ${withoutFrames(task.request)}`]
            .filter(Boolean)
            .join('\n');
        const messages = [...WRITER_PREFIX, ...alternate([content])];
        let kept: string | undefined;
        const reply = await this.model.ask({ ...options, messages }, undefined, written => (kept ??= cut?.(written)) !== undefined);
        return reply.stop.reason === 'end' ? (kept ?? reply.text).trimStart() : undefined;
    }

    /** One for each file that the edits change; `undefined` if there are none, or they do not fit a file. */
    async rewrite(edits: LineEdit[]): Promise<FileRewrite[] | undefined> {
        const paths = [...new Set(edits.map(({ path }) => path))];
        const rewrites = await Promise.all(paths.map(path => this.rewriteFile(path, edits.filter(edit => edit.path === path))));
        return paths.length > 0 && rewrites.every(rewrite => rewrite !== undefined)
            ? rewrites.filter(({ replacements }) => replacements.length > 0)
            : undefined;
    }

    private async rewriteFile(path: string, written: LineEdit[]): Promise<FileRewrite | undefined> {
        const file = await this.files.read(path);
        const lines = file.text.split(/\r?\n/);
        const edits = tidied(written, lines);
        const problemsIn = async (text: string): Promise<number> => (await this.files.syntaxProblems(file.path, text)).length;
        const problemsBefore = await problemsIn(file.text);
        for (const candidate of [edits, ...mended(edits, lines)]) {
            const rewrite = toReplacements(file.text, candidate);
            if (rewrite && !candidate.some(edit => declaresTwice(edit, lines)) && await problemsIn(rewrite.text) <= problemsBefore) {
                const imports = toReplacements(rewrite.text, importEdits(path, lines.join('\n'), rewrite.text)) ?? { ...rewrite, replacements: [] };
                return { file, text: imports.text, replacements: [...rewrite.replacements, ...imports.replacements] };
            }
        }
        return undefined;
    }
}
