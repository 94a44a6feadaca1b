import { EventEmitter, once } from 'node:events';
import { rm } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import { AUTOMATIC_DEVICE, type DeviceEntry, type EngineSnapshot } from '../../common/protocol/engine-service';
import type { EngineSettings } from '../../common/protocol/engine-settings';
import { partOf } from '../setup/download';
import { listModels } from '../setup/model-list';
import { SetupJob } from '../setup/setup-job';
import type { Components } from './components';
import { Engine } from './engine';
import { listGpus } from './probe';

const KEPT_LOG_LINES = 2000;

/** The backend's one engine, and what windows can do to it. */
export class EngineManager {
    readonly events = new EventEmitter<{ change: []; log: [string]; released: [] }>().setMaxListeners(0);
    readonly log: string[] = [];
    readonly engine: Engine;
    readonly setup: SetupJob;
    private readonly aiOff: boolean;
    private readonly holds = new Set<object>();
    /** Nothing starts until they are known. */
    private settings?: EngineSettings;

    constructor(readonly components: Components, { url, aiOff = false }: { url?: string; aiOff?: boolean } = {}) {
        this.aiOff = aiOff;
        this.engine = new Engine({ url, components, log: line => this.addToLog(line) });
        this.engine.onDidChangeStatus(() => this.events.emit('change'));
        this.setup = new SetupJob(components, () => this.events.emit('change'));
    }

    get snapshot(): EngineSnapshot {
        const { aiOff, engine, setup } = this;
        return { aiOff, attached: engine.attached, status: this.settings || aiOff ? engine.status : { state: 'initializing' }, setup: setup.state };
    }

    /** Starts the engine, or restarts it if the settings are new. */
    async configure(settings: EngineSettings): Promise<void> {
        if (!isDeepStrictEqual(settings, this.settings)) {
            this.settings = settings;
            await this.restart();
        }
    }

    async restart(): Promise<void> {
        if (this.settings && !this.aiOff) {
            this.engine.start(this.settings);
            // The user has moved on from a set-up that failed.
            await (this.setup.state.fault ? this.setup.cancel() : this.setup.refresh());
        }
    }

    /** Until the returned function is called, a finished download does not replace the running model. */
    holdModel(): () => void {
        const release = (): void => {
            this.holds.delete(release);
            this.events.emit('released');
        };
        this.holds.add(release);
        return release;
    }

    async setUp(modelId?: string): Promise<void> {
        if (await this.setup.run(modelId)) {
            while (this.holds.size > 0 && this.engine.status.state === 'ready') {
                await once(this.events, 'released');
            }
            await this.restart();
        }
    }

    async useServerOnPath(use: boolean): Promise<void> {
        await this.components.choices.update({ server: use ? this.components.findServerOnPath() : undefined });
        await this.restart();
    }

    async pickModel(uri: string): Promise<void> {
        await this.components.pickModel(fileURLToPath(uri));
        await this.restart();
    }

    /** Only models in the data folder are zid's to delete. */
    async deleteModel(uri: string): Promise<void> {
        const model = (await listModels(this.components)).find(entry => entry.uri === uri && entry.deletable);
        if (!model) {
            throw new Error(`${uri} is not a model in zid's data folder.`);
        }
        if (this.setup.state.downloads.some(({ name }) => name === model.name)) {
            await this.setup.cancel();
        }
        if (model.current) {
            // Windows cannot delete a file that is mapped.
            await this.engine.stop();
        }
        const path = fileURLToPath(uri);
        try {
            await Promise.all([path, partOf(path)].map(file => rm(file, { force: true })));
        } finally {
            await (model.current ? this.restart() : this.setup.refresh());
        }
    }

    async listDevices(): Promise<{ gpus: DeviceEntry[]; picked: string }> {
        const server = await this.components.findServer().catch(() => undefined);
        const gpus = server ? await listGpus(server, this.components.env, new AbortController().signal) : [];
        return {
            gpus: gpus.map(({ key, totalMiB, fast }) => ({ key, bytes: totalMiB * 2 ** 20, integrated: !fast })),
            picked: (await this.components.choices.read()).device ?? AUTOMATIC_DEVICE
        };
    }

    async pickDevice(device: string): Promise<void> {
        await this.components.choices.update({ device });
        await this.restart();
    }

    private addToLog(line: string): void {
        this.log.splice(0, this.log.push(line) - KEPT_LOG_LINES);
        this.events.emit('log', line);
    }
}
