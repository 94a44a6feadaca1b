import { CommandContribution, PreferenceContribution } from '@theia/core';
import { FrontendApplicationContribution } from '@theia/core/lib/browser';
import { ContainerModule } from '@theia/core/shared/inversify';
import { editorPreferenceSchema } from '../../common/protocol/editor-preferences';
import { ToolContribution } from '../project/tool-contribution';
import { AiCoreContribution } from './ai-core/ai-core-contribution';
import { ExtraTools } from './ai-core/extra-tools';
import { ExtraToolsPicker } from './ai-core/extra-tools-picker';
import { EditorArea } from './editor-area';
import { EditorTools } from './editor-tools';
import { TheiaWorkbench } from './theia-workbench';
import { ToolCommands } from './tool-commands';
import { ToolRunner } from './tool-runner';
import { ViewSwitches } from './view-switches';

export default new ContainerModule(bind => {
    bind(PreferenceContribution).toConstantValue({ schema: editorPreferenceSchema });
    bind(ViewSwitches).toSelf().inSingletonScope();
    bind(TheiaWorkbench).toSelf().inSingletonScope();
    bind(EditorArea).toSelf().inSingletonScope();
    bind(ToolRunner).toSelf().inSingletonScope();

    bind(ToolContribution).to(EditorTools).inSingletonScope();
    bind(FrontendApplicationContribution).to(ToolCommands).inSingletonScope();

    bind(ExtraTools).toSelf().inSingletonScope();
    bind(ToolContribution).toService(ExtraTools);
    bind(CommandContribution).to(ExtraToolsPicker).inSingletonScope();
    bind(FrontendApplicationContribution).to(AiCoreContribution).inSingletonScope();
});
