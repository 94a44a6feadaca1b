import { nls } from '@theia/core/lib/common/nls';
import type { ChangeSummary } from './events';

const MAX_LISTED = 8;

/** What changed, from the facts: the model could claim anything. */
export function reportChanges(changes: ChangeSummary[]): string {
    const rest = changes.length - MAX_LISTED;
    const more = rest > 0 ? [nls.localize('zid/agent/moreFiles', 'Changed {0} more files.', rest)] : [];
    return [...changes.slice(0, MAX_LISTED).map(describe), ...more].join(' ');
}

function describe({ kind, path, from = '', added, removed }: ChangeSummary): string {
    switch (kind) {
        case 'created': return nls.localize('zid/agent/created', 'Created {0}.', code(path));
        case 'deleted': return nls.localize('zid/agent/deleted', 'Deleted {0}.', code(path));
        case 'moved': return nls.localize('zid/agent/moved', 'Moved {0} to {1}.', code(from), code(path));
        case 'edited': return nls.localize('zid/agent/edited', 'Edited {0} (+{1} −{2}).', code(path), added, removed);
    }
}

function code(path: string): string {
    return path.includes('`') ? `\`\` ${path} \`\`` : `\`${path}\``;
}
