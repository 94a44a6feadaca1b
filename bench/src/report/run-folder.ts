import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import * as path from 'node:path';
import { Exchange } from '../engine/exchange';
import { BENCH } from '../folders';
import { TaskRun } from '../task-runner';
import { RunResult } from './result';
import { taskLine, totals } from './tables';
import { Transcript } from './transcript';

/** A run's raw record, written as it goes, so that an interrupted run keeps what it measured. */
export class RunFolder {
    readonly path: string;
    private transcript = new Transcript();

    constructor(name: string = new Date().toISOString().slice(0, 19).replaceAll(':', '-')) {
        this.path = path.join(BENCH, 'runs', name);
        mkdirSync(this.path, { recursive: true });
    }

    saveWarmUp(exchanges: Exchange[]): void {
        this.transcript = new Transcript();
        this.write('warm-up.txt', this.transcript.ofFixedPrompts(exchanges));
    }

    saveTask({ result, turns, diff }: TaskRun): void {
        const name = result.repeat === 1 ? result.id : `${result.id}.${result.repeat}`;
        const jsonLines = (values: object[]): string => values.map(value => JSON.stringify(value)).join('\n');
        this.write(`${name}.txt`, [taskLine(result), ...result.faults, '', this.transcript.ofTurns(turns), '=== DIFF', diff].join('\n'));
        this.write(`${name}.events.jsonl`, jsonLines(turns.flatMap(turn => turn.events)));
        this.write(`${name}.requests.jsonl`, jsonLines(turns.flatMap(turn => turn.exchanges)));
    }

    saveResult(result: RunResult): void {
        this.write('result.json', JSON.stringify(result, undefined, 2));
        this.write('summary.txt', `${result.tasks.map(taskLine).join('\n')}\n\n${totals(result)}`);
    }

    write(name: string, text: string): void {
        writeFileSync(path.join(this.path, name), `${text}\n`);
    }
}

export function readResult(name: string): RunResult {
    return JSON.parse(readFileSync(path.join(BENCH, 'runs', name, 'result.json'), 'utf8'));
}

/** Prints a measurement under the line that says what it was made on, and keeps both. */
export function publish({ name }: { name?: string }, conditions: string, figures: string): RunFolder {
    const folder = new RunFolder(name);
    const text = `${conditions}\n\n${figures}`;
    folder.write('summary.txt', text);
    console.log(text);
    return folder;
}
