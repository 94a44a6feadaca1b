import type { Stats } from 'node:fs';
import { readdir, realpath, stat } from 'node:fs/promises';
import * as path from 'node:path';
import { isConfiguration, isSecret } from '../../common/tools/guarded-paths';
import { listFiles } from './project-search';
import { isInside, type Place, type WorkspaceRoots } from './workspace-roots';

/**
 * The guarded names that also lead to a file: symbolic links in its folder and the folders above,
 * such as `.env` to `config/local` or `.vscode` to `tools/editor`, and hard links anywhere in the workspace.
 */
export async function guardedNamesOf(roots: WorkspaceRoots, place: Place, stats: Stats | undefined, cache = new NameCache()): Promise<string[]> {
    const names: string[] = [];
    for (let folder = path.dirname(place.real); isInside(place.root.real, folder); folder = path.dirname(folder)) {
        for (const { name, target } of await cache.guardedLinksIn(folder)) {
            if (isInside(target, place.real)) {
                names.push(path.join(name, path.relative(target, place.real)));
            }
        }
        if (folder === place.root.real) {
            break;
        }
    }
    if (stats?.isFile() && stats.nlink > 1) {
        names.push(...(await cache.guardedFiles(roots)).filter(other => other.stats?.ino === stats.ino && other.stats.dev === stats.dev)
            .map(({ name }) => name));
    }
    return names;
}

/** Shares the look-ups among the files of one search. */
export class NameCache {
    private readonly links = new Map<string, Promise<{ name: string; target: string }[]>>();
    private files?: Promise<{ name: string; stats?: Stats }[]>;

    guardedLinksIn(folder: string): Promise<{ name: string; target: string }[]> {
        const links = this.links.get(folder) ?? readdir(folder, { withFileTypes: true }).catch(() => []).then(entries => Promise.all(entries
            .filter(entry => entry.isSymbolicLink() && isGuarded(entry.name))
            .map(async ({ name }) => ({ name, target: await realpath(path.join(folder, name)).catch(() => path.join(folder, name)) }))));
        this.links.set(folder, links);
        return links;
    }

    guardedFiles(roots: WorkspaceRoots): Promise<{ name: string; stats?: Stats }[]> {
        return this.files ??= Promise.all(roots.all.map(async root => {
            const names = (await listFiles({ root, real: root.real, path: '.' }, ['--no-ignore'])).filter(isGuarded);
            return Promise.all(names.map(async name => ({ name, stats: await stat(path.join(root.real, name)).catch(() => undefined) })));
        })).then(found => found.flat());
    }
}

function isGuarded(name: string): boolean {
    return isSecret(name) || isSecret(`${name}/`) || isConfiguration(name);
}
