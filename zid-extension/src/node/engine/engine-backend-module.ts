import { bindRootContributionProvider, ConnectionHandler, PreferenceContribution, RpcConnectionHandler } from '@theia/core/lib/common';
import { BackendApplicationContribution, CliContribution } from '@theia/core/lib/node';
import { ContainerModule } from '@theia/core/shared/inversify';
import { enginePreferenceSchema } from '../../common/protocol/engine-preferences';
import { ENGINE_SERVICE_PATH, type EngineClient } from '../../common/protocol/engine-service';
import { CatalogModel } from '../setup/catalog';
import { EngineBackendContribution, EngineCliContribution } from './engine-backend-contribution';
import { WindowEngineService } from './window-engine-service';

export default new ContainerModule(bind => {
    bindRootContributionProvider(bind, CatalogModel);
    bind(PreferenceContribution).toConstantValue({ schema: enginePreferenceSchema });
    bind(EngineCliContribution).toSelf().inSingletonScope();
    bind(CliContribution).toService(EngineCliContribution);
    bind(EngineBackendContribution).toSelf().inSingletonScope();
    bind(BackendApplicationContribution).toService(EngineBackendContribution);
    bind(ConnectionHandler).toDynamicValue(({ container }) => new RpcConnectionHandler<EngineClient>(ENGINE_SERVICE_PATH, client => {
        const service = new WindowEngineService(container.get(EngineBackendContribution).manager, client);
        client.onDidCloseConnection(() => service.dispose());
        return service;
    })).inSingletonScope();
});
