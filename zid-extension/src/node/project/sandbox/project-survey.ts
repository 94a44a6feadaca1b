import type { Dirent } from 'node:fs';
import { lstat, readdir } from 'node:fs/promises';
import * as path from 'node:path';
import { MAX_KEPT_FILE_BYTES } from '../file-states';
import { listFiles, shallowest } from '../project-search';
import type { WorkspaceRoots } from '../workspace-roots';

/** Everything in the workspace by real path, ignored or not, except what `.git` and `node_modules` hold. */
export type Survey = Map<string, Dirent>;

const MAX_COVERED_FILES = 20_000;
const MAX_COVERED_BYTES = 250 * 1024 * 1024;

export async function survey(roots: WorkspaceRoots): Promise<Survey> {
    const entries: Survey = new Map();
    const folders = roots.all.map(root => root.real);
    for (const folder of folders) {
        for (const entry of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
            entries.set(path.join(folder, entry.name), entry);
            if (entry.isDirectory() && entry.name !== '.git' && entry.name !== 'node_modules') {
                folders.push(path.join(folder, entry.name));
            }
        }
    }
    return entries;
}

/** The real paths of the files that are not ignored, shallow ones first. */
export async function ownFiles(roots: WorkspaceRoots): Promise<string[]> {
    const listings = await Promise.all(roots.all.map(async root =>
        shallowest(await listFiles({ root, real: root.real, path: '.' }), Infinity).map(name => path.join(root.real, name))));
    return [...new Set(listings.flat())];
}

/** The links that lie among `files`, which ripgrep does not list. */
export function linksAmong(files: string[], entries: Survey, roots: WorkspaceRoots): string[] {
    const folders = new Set([...roots.all.map(root => root.real), ...files.map(file => path.dirname(file))]);
    return [...entries].filter(([location, entry]) => entry.isSymbolicLink() && folders.has(path.dirname(location))).map(([location]) => location);
}

/** Those of `files` that fit in a checkpoint, and the rest. */
export async function splitByCover(files: string[]): Promise<{ covered: string[]; uncovered: string[] }> {
    const first = files.slice(0, MAX_COVERED_FILES);
    const sizes = await Promise.all(first.map(file => lstat(file).then(stats => stats.size, () => 0)));
    const covered = new Set<string>();
    let total = 0;
    for (const index of [...first.keys()].sort((a, b) => sizes[a] - sizes[b])) {
        total += sizes[index];
        if (total <= MAX_COVERED_BYTES && sizes[index] <= MAX_KEPT_FILE_BYTES) {
            covered.add(first[index]);
        }
    }
    return { covered: files.filter(file => covered.has(file)), uncovered: files.filter(file => !covered.has(file)) };
}

/**
 * Tells whether a restore may remove a file that appeared after `start`. It may not if the file is
 * an older one under a new name and not among `kept`: that would be its only copy.
 */
export async function disposableAfter(start: number, kept: string[]): Promise<(location: string) => Promise<boolean>> {
    const inodes = new Set(await Promise.all(kept.map(location => lstat(location).then(stats => stats.ino, () => undefined))));
    return location => lstat(location).then(({ ino, birthtimeMs, mtimeMs }) => (birthtimeMs || mtimeMs) >= start || inodes.has(ino), () => false);
}
