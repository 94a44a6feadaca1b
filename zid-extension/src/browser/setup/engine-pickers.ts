import { MessageService, nls, QuickInputService, type QuickPickItem, type QuickPickSeparator } from '@theia/core';
import { codicon, ConfirmDialog } from '@theia/core/lib/browser';
import { inject, injectable } from '@theia/core/shared/inversify';
import { FileDialogService } from '@theia/filesystem/lib/browser';
import { AUTOMATIC_DEVICE, CPU_DEVICE, type ModelEntry } from '../../common/protocol/engine-service';
import { formatBytes } from '../../common/protocol/engine-setup';
import { asNotificationText } from '../notification-text';
import { EngineCommands } from './engine-commands';
import { EngineState } from './engine-state';
import { describeModel } from './model-items';

interface Choice extends QuickPickItem {
    run(): Promise<unknown>;
    model?: ModelEntry;
}

const icon = (name: string): string[] => codicon(name).split(' ');

@injectable()
export class EnginePickers {
    @inject(EngineState) protected readonly state!: EngineState;
    @inject(QuickInputService) protected readonly quickInput!: QuickInputService;
    @inject(FileDialogService) protected readonly fileDialog!: FileDialogService;
    @inject(MessageService) protected readonly messages!: MessageService;

    async pickModel(): Promise<void> {
        const models = await this.state.service.listModels();
        const section = (label: string, installed: boolean): (Choice | QuickPickSeparator)[] =>
            [{ type: 'separator', label }, ...models.filter(model => model.installed === installed).map(model => this.toChoice(model))];
        await this.show(nls.localize('zid/engine/modelPrompt', 'Pick a model to use or to download'), [
            ...section(nls.localize('zid/engine/installed', 'on this computer'), true),
            ...section(nls.localize('zid/engine/toDownload', 'to download'), false),
            { type: 'separator' },
            { label: nls.localize('zid/engine/browse', 'Use a GGUF File…'), iconClasses: icon('folder-opened'), run: () => this.browse() },
            { label: EngineCommands.PICK_DEVICE.label!, iconClasses: icon('chip'), run: () => this.pickDevice() }
        ]);
    }

    async pickDevice(): Promise<void> {
        const { gpus, picked } = await this.state.service.listDevices();
        const choice = (key: string, label: string, description?: string): Choice =>
            ({ label, description, iconClasses: icon(key === picked ? 'check' : 'blank'), run: () => this.state.service.pickDevice(key) });
        const slow = nls.localize('zid/engine/integrated', 'integrated, usually slower than the CPU');
        await this.show(nls.localize('zid/engine/devicePrompt', 'Pick where the model runs'), [
            choice(AUTOMATIC_DEVICE, nls.localize('zid/engine/automatic', 'Automatic'),
                nls.localize('zid/engine/automaticRule', 'a graphics card with 3 GB or more, otherwise the CPU')),
            choice(CPU_DEVICE, 'CPU'),
            ...gpus.map(({ key, bytes, integrated }) => choice(key, key, integrated ? slow : formatBytes(bytes)))
        ]);
    }

    protected toChoice(model: ModelEntry): Choice {
        const { service, status } = this.state;
        return {
            ...describeModel(model),
            model,
            buttons: model.deletable ? [{ iconClass: codicon('trash'), tooltip: nls.localizeByDefault('Delete'), alwaysVisible: true }] : [],
            run: async () => {
                if (!model.installed) {
                    await service.setUp(model.catalog?.id);
                } else if (!model.current || status.state === 'failed') {
                    await service.pickModel(model.uri);
                }
            }
        };
    }

    protected async show(placeholder: string, choices: (Choice | QuickPickSeparator)[]): Promise<void> {
        const picked = await this.quickInput.showQuickPick(choices, {
            placeholder,
            ariaLabel: placeholder,
            onDidTriggerItemButton: ({ item }) => {
                this.quickInput.hide();
                void this.reportFailure(this.delete((item as Choice).model!));
            }
        });
        await this.reportFailure(picked?.run());
    }

    protected async reportFailure(action: Promise<unknown> | undefined): Promise<void> {
        await action?.catch((error: Error) => void this.messages.error(asNotificationText(error.message)));
    }

    protected async browse(): Promise<void> {
        const title = nls.localize('zid/engine/browse', 'Use a GGUF File…');
        const uri = await this.fileDialog.showOpenDialog({ title, filters: { GGUF: ['gguf'] } });
        if (uri) {
            await this.state.service.pickModel(uri.toString());
        }
    }

    protected async delete({ name, uri }: ModelEntry): Promise<void> {
        const dialog = new ConfirmDialog({
            title: nls.localize('zid/engine/deleteTitle', 'Delete the model?'),
            msg: nls.localize('zid/engine/deleteQuestion', '{0} will be deleted from this computer.', name),
            ok: nls.localizeByDefault('Delete')
        });
        if (await dialog.open()) {
            await this.state.service.deleteModel(uri);
        }
    }
}
