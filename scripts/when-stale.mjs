import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';

/**
 * Calls `make` unless `output` (a folder) was made from these very `inputs` (files and folders).
 * Contents decide, since a Git checkout changes time stamps at will. Tests are not inputs.
 */
export async function whenStale(output, inputs, make) {
    const stamp = `${output}.stamp`;
    const current = fingerprint(inputs);
    if (existsSync(output) && existsSync(stamp) && readFileSync(stamp, 'utf8') === current) {
        return;
    }
    rmSync(stamp, { force: true });
    rmSync(output, { force: true, recursive: true });
    mkdirSync(output, { recursive: true });
    await make();
    writeFileSync(stamp, current);
}

function fingerprint(inputs) {
    const hash = createHash('sha256');
    for (const input of inputs) {
        const names = statSync(input).isDirectory() ? readdirSync(input, { recursive: true }).sort() : [''];
        for (const name of names.filter(candidate => !/\.spec\.\w+$/.test(candidate))) {
            const file = path.join(input, name);
            if (statSync(file).isFile()) {
                hash.update(`${name}\0`).update(readFileSync(file));
            }
        }
    }
    return hash.digest('hex');
}
