import { once } from 'node:events';
import { openSync } from 'node:fs';
import { clearLine, clearScreenDown, createInterface, cursorTo, moveCursor } from 'node:readline';
import type { Readable, Writable } from 'node:stream';
import { setTimeout as delay } from 'node:timers/promises';
import { ReadStream, type WriteStream } from 'node:tty';
import { styleText } from 'node:util';
import { printable } from './printable';

type Output = Writable & Partial<Pick<WriteStream, 'isTTY' | 'columns' | 'hasColors'>>;

export interface Streams {
    stdin: Readable & { isTTY?: boolean };
    stdout: Output;
    stderr: Output;
}

export type Style = 'dim' | 'bold' | 'red' | 'green' | 'yellow' | 'cyan';

const USUAL_COLUMNS = 80;
const TYPE_AHEAD_MS = 50;
const CONSOLE = process.platform === 'win32' ? '\\\\.\\CONIN$' : '/dev/tty';

/** The one way to the screen, so that no text gets there unfiltered. Answers go to standard output, all else to standard error. */
export class Terminal {
    /** What was printed since the last note. */
    private block = '';
    private showsStatus = false;

    constructor(private readonly streams: Streams) { }

    /** Whether someone watches the answer arrive. */
    get isLive(): boolean {
        return this.streams.stdout.isTTY === true;
    }

    print(text: string): void {
        this.clearStatus();
        this.streams.stdout.write(printable(text));
        this.block += this.isLive ? printable(text) : '';
    }

    /** Ends the block of printed text, so that whatever follows starts on a line of its own. */
    endBlock(): void {
        if (this.block && !this.block.endsWith('\n')) {
            this.streams.stdout.write('\n');
        }
        this.block = '';
    }

    eraseBlock(): void {
        if (this.block) {
            const { stdout } = this.streams;
            const columns = stdout.columns || USUAL_COLUMNS;
            const rows = this.block.split('\n').reduce((sum, line) => sum + Math.max(1, Math.ceil(line.length / columns)), 0);
            cursorTo(stdout, 0);
            moveCursor(stdout, 0, 1 - rows);
            clearScreenDown(stdout);
            this.block = '';
        }
    }

    note(text: string, style?: Style): void {
        this.inform(`${this.styled(text, style)}\n`);
    }

    /** A line that the next output replaces. It is not shown in a log, or in the middle of an answer. */
    status(text: string): void {
        const { stderr } = this.streams;
        if (stderr.isTTY && !this.block) {
            this.inform(this.styled(printable(text).replace(/\s+/g, ' ').slice(0, (stderr.columns || USUAL_COLUMNS) - 1), 'dim'));
            this.showsStatus = true;
        }
    }

    clearStatus(): void {
        if (this.showsStatus) {
            cursorTo(this.streams.stderr, 0);
            clearLine(this.streams.stderr, 0);
            this.showsStatus = false;
        }
    }

    /** The line that the user types; empty after Ctrl+D or an abort; `undefined` if there is nobody to ask. */
    async ask(question: string, signal: AbortSignal): Promise<string | undefined> {
        const input = this.keyboard();
        if (!input) {
            return undefined;
        }
        // Not as a terminal: the system then edits the line, and Ctrl+C stays a signal.
        const lines = createInterface({ input, terminal: false, signal });
        const closed = once(lines, 'close');
        // What was typed before the question is no answer to it.
        await delay(TYPE_AHEAD_MS);
        this.inform(`${this.styled(question, 'bold')} `);
        const [line] = await Promise.race([once(lines, 'line'), closed]);
        lines.close();
        if (input !== this.streams.stdin) {
            input.destroy();
        }
        if (line === undefined) {
            this.inform('\n');
        }
        return line ?? '';
    }

    /** Piped input is never taken for the user's word. */
    private keyboard(): Readable | undefined {
        const { stdin, stderr } = this.streams;
        if (!stderr.isTTY) {
            return undefined;
        }
        try {
            return stdin.isTTY && stdin.readable ? stdin : new ReadStream(openSync(CONSOLE, 'r+'));
        } catch {
            return undefined;
        }
    }

    private inform(text: string): void {
        this.clearStatus();
        this.endBlock();
        this.streams.stderr.write(text);
    }

    private styled(text: string, style?: Style): string {
        return style && this.streams.stderr.hasColors?.() ? styleText(style, printable(text), { validateStream: false }) : printable(text);
    }
}
