import { existsSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { FaultError } from '../../common/protocol/engine-fault';
import { executable } from './components';
import { type Gpu, parseGpus } from './devices';
import { diagnose, type Exit } from './diagnose';
import { runEngineProgram } from './engine-process';

/** A broken GPU driver can hang the listing. */
const LISTING_LIMIT_MS = 30_000;

/** The flags that this build takes. Rejects with a `FaultError` if it cannot start. */
export async function readFlags(server: string, env: NodeJS.ProcessEnv, signal: AbortSignal): Promise<Set<string>> {
    const { exit, stdout } = await capture(server, '--help', env, signal);
    signal.throwIfAborted();
    if (exit.reason !== 0) {
        const { kind, detail } = diagnose(exit);
        throw new FaultError(kind === 'crashed' ? 'cannot-run' : kind, detail);
    }
    return parseFlags(stdout);
}

function parseFlags(help: string): Set<string> {
    // An entry starts in the first column; its description is indented.
    const entries = help.split(/^(?=-)/m).filter(entry => !/has\s+been\s+removed/.test(entry));
    return new Set(entries.flatMap(entry => /^(?:-[\w-]+,?\s*)+/.exec(entry)?.[0].match(/-[\w-]+/g) ?? []));
}

export async function listGpus(server: string, env: NodeJS.ProcessEnv, signal: AbortSignal): Promise<Gpu[]> {
    // Only llama-bench says which GPUs are integrated.
    const bench = join(dirname(realpathSync(server)), executable('llama-bench'));
    for (const program of [bench, server].filter(existsSync)) {
        const limit = new AbortController();
        const timer = setTimeout(() => limit.abort(), LISTING_LIMIT_MS);
        const { exit, stdout, stderr } = await capture(program, '--list-devices', env, AbortSignal.any([signal, limit.signal]));
        clearTimeout(timer);
        if (exit.reason === 0) {
            return parseGpus(stdout, stderr);
        }
    }
    return [];
}

async function capture(program: string, flag: string, env: NodeJS.ProcessEnv, signal: AbortSignal):
Promise<{ exit: Exit; stdout: string; stderr: string }> {
    const output = { stdout: '', stderr: '' };
    const exit = await runEngineProgram(program, [flag], { env, signal, onLine: (line, stream) => output[stream] += `${line}\n` });
    return { exit, ...output };
}
