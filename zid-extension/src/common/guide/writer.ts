import type { ChatMessage } from '../agent/chat-model';
import type { Excerpt } from '../agent/events';
import type { ProjectFiles, TextFile } from '../agent/project-files';
import type { TurnModel } from '../agent/turn-model';
import { formatByFile } from '../excerpts/format-excerpts';
import { diffGrammar, NONE, parseDiff, type LineEdit } from './diff-reply';
import { alternate } from './examples';
import { toReplacements, type Rewrite } from './replacements';
import { WRITER_PREFIX } from './writer-prefix';

export interface WritingTask {
    /** The user's words. */
    request: string;
    excerpts: Excerpt[];
    /** The project's instructions. They come first, so that they stay in the cache. */
    instructions?: string;
    /** What the request leans on: the turn before, a plan, the parts already done. */
    background?: string;
}

export interface FileRewrite extends Rewrite {
    file: TextFile;
}

const ATTEMPTS = 3;
const MAX_DIFF_TOKENS = 1500;
const FENCE = '```';

/** Asks for edits and new files in side requests, under a prefix of examples, so that the chat keeps its cache and its room. */
export class Writer {
    constructor(private readonly model: TurnModel, private readonly files: ProjectFiles) { }

    /** An edit that changes something and breaks no syntax, or `undefined`. Nothing is written. */
    async edit(label: 'Change' | 'Bug', task: WritingTask, isBarred = (_path: string, _line: number): boolean => false): Promise<FileRewrite[] | undefined> {
        const turns = [describe(label, task)];
        const futile: LineEdit[] = [];
        for (let attempt = 0; attempt < ATTEMPTS && task.excerpts.length > 0; attempt++) {
            const grammar = diffGrammar(task.excerpts, (path, line) => isBarred(path, line) || futile.some(edit => edit.path === path && edit.startLine === line));
            const reply = await this.ask('edit', turns, grammar, MAX_DIFF_TOKENS);
            const edits = reply === undefined || reply === NONE ? [] : parseDiff(reply, task.excerpts);
            const rewrites = await this.rewrite(edits);
            if (!reply || !rewrites) {
                return undefined;
            }
            if (rewrites.length === 0) {
                futile.push(...edits);
                continue;
            }
            const problem = (await Promise.all(rewrites.map(({ file, text }) => this.newProblem(file.path, file.text, text)))).find(Boolean);
            if (!problem) {
                return rewrites;
            }
            turns.push(reply, `Not applied, as it breaks the syntax: ${problem}. Give the diff again, corrected.`);
        }
        return undefined;
    }

    /** The content of a new file that parses, or `undefined`. */
    async create(path: string, task: WritingTask): Promise<string | undefined> {
        const line = /\.(md|markdown|mdx)$/i.test(path) ? '[^\\n]*' : '([^`\\n] [^\\n]* | "`" [^`\\n] [^\\n]*)?';
        const turns = [describe(`Create ${path}`, task)];
        for (let attempt = 1; attempt < ATTEMPTS; attempt++) {
            const reply = await this.ask('create', turns, `root ::= "${FENCE}" [a-z]* "\\n" (${line} "\\n")* "${FENCE}"`);
            if (reply === undefined) {
                return undefined;
            }
            const content = reply.slice(reply.indexOf('\n') + 1, -FENCE.length);
            const problem = await this.newProblem(path, '', content);
            if (!problem) {
                return content;
            }
            turns.push(reply, `Not saved, as the syntax is wrong: ${problem}. Give the file again, corrected.`);
        }
        return undefined;
    }

    private async ask(purpose: string, turns: string[], grammar: string, maxTokens?: number): Promise<string | undefined> {
        const messages: ChatMessage[] = [...WRITER_PREFIX, ...alternate(turns)];
        const reply = await this.model.ask({ purpose, messages, grammar, maxTokens, temperature: 0 });
        return reply.stop.reason === 'end' ? reply.text.trimStart() : undefined;
    }

    /** One for each file that the edits change; `undefined` if there are no edits, or a file changed meanwhile. */
    private async rewrite(edits: LineEdit[]): Promise<FileRewrite[] | undefined> {
        const rewrites: FileRewrite[] = [];
        for (const path of new Set(edits.map(edit => edit.path))) {
            const file = await this.files.read(path);
            const rewrite = toReplacements(file.text, edits.filter(edit => edit.path === path));
            if (!rewrite) {
                return undefined;
            }
            rewrites.push({ ...rewrite, file });
        }
        return edits.length > 0 ? rewrites.filter(({ replacements }) => replacements.length > 0) : undefined;
    }

    private async newProblem(path: string, before: string, after: string): Promise<string | undefined> {
        const [problem] = await this.files.syntaxProblems(path, after);
        return problem && (before === '' || (await this.files.syntaxProblems(path, before)).length === 0) ? problem.message : undefined;
    }
}

function describe(label: string, { request, excerpts, instructions, background }: WritingTask): string {
    return [instructions, formatByFile(excerpts), background, `${label}: ${request}`].filter(Boolean).join('\n');
}
