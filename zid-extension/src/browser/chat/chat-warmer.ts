import { FrontendApplicationContribution } from '@theia/core/lib/browser';
import { inject, injectable } from '@theia/core/shared/inversify';
import debounce from '@theia/core/shared/lodash.debounce';
import { EngineState } from '../setup/engine-state';
import { ChatDraft } from './chat-draft';
import { ChatService } from './chat-service';

const TYPING_PAUSE_MS = 300;

/** Has the engine read whatever it can before the user presses Enter. */
@injectable()
export class ChatWarmer implements FrontendApplicationContribution {
    @inject(ChatService) protected readonly chat!: ChatService;
    @inject(ChatDraft) protected readonly draft!: ChatDraft;
    @inject(EngineState) protected readonly engine!: EngineState;

    protected readonly warmDraftSoon = debounce(() => this.warmDraft(), TYPING_PAUSE_MS);

    onStart(): void {
        this.engine.onDidBecomeReady(() => this.warmChat());
        this.chat.onDidReset(() => this.warmChat());
        this.chat.onDidBecomeIdle(() => this.warmChat());
        this.draft.onDidChange(this.warmDraftSoon);
        void this.warmChat();
    }

    protected async warmChat(): Promise<void> {
        if (this.engine.status.state === 'ready' && await this.chat.warm(undefined)) {
            await this.warmDraft();
        }
    }

    protected async warmDraft(): Promise<void> {
        const { request, editing } = this.draft;
        // An edited message will follow a shorter history than the one the agent holds now.
        if (request && !editing && this.engine.status.state === 'ready') {
            await this.chat.warm(request);
        }
    }
}
