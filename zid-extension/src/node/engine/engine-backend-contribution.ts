import { ContributionProvider, ILogger, PreferenceService } from '@theia/core/lib/common';
import type { BackendApplicationContribution, CliContribution } from '@theia/core/lib/node';
import { inject, injectable, named } from '@theia/core/shared/inversify';
import type { Arguments, Argv } from '@theia/core/shared/yargs';
import { ENGINE_PREFERENCE_PREFIX, readEngineSettings } from '../../common/protocol/engine-settings';
import { CatalogModel } from '../setup/catalog';
import { Components } from './components';
import { EngineManager } from './engine-manager';

/** Apart from the rest, because Theia creates it before the command line is read. */
@injectable()
export class EngineCliContribution implements CliContribution {
    aiOff = false;
    url?: string;

    configure(yargs: Argv): void {
        yargs.option('ai', { choices: ['on', 'off'], description: 'With "off", zid starts no engine and shows no chat.' });
        yargs.option('engine-url', { type: 'string', description: 'The address of a running llama-server to use.' });
    }

    setArguments(args: Arguments): void {
        this.aiOff = args.ai === 'off';
        this.url = args['engine-url'] as string | undefined;
    }
}

@injectable()
export class EngineBackendContribution implements BackendApplicationContribution {
    @inject(EngineCliContribution) protected readonly cli!: EngineCliContribution;
    /** The backend's, which has the user's settings and no workspace's. */
    @inject(PreferenceService) protected readonly preferences!: PreferenceService;
    @inject(ContributionProvider) @named(CatalogModel) protected readonly models!: ContributionProvider<CatalogModel>;
    @inject(ILogger) protected readonly logger!: ILogger;

    private created?: EngineManager;

    get manager(): EngineManager {
        return this.created ??= new EngineManager(new Components({ models: this.models.getContributions() }), this.cli);
    }

    onStart(): void {
        const configure = (): void => void this.preferences.ready
            .then(() => this.manager.configure(readEngineSettings(name => this.preferences.get(name))))
            .catch((error: unknown) => this.logger.error('Could not start the engine.', error));
        configure();
        this.preferences.onPreferencesChanged(changes => Object.keys(changes).some(name => name.startsWith(ENGINE_PREFERENCE_PREFIX)) && configure());
    }

    onStop(): void {
        void this.created?.engine.stop();
    }
}
