import { LanguageModelRegistry, LanguageModelStatus, ToolInvocationRegistry } from '@theia/ai-core';
import { FrontendApplicationContribution } from '@theia/core/lib/browser';
import { inject, injectable } from '@theia/core/shared/inversify';
import { EngineState } from '../../setup/engine-state';
import { RemoteChatModel } from '../../setup/remote-chat-model';
import { ToolRunner } from '../tool-runner';
import { ZID_MODEL_ID, ZidLanguageModel } from './zid-language-model';
import { ZidToolProvider } from './zid-tool-provider';

/** Offers zid's model and tools to Theia's other agents. Which tools there are depends on the machine, so they cannot be bound ahead. */
@injectable()
export class AiCoreContribution implements FrontendApplicationContribution {
    @inject(LanguageModelRegistry) protected readonly models!: LanguageModelRegistry;
    @inject(ToolInvocationRegistry) protected readonly tools!: ToolInvocationRegistry;
    @inject(EngineState) protected readonly engine!: EngineState;
    @inject(RemoteChatModel) protected readonly model!: RemoteChatModel;
    @inject(ToolRunner) protected readonly runner!: ToolRunner;

    onStart(): void {
        if (this.engine.aiOff) {
            return;
        }
        this.models.addLanguageModels([new ZidLanguageModel(this.model, this.status())]);
        this.engine.onDidChange(() => this.models.patchLanguageModel(ZID_MODEL_ID, { status: this.status() }));
        void this.runner.declarations()
            .then(tools => tools.forEach(tool => this.tools.registerTool(new ZidToolProvider(tool, this.runner).getTool())));
    }

    protected status(): LanguageModelStatus {
        return { status: this.engine.status.state === 'ready' ? 'ready' : 'unavailable' };
    }
}
