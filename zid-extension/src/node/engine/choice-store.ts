import { mkdir, readFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { Mutex } from 'async-mutex';
import { swapIn } from '../project/safe-write';

export interface Choices {
    /** Paths. */
    model?: string;
    server?: string;
    /** Models outside zid's folders that were picked at some time. */
    ownModels: string[];
    /** Models that were last seen with a template that lacks tools or drops past calls. */
    guidedOnly: string[];
    /** A GPU's key, or `cpu`. */
    device?: string;
}

const FORMAT = 1;

/** What the user has picked, shared by the IDE and zid-agent. */
export class ChoiceStore {
    private readonly writing = new Mutex();

    constructor(private readonly file: string) { }

    async read(): Promise<Choices> {
        const stored = await readFile(this.file, 'utf8').then(JSON.parse).catch(() => undefined);
        return { ownModels: [], guidedOnly: [], ...stored?.format === FORMAT && stored.choices };
    }

    update(change: Partial<Choices>): Promise<void> {
        return this.writing.runExclusive(async () => {
            const choices = { ...await this.read(), ...change };
            await mkdir(dirname(this.file), { recursive: true, mode: 0o700 });
            await swapIn(this.file, Buffer.from(JSON.stringify({ format: FORMAT, choices }, undefined, 4)));
        });
    }
}
