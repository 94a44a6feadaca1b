import { Tokens } from '../engine/exchange';
import { Identity } from '../engine/identity';

export interface TaskResult extends Tokens {
    id: string;
    set: string;
    kind: string;
    repeat: number;
    solved: boolean;
    /** How the agent said that its last turn ended, or `timed-out` or `crashed`. */
    outcome: string;
    faults: string[];
    laptopSeconds: number;
    wallSeconds: number;
    firstTokenSeconds?: number;
    requests: number;
    /** New files that nobody asked for. */
    strayFiles: string[];
}

/** The content of a run's `result.json`. */
export interface RunResult {
    version: 1;
    agent: string;
    identity: Identity;
    repeats: number;
    tasks: TaskResult[];
}

export function setsOf(tasks: TaskResult[]): string[] {
    return [...new Set(tasks.map(task => task.set))];
}
