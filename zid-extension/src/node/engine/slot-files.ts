import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { chmod, readdir, rename, rm, stat, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import type { LlamaHttp } from './llama-http';

const FORMAT = 1;
const MAX_FILES = 24;
const MAX_BYTES = 1024 ** 3;

/** Evaluated prefixes on disk, so that they outlast the engine. */
export class SlotFiles {
    private restores = 0;

    /**
     * @param folder The server's `--slot-save-path`.
     * @param identity Everything but the text that a saved state depends on: model, build and flags.
     */
    constructor(private readonly http: LlamaHttp, private readonly folder: string, private readonly identity: string) { }

    has(text: string): boolean {
        return existsSync(join(this.folder, this.filename(text)));
    }

    /** Returns how many tokens came back, or `undefined` if there is no usable file. */
    async restore(text: string, signal: AbortSignal): Promise<number | undefined> {
        const filename = this.filename(text);
        const file = join(this.folder, filename);
        if (!this.has(text)) {
            return undefined;
        }
        // A restore overwrites the slot. An unrelated prompt, never the same twice, makes the server put what is there aside first.
        await this.http.post('/completion', { prompt: String(this.restores++), n_predict: 0 }, signal);
        try {
            const { n_restored: tokens } = await this.http.post<{ n_restored: number }>('/slots/0?action=restore', { filename }, signal);
            await utimes(file, new Date(), new Date());
            return tokens;
        } catch {
            signal.throwIfAborted();
            await rm(file, { force: true });
            return undefined;
        }
    }

    /** The slot must hold exactly this text. */
    async save(text: string, signal: AbortSignal): Promise<void> {
        // Under another name first, so that no engine ever restores half a file.
        const filename = `${process.pid}.part`;
        await this.http.post('/slots/0?action=save', { filename }, signal);
        await chmod(join(this.folder, filename), 0o600);
        await rename(join(this.folder, filename), join(this.folder, this.filename(text)));
        await this.dropOldest();
    }

    private filename(text: string): string {
        return `v${FORMAT}-${createHash('sha256').update(`${this.identity}\0${text}`).digest('hex')}.bin`;
    }

    private async dropOldest(): Promise<void> {
        const paths = (await readdir(this.folder)).map(name => join(this.folder, name));
        const files = await Promise.all(paths.map(async path => ({ path, stats: await stat(path) })));
        let bytes = 0;
        for (const [rank, { path, stats }] of files.sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs).entries()) {
            bytes += stats.size;
            if (rank >= MAX_FILES || bytes > MAX_BYTES) {
                await rm(path, { force: true });
            }
        }
    }
}
