import { nls, type QuickPickItem } from '@theia/core';
import { codicon } from '@theia/core/lib/browser';
import { FileUri } from '@theia/core/lib/common/file-uri';
import type { ModelEntry } from '../../common/protocol/engine-service';
import { formatBytes } from '../../common/protocol/engine-setup';

export function guidedOnlyNote(): string {
    return nls.localize('zid/engine/guidedOnly', 'Reads and edits in guided steps only: its chat template cannot call tools by itself.');
}

/** How a model shows in the picker. */
export function describeModel(model: ModelEntry): QuickPickItem {
    const { name, bytes, catalog, installed, current, fits, guidedOnly } = model;
    const facts = [
        formatBytes(bytes),
        catalog?.licence,
        !installed && !!catalog?.received && nls.localize('zid/engine/partly', '{0} downloaded', formatBytes(catalog.received)),
        fits ? nls.localize('zid/engine/fits', 'fits this computer') : nls.localize('zid/engine/tooBig', 'too big for this computer\'s memory')
    ];
    return {
        label: name,
        iconClasses: codicon(current ? 'check' : installed ? 'blank' : 'cloud-download').split(' '),
        description: facts.filter(Boolean).join(' · '),
        detail: guidedOnly ? guidedOnlyNote() : catalog ? undefined : FileUri.fsPath(model.uri)
    };
}
