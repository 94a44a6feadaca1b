import { nls } from '@theia/core';
import { ConfirmDialog, Message } from '@theia/core/lib/browser';

/** Asks only if an undo would take more than the user pointed at: their own work in `paths`, or later turns. */
export async function confirmDiscard(paths: string[], laterTurns: number): Promise<boolean> {
    if (paths.length === 0 && laterTurns === 0) {
        return true;
    }
    const message = Object.assign(document.createElement('div'), { className: 'zid-discard' });
    const add = (tag: 'p' | 'pre', textContent: string): void => message.append(Object.assign(document.createElement(tag), { textContent }));
    if (laterTurns > 0) {
        add('p', nls.localize('zid/edits/discardTurns', 'Later turns that changed files are undone too: {0}.', laterTurns));
    }
    if (paths.length > 0) {
        add('p', nls.localize('zid/edits/discardWork', 'These files have changed since the agent wrote them. Those changes would be lost:'));
        add('pre', paths.join('\n'));
    }
    const title = nls.localize('zid/edits/discardTitle', 'Discard later work?');
    return await new DiscardDialog({ title, msg: message, ok: nls.localize('zid/edits/discard', 'Discard') }).open() === true;
}

/** Enter alone must not discard anything. */
class DiscardDialog extends ConfirmDialog {
    protected override onActivateRequest(message: Message): void {
        super.onActivateRequest(message);
        this.closeButton?.focus();
    }

    protected override handleEnter(): boolean {
        return false;
    }
}
