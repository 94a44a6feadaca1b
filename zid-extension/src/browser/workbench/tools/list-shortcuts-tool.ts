import { Type } from '@sinclair/typebox';
import { CommandRegistry, nls } from '@theia/core';
import { KeybindingRegistry } from '@theia/core/lib/browser';
import type { Tool } from '../../../common/tools/tool';
import { describeCommand } from '../agent-commands';
import { listShortcuts } from '../shortcut-list';

const input = Type.Object({ filter: Type.Optional(Type.String()) });

export function createListShortcutsTool(registry: CommandRegistry, keybindings: KeybindingRegistry): Tool<typeof input> {
    const keysOf = (id: string): string[] =>
        [...new Set(keybindings.getKeybindingsForCommand(id).map(binding => keybindings.acceleratorFor(binding, '+', true).join(' ')))];
    return {
        name: 'list_shortcuts',
        description: 'Look up keyboard shortcuts.',
        input,
        prepare: async ({ filter = '' }) => ({
            title: filter
                ? nls.localize('zid/editor/shortcutsFor', 'Look up the shortcut for "{0}"', filter)
                : nls.localize('zid/editor/shortcuts', 'List shortcuts'),
            paths: [],
            run: async () => listShortcuts(registry.commands.map(describeCommand).filter(command => command.names.length), keysOf, filter)
        })
    };
}
