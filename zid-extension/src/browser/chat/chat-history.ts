import { MessageService, nls } from '@theia/core';
import { codicon, ConfirmDialog, QuickInputService, QuickPickItem } from '@theia/core/lib/browser';
import { inject, injectable } from '@theia/core/shared/inversify';
import debounce from '@theia/core/shared/lodash.debounce';
import type { ChatSummary } from '../../common/protocol/chat-archive';
import { messageOf } from '../../common/tools/tool-error';
import { asNotificationText } from '../notification-text';
import { ChatService } from './chat-service';

const SEARCH_DELAY_MS = 150;
const DELETE_LABEL = nls.localize('zid/chat/delete', 'Delete Chat');

type ChatItem = QuickPickItem & { id: string };

/** Lists, searches, resumes and deletes the workspace's chats. */
@injectable()
export class ChatHistory {
    @inject(ChatService) protected readonly chat!: ChatService;
    @inject(QuickInputService) protected readonly quickInput!: QuickInputService;
    @inject(MessageService) protected readonly messages!: MessageService;

    async show(): Promise<void> {
        const picker = this.quickInput.createQuickPick<ChatItem>();
        const search = async (query: string): Promise<void> => {
            picker.busy = true;
            const chats = await this.chat.list(query).catch(error => this.showError(error)) ?? [];
            if (query === picker.value) {
                picker.placeholder = chats.length
                    ? nls.localize('zid/chat/searchHistory', 'Search the chats of this workspace')
                    : nls.localize('zid/chat/noHistory', 'This workspace has no chats yet');
                picker.items = chats.map(chat => this.toItem(chat));
                picker.busy = false;
            }
        };
        const searchSoon = debounce(search, SEARCH_DELAY_MS);
        picker.onDidChangeValue(searchSoon);
        picker.onDidAccept(async () => {
            const [item] = picker.selectedItems;
            if (item) {
                picker.hide();
                await this.chat.open(item.id);
                this.chat.focusInput();
            }
        });
        picker.onDidTriggerItemButton(async ({ item }) => {
            picker.hide();
            await this.delete(item as ChatItem);
            await this.show();
        });
        picker.onDidHide(() => {
            searchSoon.cancel();
            picker.dispose();
        });
        picker.show();
        await search('');
    }

    protected toItem({ id, title, updated, match }: ChatSummary): ChatItem {
        const time = new Date(updated).toLocaleString(nls.locale, { dateStyle: 'medium', timeStyle: 'short' });
        return {
            id,
            label: title,
            description: id === this.chat.id ? nls.localize('zid/chat/current', '{0}, open now', time) : time,
            detail: match,
            alwaysShow: true,
            buttons: [{ iconClass: codicon('trash'), tooltip: DELETE_LABEL }]
        };
    }

    protected async delete({ id, label }: ChatItem): Promise<void> {
        const msg = nls.localize('zid/chat/confirmDelete', 'Delete "{0}"? This cannot be undone.', label);
        if (await new ConfirmDialog({ title: DELETE_LABEL, msg, ok: DELETE_LABEL, maxWidth: 500 }).open()) {
            await this.chat.delete(id).catch(error => this.showError(error));
        }
    }

    protected showError(error: unknown): undefined {
        void this.messages.error(asNotificationText(messageOf(error)));
    }
}
