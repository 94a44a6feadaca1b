import type { ChatRequest } from '../agent/chat-model';
import type { Excerpt } from '../agent/events';
import { estimateTokens } from '../agent/history';
import type { ProjectFiles, TextFile } from '../agent/project-files';
import type { TurnModel } from '../agent/turn-model';
import { formatByFile } from '../excerpts/format-excerpts';
import { isDocument } from '../text/file-kinds';
import { placeAddition } from './addition';
import { ADDITION_GRAMMAR, diffGrammar, NONE, parseDiff, type LineEdit, type Place } from './diff-reply';
import { alternate } from './examples';
import { quotedEdits } from './quoted-edits';
import { toReplacements, type Rewrite } from './replacements';
import { changesOnlyComments, losingNothing, mended, tidied } from './slips';
import { asksForAbove, asksOnlyToAdd } from './wording';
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
    /** For a later part of a request: the lines at which no change may begin. */
    isBarred?: (place: Place) => boolean;
}

export interface FileRewrite extends Rewrite {
    file: TextFile;
}

/** One for each attempt. The same prompt is asked again, which costs no reading. More attempts bring more wrong edits than right ones. */
const TEMPERATURES = [0, 0.6];
/** A model that has not found the place starts to rewrite what it sees. A longer diff is left to a plain round. */
const LIMITS = { Change: { maxHunks: 6, maxTokens: 160 }, Bug: { maxHunks: 1, maxTokens: 80 } };
const FENCE = '```';
/** The grammar, and the rules on wording, grow faster than their input. In characters and in lines. */
export const MAX_TASK_LENGTH = 16_000;
export const MAX_TASK_LINES = 400;

export function isTooLarge({ request, excerpts }: Pick<WritingTask, 'request' | 'excerpts'>): boolean {
    return request.length > MAX_TASK_LENGTH || excerpts.reduce((sum, { startLine, endLine }) => sum + endLine - startLine + 1, 0) > MAX_TASK_LINES;
}

/** Asks for edits and new files in side requests, under a prefix of examples, so that the chat keeps its cache and its room. */
export class Writer {
    constructor(private readonly model: TurnModel, private readonly files: ProjectFiles) { }

    /** An edit that changes something and breaks no syntax. Empty if the model finds nothing to change, `undefined` if it fails. */
    async edit(label: 'Change' | 'Bug', task: WritingTask): Promise<FileRewrite[] | undefined> {
        const quoted = label === 'Change' && !task.isBarred ? await this.rewrite(quotedEdits(task.request, task.excerpts)) : undefined;
        if (quoted?.length) {
            return quoted;
        }
        const onlyAdds = asksOnlyToAdd(task.request) && !task.selected;
        const futile: LineEdit[] = [];
        const isBarred = (place: Place): boolean => Boolean(task.isBarred?.(place))
            || futile.some(({ path, startLine }) => path === place.path && startLine === place.line);
        // The request may hold the new text, and a selection may be rewritten whole.
        const maxTokens = LIMITS[label].maxTokens + estimateTokens(task.request) + 3 * estimateTokens(task.selected ?? '');
        const maxHunks = task.selected ? Math.max(LIMITS.Change.maxHunks, task.selected.split('\n').length) : LIMITS[label].maxHunks;
        for (const temperature of TEMPERATURES) {
            const grammar = diffGrammar(task.excerpts, { isBarred, maxHunks });
            const reply = task.excerpts.length > 0 ? await this.ask(label, task, { purpose: 'edit', grammar, temperature, maxTokens }) : NONE;
            if (reply === undefined || reply === NONE) {
                return reply && temperature === 0 ? [] : undefined;
            }
            const parsed = parseDiff(reply, task.excerpts);
            const edits = onlyAdds ? losingNothing(parsed, task.excerpts, asksForAbove(task.request)) : parsed;
            const rewrites = label === 'Bug' && edits.every(changesOnlyComments) ? [] : await this.rewrite(edits);
            if (rewrites?.length || (rewrites && label === 'Change')) {
                return rewrites;
            }
            futile.push(...rewrites ? edits : []);
        }
        return undefined;
    }

    /** A new function, which code puts in its place. Asked for a diff, a small model would write it over the lines that it sees. */
    async add(task: WritingTask): Promise<FileRewrite[] | undefined> {
        const reply = await this.ask('Change', task, { purpose: 'edit', grammar: ADDITION_GRAMMAR, temperature: 0 });
        const added = reply?.split('\n').map(line => line.slice(1));
        return added && this.rewrite(await placeAddition(this.files, added, task.excerpts));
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

    private async ask(label: string, task: WritingTask, options: Omit<ChatRequest, 'messages'>): Promise<string | undefined> {
        const content = [task.instructions, formatByFile(task.excerpts), task.background, `${label}: ${task.request}`].filter(Boolean).join('\n');
        const reply = await this.model.ask({ ...options, messages: [...WRITER_PREFIX, ...alternate([content])] });
        return reply.stop.reason === 'end' ? reply.text.trimStart() : undefined;
    }

    /** One for each file that the edits change; `undefined` if there are none, or they do not fit a file. */
    private async rewrite(edits: LineEdit[]): Promise<FileRewrite[] | undefined> {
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
            if (rewrite && await problemsIn(rewrite.text) <= problemsBefore) {
                return { ...rewrite, file };
            }
        }
        return undefined;
    }
}
