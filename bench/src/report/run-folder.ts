import { mkdirSync, writeFileSync } from 'node:fs';
import * as path from 'node:path';
import { BENCH } from '../folders';
import { MeteredTurn, TaskRun } from '../task-runner';
import { RunResult } from './result';
import { taskLine, totals } from './tables';
import { transcript } from './transcript';

/** A run's raw record, written as it goes, so that an interrupted run keeps what it measured. */
export class RunFolder {
    readonly path: string;

    constructor(name: string = new Date().toISOString().slice(0, 19).replaceAll(':', '-')) {
        this.path = path.join(BENCH, 'runs', name);
        mkdirSync(this.path, { recursive: true });
    }

    saveWarmUp(turn: MeteredTurn): void {
        this.write('warm-up.txt', transcript([turn]));
    }

    saveTask({ result, turns, diff }: TaskRun, warmUp: MeteredTurn): void {
        const name = result.repeat === 1 ? result.id : `${result.id}.${result.repeat}`;
        const jsonLines = (values: object[]): string => values.map(value => JSON.stringify(value)).join('\n');
        this.write(`${name}.txt`, [taskLine(result), ...result.faults, '', transcript(turns, [warmUp]), '=== DIFF', diff].join('\n'));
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
