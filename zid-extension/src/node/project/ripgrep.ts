import { spawn } from 'node:child_process';
import { once } from 'node:events';

/**
 * Runs ripgrep in `folder` and hands over its output, record by record, until `onRecord` returns `false` or `signal` aborts.
 * Resolves to whether the output was read to its end.
 */
export async function ripgrep(
    folder: string, options: string[], separator: string, onRecord: (record: string) => boolean, signal?: AbortSignal
): Promise<boolean> {
    const { rgPath } = await import('@vscode/ripgrep');
    if (signal?.aborted) {
        return false;
    }
    const child = spawn(rgPath, ['--no-config', '--no-messages', '--hidden', '--path-separator=/', ...options], {
        cwd: folder, stdio: ['ignore', 'pipe', 'pipe'], windowsHide: true
    });
    let [rest, complaint, complete] = ['', '', true];
    child.stderr.setEncoding('utf8').on('data', (text: string) => complaint += text);
    child.stdout.setEncoding('utf8').on('data', (text: string) => {
        const end = text.lastIndexOf(separator);
        if (complete && end >= 0) {
            complete = (rest + text.slice(0, end)).split(separator).every(onRecord);
            rest = '';
        }
        rest += text.slice(end + 1);
        if (!complete) {
            child.kill();
        }
    });
    const stop = (): boolean => child.kill();
    signal?.addEventListener('abort', stop);
    const [code] = await once(child, 'close').finally(() => signal?.removeEventListener('abort', stop));
    // Unreadable files also give 2, but no message.
    if (code === 2 && complaint.startsWith('rg: ') && !complaint.includes('No files were searched')) {
        throw new Error(`The search failed: ${complaint.split('\n')[0]}`);
    }
    return complete && !child.killed;
}
