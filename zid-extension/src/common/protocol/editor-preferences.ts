import { nls, PreferenceSchema, PreferenceScope } from '@theia/core';

export const EXTRA_TOOLS_PREFERENCE = 'zid.editor.extraTools';

export const editorPreferenceSchema: PreferenceSchema = {
    properties: {
        [EXTRA_TOOLS_PREFERENCE]: {
            type: 'array',
            items: { type: 'string' },
            default: [],
            scope: PreferenceScope.User,
            description: nls.localize('zid/editor/extraTools',
                'The ids of tools from other extensions and MCP servers that the agent may call. Each call asks first. Read from user settings only.')
        }
    }
};
