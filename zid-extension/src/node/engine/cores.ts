import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

/** Beyond this, memory is the limit, and more threads only wait for each other. */
const MOST_THREADS = 8;

export async function defaultThreads(): Promise<number> {
    const logical = availableParallelism();
    const physical = await physicalCores().catch(() => 0) || logical / 2;
    return Math.max(1, Math.floor(Math.min(physical, logical, MOST_THREADS)));
}

function physicalCores(): Promise<number> {
    switch (process.platform) {
        case 'darwin':
            return askNumber('/usr/sbin/sysctl', '-n', 'hw.perflevel0.physicalcpu');
        case 'win32':
            return askNumber(windowsProgram('WindowsPowerShell/v1.0/powershell.exe'),
                '-NoProfile', '-Command', '(Get-CimInstance Win32_Processor -Property NumberOfCores | Measure-Object NumberOfCores -Sum).Sum');
        default:
            return linuxCores('/');
    }
}

/** By its full path, since Windows looks in the working directory first. */
export function windowsProgram(name: string): string {
    return join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', name);
}

async function askNumber(program: string, ...args: string[]): Promise<number> {
    return Number((await promisify(execFile)(program, args, { timeout: 10_000, windowsHide: true })).stdout);
}

/** The cores behind the processors that this process may use, within a container's quota. */
export async function linuxCores(root: string): Promise<number> {
    const read = (path: string): Promise<string> => readFile(join(root, path), 'utf8');
    const allowed = /^Cpus_allowed_list:\s*(\S+)/m.exec(await read('proc/self/status'))![1].split(',').flatMap(range => {
        const [first, last = first] = range.split('-').map(Number);
        return Array.from({ length: last - first + 1 }, (_, offset) => first + offset);
    });
    // Processors that are offline have no topology.
    const siblings = await Promise.all(allowed.map(cpu => read(`sys/devices/system/cpu/cpu${cpu}/topology/thread_siblings_list`).catch(() => '')));
    const [quota, period] = (await read('sys/fs/cgroup/cpu.max').catch(() => '')).split(' ').map(Number);
    return Math.min(new Set(siblings.filter(Boolean)).size, quota / period || Infinity);
}
