import { createHash } from 'node:crypto';
import { createReadStream, existsSync } from 'node:fs';
import { readFile, stat, writeFile } from 'node:fs/promises';
import { availableParallelism, cpus } from 'node:os';
import * as path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { cachedFolder } from '../tasks/packages';
import { ask, EngineAddress } from './engine-address';

/** What a figure was measured on. */
export interface Identity {
    build: string;
    model: string;
    sha256: string;
    device: string;
    contextSize: number;
}

interface Props {
    build_info?: string;
    model_path?: string;
    default_generation_settings: { n_ctx: number };
}

export async function identify(engine: EngineAddress, device: string): Promise<Identity> {
    const props = await ask<Props>(engine, '/props');
    const { build_info: build = 'unknown', model_path: model = 'unknown', default_generation_settings: settings } = props;
    const sha256 = existsSync(model) ? await sha256Of(model) : 'unknown (the file is not on this computer)';
    return { build, model: path.basename(model), sha256, device, contextSize: settings.n_ctx };
}

export function describeIdentity({ build, model, sha256, device, contextSize }: Identity): string {
    return `engine ${build}, context ${contextSize}; model ${model}, sha256 ${sha256}; device ${device}`;
}

export function thisComputer(): string {
    return `${cpus()[0].model.trim()}, ${availableParallelism()} cores`;
}

/** Hashed once for each state of the file, since a model has gigabytes. */
export async function sha256Of(file: string): Promise<string> {
    const { ino, size, mtimeMs } = await stat(file);
    const known = await cachedFolder(path.join('hashes', `${ino}-${size}-${mtimeMs}`), async folder => {
        const hash = createHash('sha256');
        await pipeline(createReadStream(file), hash);
        await writeFile(path.join(folder, 'sha256'), hash.digest('hex'));
    });
    return readFile(path.join(known, 'sha256'), 'utf8');
}
