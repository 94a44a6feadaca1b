import { execFile, ExecFileOptions } from 'node:child_process';
import { promisify } from 'node:util';

/** Runs a program to its end and returns what it printed. Rejects if it fails. */
export async function outputOf(program: string, args: string[], options: ExecFileOptions = {}): Promise<string> {
    const { stdout } = await promisify(execFile)(program, args, { maxBuffer: 2 ** 28, ...options, encoding: 'utf8' });
    return stdout;
}
