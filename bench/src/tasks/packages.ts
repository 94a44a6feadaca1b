import { existsSync } from 'node:fs';
import { cp, mkdir, readdir, rename, rm, writeFile } from 'node:fs/promises';
import * as path from 'node:path';
import { extract } from 'tar';
import { CACHE, inScratchFolder } from '../folders';
import { outputOf } from '../programs';

export interface PackageName {
    registry: string;
    name: string;
    version: string;
}

/** Each works in an empty folder, and returns where the package's files are. */
type Fetcher = (name: string, version: string, cwd: string) => Promise<string>;

const FETCHERS: Record<string, Fetcher> = {
    async npm(name, version, cwd) {
        await outputOf('npm', ['pack', '--silent', '--ignore-scripts', `${name}@${version}`], { cwd });
        const [archive] = await readdir(cwd);
        await extract({ file: path.join(cwd, archive), cwd, strip: 1, preserveOwner: false });
        await rm(path.join(cwd, archive));
        return cwd;
    },
    async pypi(name, version, cwd) {
        // Wheels only, since fetching a source archive runs its build script.
        const flags = ['--no-deps', '--no-compile', '--only-binary=:all:'];
        await outputOf('python3', ['-m', 'pip', 'install', ...flags, '--target', cwd, `${name}==${version}`]);
        for (const entry of (await readdir(cwd)).filter(file => file === 'bin' || file.endsWith('.dist-info'))) {
            await rm(path.join(cwd, entry), { recursive: true });
        }
        return cwd;
    },
    async go(name, version, cwd) {
        const env = { ...process.env, GOMODCACHE: path.join(cwd, 'modules'), GOFLAGS: '-modcacherw' };
        const { Dir } = JSON.parse(await outputOf('go', ['mod', 'download', '-json', `${name}@${version}`], { cwd, env }));
        await outputOf('chmod', ['-R', 'u+w', Dir]);
        return Dir;
    },
    async cargo(name, version, cwd) {
        await writeFile(path.join(cwd, 'lib.rs'), '');
        await writeFile(path.join(cwd, 'Cargo.toml'),
            `[package]\nname = "fetch"\nversion = "0.0.0"\n[lib]\npath = "lib.rs"\n[dependencies]\n${name} = "=${version}"\n`);
        await outputOf('cargo', ['vendor', '--respect-source-config'], { cwd });
        await rm(path.join(cwd, 'vendor', name, '.cargo-checksum.json'));
        return path.join(cwd, 'vendor', name);
    }
};

/** `name@version` is an npm package; `pypi:`, `go:` or `cargo:` before it names another registry. */
export function parsePackage(text: string): PackageName {
    const [, registry = 'npm', name, version] = /^(?:(pypi|go|cargo):)?(@?\w[\w./-]*)@(v?\d[\w.+-]*)$/.exec(text) ?? [];
    if (!name) {
        throw new Error(`"${text}" is not a package with an exact version.`);
    }
    return { registry, name, version };
}

/** Returns the folder with the package's files, fetched on first use. */
export function unpacked(text: string): Promise<string> {
    const { registry, name, version } = parsePackage(text);
    return cachedFolder(path.join('packages', text.replace(/[/:]/g, '+')), target =>
        inScratchFolder(async scratch => cp(await FETCHERS[registry](name, version, scratch), target, { recursive: true })));
}

/** A folder in the cache, which appears only once `fill` has succeeded. */
export async function cachedFolder(name: string, fill: (folder: string) => Promise<unknown>): Promise<string> {
    const folder = path.join(CACHE, name);
    if (!existsSync(folder)) {
        const partial = `${folder}.${process.pid}.part`;
        await mkdir(partial, { recursive: true });
        try {
            await fill(partial);
            // Another run may have been quicker.
            await rename(partial, folder).catch(error => existsSync(folder) || Promise.reject(error));
        } finally {
            await rm(partial, { recursive: true, force: true });
        }
    }
    return folder;
}
