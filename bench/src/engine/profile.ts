import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import * as path from 'node:path';
import { Components, executable } from 'zid-extension/lib/node/engine/components';
import { BENCH, CHECKOUT, userPath } from '../folders';
import { outputOf } from '../programs';

/** An engine and a model to measure. Relative paths start at the checkout. */
export interface Profile {
    name: string;
    tried?: boolean;
    /** How to get the files. */
    setUp?: string;
    /** The folder with llama-server, llama-bench and llama-perplexity. */
    programs: string;
    model: string;
    /** For llama-server and llama-perplexity. */
    extraArguments: string[];
    /** What llama-bench must call the model. An engine that misreads a format still runs, at a speed that means nothing. */
    modelType?: string;
}

export interface SpeedRow {
    build_commit: string;
    build_number: number;
    model_type: string;
    backends: string;
    cpu_info: string;
    gpu_info: string;
    n_threads: number;
    n_prompt: number;
    n_gen: number;
    avg_ts: number;
    stddev_ts: number;
}

/** Loads a profile by its name in bench/profiles or its path, and refuses one whose engine does not pass its check. */
export async function loadProfile(name: string): Promise<Profile> {
    const source = name.endsWith('.json') ? userPath(name) : path.join(BENCH, 'profiles', `${name}.json`);
    const stored: Profile = JSON.parse(await readFile(source, 'utf8'));
    const profile = { ...stored, programs: path.resolve(CHECKOUT, stored.programs), model: path.resolve(CHECKOUT, stored.model) };
    if (profile.tried === false) {
        console.warn(`The profile for ${profile.name} is untried.`);
    }
    const missing = [profile.programs, profile.model].find(file => !existsSync(file));
    if (missing) {
        throw new Error(`${missing} is missing. ${profile.setUp ?? ''}`);
    }
    if (profile.modelType) {
        const [{ model_type: type }] = await llamaBench(profile, ['-p', '1', '-n', '0', '-r', '1']);
        if (!type.includes(profile.modelType)) {
            throw new Error(`Not measured: llama-bench calls this model "${type}", not "${profile.modelType}". ${profile.setUp ?? ''}`);
        }
    }
    return profile;
}

export function profileOf({ profile }: { profile?: string }): Promise<Profile> {
    return profile ? loadProfile(profile) : usualProfile();
}

/** The engine and model that zid itself would use. */
async function usualProfile(): Promise<Profile> {
    const components = new Components();
    const [server, model] = [await components.findServer(), await components.findModel()];
    if (!server || !model) {
        throw new Error('No engine or model is installed. Set LLAMA_SERVER_PATH and LLAMA_MODEL_PATH, or run "zid-agent --setup".');
    }
    return { name: 'llama.cpp', programs: path.dirname(server), model, extraArguments: [] };
}

export function programOf(profile: Profile, name: string): string {
    const program = path.join(profile.programs, executable(name));
    if (!existsSync(program)) {
        throw new Error(`This engine has no ${program}.`);
    }
    return program;
}

export async function llamaBench(profile: Profile, args: string[]): Promise<SpeedRow[]> {
    return JSON.parse(await outputOf(programOf(profile, 'llama-bench'), ['-m', profile.model, '-o', 'json', ...args]));
}
