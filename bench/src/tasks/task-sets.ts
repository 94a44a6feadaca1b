import { readdirSync, readFileSync } from 'node:fs';
import * as path from 'node:path';
import { BENCH, userPath } from '../folders';
import { readingTasks } from './reading-tasks';
import { SetTask, Task } from './task';

const FOLDER = path.join(BENCH, 'tasks');

export interface Selection {
    /** Parts of ids. */
    only?: string[];
    kinds?: string[];
}

export function setNames(): string[] {
    return [...readdirSync(FOLDER).map(file => path.basename(file, '.json')), 'reading'];
}

/** `set` is the name of a set, or the path of a JSON file of tasks. */
export function loadSet(set: string): SetTask[] {
    return tasksOf(set).map(task => ({ ...task, set: path.basename(set, '.json') }));
}

function tasksOf(set: string): Task[] {
    if (set.endsWith('.json')) {
        return JSON.parse(readFileSync(userPath(set), 'utf8'));
    }
    if (!setNames().includes(set)) {
        throw new Error(`There is no set "${set}". The sets are: ${setNames().join(', ')}.`);
    }
    return set === 'reading' ? readingTasks() : tasksOf(path.join(FOLDER, `${set}.json`));
}

export function select(tasks: SetTask[], { only, kinds }: Selection): SetTask[] {
    const chosen = tasks.filter(task => (only?.some(part => task.id.includes(part)) ?? true) && (kinds?.includes(task.kind) ?? true));
    if (chosen.length === 0) {
        throw new Error('No task fits that selection.');
    }
    return chosen;
}
