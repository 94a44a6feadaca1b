import { type Command, CommandService, Emitter } from '@theia/core';
import type { FrontendApplicationContribution } from '@theia/core/lib/browser';
import { inject, injectable, postConstruct } from '@theia/core/shared/inversify';
import type { EngineService, EngineSnapshot } from '../../common/protocol/engine-service';
import type { EngineStatus } from '../../common/protocol/engine-status';
import { EngineConnection } from './engine-connection';

/** The engine as this window last heard of it. */
@injectable()
export class EngineState implements FrontendApplicationContribution {
    @inject(EngineConnection) protected readonly connection!: EngineConnection;
    @inject(CommandService) protected readonly commands!: CommandService;

    protected readonly changes = new Emitter<void>();
    protected readonly readiness = new Emitter<void>();

    readonly onDidChange = this.changes.event;
    /** After every start of the engine, whose cache is then empty. */
    readonly onDidBecomeReady = this.readiness.event;
    /** Resolves before Theia registers commands and starts its contributions. */
    ready!: Promise<void>;
    snapshot: EngineSnapshot = { aiOff: false, attached: false, status: { state: 'initializing' }, setup: { downloads: [] } };

    get status(): EngineStatus {
        return this.snapshot.status;
    }

    get aiOff(): boolean {
        return this.snapshot.aiOff;
    }

    get service(): EngineService {
        return this.connection.service;
    }

    @postConstruct()
    protected init(): void {
        const load = async (): Promise<void> => this.accept(await this.service.getSnapshot());
        this.connection.onSnapshot(snapshot => this.accept(snapshot));
        this.connection.service.onDidOpenConnection(load);
        this.ready = load();
    }

    initialize(): Promise<void> {
        return this.ready;
    }

    execute({ id }: Command): void {
        void this.commands.executeCommand(id);
    }

    protected accept(snapshot: EngineSnapshot): void {
        const wasReady = this.status.state === 'ready';
        this.snapshot = snapshot;
        this.changes.fire();
        if (!wasReady && snapshot.status.state === 'ready') {
            this.readiness.fire();
        }
    }
}
