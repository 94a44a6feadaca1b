import { Command, nls } from '@theia/core';
import { codicon } from '@theia/core/lib/browser';

export const ZID_CHAT_WIDGET_ID = 'zid-chat';

export const CHAT_CONTEXT_MENU = ['zid-chat-context-menu'];

/** Context keys for `when` clauses. */
export const CHAT_FOCUS = 'zidChatFocus';
export const CHAT_INPUT_FOCUS = 'zidChatInputFocus';

function command(verb: string, label: string, icon?: string): Command {
    return { id: `zid.chat.${verb}`, category: 'zid', label, iconClass: icon && codicon(icon) };
}

export const ChatCommands = {
    FOCUS: command('focus', nls.localize('zid/chat/focus', 'Focus Chat')),
    SEND: command('send', nls.localize('zid/chat/send', 'Send Message')),
    STOP: command('stop', nls.localize('zid/chat/stop', 'Stop Answer')),
    CANCEL_EDIT: command('cancelEdit', nls.localize('zid/chat/cancelEdit', 'Cancel Editing the Message')),
    RETRY: command('retry', nls.localize('zid/chat/retryLast', 'Retry Last Message')),
    NEW: command('new', nls.localize('zid/chat/new', 'New Chat'), 'add'),
    HISTORY: command('history', nls.localize('zid/chat/history', 'Show Chat History'), 'history'),
    COPY_ALL: command('copyAll', nls.localize('zid/chat/copyAll', 'Copy Chat as Markdown'), 'copy'),
    TOGGLE_PLAN: command('togglePlan', nls.localize('zid/chat/togglePlan', 'Toggle Planning')),
    ASK: command('ask', nls.localize('zid/chat/ask', 'Ask zid')),
    FIX: command('fix', nls.localize('zid/chat/fix', 'Fix with zid'))
};
