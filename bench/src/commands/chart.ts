import { writeFile } from 'node:fs/promises';
import * as path from 'node:path';
import { CHECKOUT, userPath } from '../folders';
import { Options } from '../options';
import { chart } from '../report/chart';
import { readResult } from '../report/run-folder';

export async function drawChart({ out }: Options, runs: string[]): Promise<void> {
    if (runs.length === 0) {
        throw new Error('Name the runs to draw: folders in bench/runs.');
    }
    const file = out ? userPath(out) : path.join(CHECKOUT, 'docs', 'performance.svg');
    await writeFile(file, chart(runs.map(readResult)));
    console.log(file);
}
