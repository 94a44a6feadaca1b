import { execFile } from 'node:child_process';
import * as path from 'node:path';
import { promisify } from 'node:util';
import { sha256Of, thisComputer } from '../engine/identity';
import { llamaBench, Profile, profileOf, programOf } from '../engine/profile';
import { count, Options } from '../options';
import { publish } from '../report/run-folder';
import { figure, table } from '../report/tables';
import { unpacked } from '../tasks/packages';

const CORPUS = { package: 'commander@12.1.0', file: 'Readme.md' };
const CHUNK_TOKENS = '512';

/** `more` goes to llama-bench. */
export async function measureSpeed(options: Options, more: string[]): Promise<void> {
    const profile = await profileOf(options);
    const repeats = count(options, 'repeats');
    const unlessGiven = (flag: string, value: string): string[] => more.includes(flag) ? [] : [flag, value];
    const rows = await llamaBench(profile, [...unlessGiven('-p', '512'), ...unlessGiven('-n', '128'), '-r', String(repeats), ...more]);
    const [{ build_number: build, build_commit: commit, model_type: type, backends, cpu_info: cpu, gpu_info: gpu }] = rows;
    const engine = `engine b${build}-${commit} (${backends}); ${await modelOf(profile)}, ${type}; device ${[cpu, gpu].filter(Boolean).join(', ')}`;
    publish(options, `llama-bench ${more.join(' ')}; repeats ${repeats}; ${engine}`, table([
        ['', 'threads', 'tokens/s', 'deviation'],
        ...rows.map(row => [
            row.n_prompt > 0 ? `read ${row.n_prompt}` : `write ${row.n_gen}`, String(row.n_threads), figure(row.avg_ts), figure(row.stddev_ts)
        ])
    ]));
}

/** `more` goes to llama-perplexity. */
export async function measurePerplexity(options: Options, more: string[]): Promise<void> {
    const profile = await profileOf(options);
    const program = programOf(profile, 'llama-perplexity');
    const run = async (...args: string[]): Promise<string> => {
        const { stdout, stderr } = await promisify(execFile)(program, args, { maxBuffer: 2 ** 28 });
        return stdout + stderr;
    };
    const corpus = path.join(await unpacked(CORPUS.package), CORPUS.file);
    const output = await run('-m', profile.model, '-f', corpus, '-c', CHUNK_TOKENS, '-b', CHUNK_TOKENS, ...profile.extraArguments, ...more);
    const [, value, error] = /Final estimate: PPL = (\S+) \+\/- (\S+)/.exec(output) ?? [];
    if (!value) {
        throw new Error(`llama-perplexity gave no result:\n${output.slice(-2000)}`);
    }
    const build = /version: (.*)/.exec(await run('--version'))?.[1];
    const device = options.device ?? `the engine's choice on ${thisComputer()}`;
    const engine = `engine ${build}; ${await modelOf(profile)}; device ${device}`;
    publish(options, `llama-perplexity -c ${CHUNK_TOKENS} ${more.join(' ')}; repeats 1; ${engine}`, table([
        ['corpus', 'chunks', 'perplexity', 'error'],
        [`${CORPUS.file} of ${CORPUS.package}`, /over (\d+) chunks/.exec(output)?.[1] ?? '-', value, error]
    ]));
}

async function modelOf({ model }: Profile): Promise<string> {
    return `model ${path.basename(model)}, sha256 ${await sha256Of(model)}`;
}
