import { ContainerModule } from '@theia/core/shared/inversify';
import { TheiaWorkbench } from './theia-workbench';
import { ViewSwitches } from './view-switches';

export default new ContainerModule(bind => {
    bind(ViewSwitches).toSelf().inSingletonScope();
    bind(TheiaWorkbench).toSelf().inSingletonScope();
});
