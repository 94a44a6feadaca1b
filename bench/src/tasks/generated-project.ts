import { mkdirSync, writeFileSync } from 'node:fs';
import * as path from 'node:path';
import { outputOf } from '../programs';

const FILES_A_FOLDER = 100;

/** Fills a folder with small modules, each of which calls the one before it, and makes it a Git repository. */
export async function generateProject(folder: string, files: number): Promise<void> {
    for (let index = 0; index < files; index++) {
        const file = path.join(folder, modulePath(index));
        const before = Math.max(index - 1, 0);
        if (index % FILES_A_FOLDER === 0) {
            mkdirSync(path.dirname(file), { recursive: true });
        }
        writeFileSync(file, [
            `const { priceOrder${before} } = require('../../${modulePath(before)}');`,
            '',
            `function priceOrder${index}(order) {`,
            `    const limit = ${index % 977};`,
            `    return order.total > limit ? priceOrder${before}(order) : order.total;`,
            '}',
            '',
            `module.exports = { priceOrder${index} };`,
            ''
        ].join('\n'));
    }
    await outputOf('git', ['init', '--quiet', '--template=', folder]);
}

export function modulePath(index: number): string {
    return `src/part-${Math.floor(index / FILES_A_FOLDER)}/order-${index}.js`;
}
