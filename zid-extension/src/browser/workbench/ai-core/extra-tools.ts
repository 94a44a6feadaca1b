import { ToolInvocationRegistry, ToolRequest } from '@theia/ai-core';
import { Emitter, PreferenceScope, PreferenceService } from '@theia/core';
import { inject, injectable, postConstruct } from '@theia/core/shared/inversify';
import { EXTRA_TOOLS_PREFERENCE } from '../../../common/protocol/editor-preferences';
import type { Tool } from '../../../common/tools/tool';
import { ToolContribution } from '../../project/tool-contribution';
import { toZidTool } from './foreign-tool';

export const ZID_PROVIDER = 'zid';

/** The tools of other extensions and MCP servers, of which the agent gets those that the user switched on. */
@injectable()
export class ExtraTools implements ToolContribution {
    @inject(ToolInvocationRegistry) protected readonly registry!: ToolInvocationRegistry;
    @inject(PreferenceService) protected readonly preferences!: PreferenceService;

    protected readonly changed = new Emitter<void>();
    readonly onDidChangeTools = this.changed.event;
    protected given: ToolRequest[] = [];

    @postConstruct()
    protected init(): void {
        this.registry.onDidChange(() => this.refresh());
        this.preferences.onPreferenceChanged(({ preferenceName }) => preferenceName === EXTRA_TOOLS_PREFERENCE && this.refresh());
        void this.preferences.ready.then(() => this.refresh());
    }

    get available(): ToolRequest[] {
        return this.registry.getAllFunctions().filter(tool => tool.providerName !== ZID_PROVIDER);
    }

    /** From the user's settings alone: a workspace must not hand the agent a tool. */
    get chosenIds(): string[] {
        const ids = this.preferences.inspect<string[]>(EXTRA_TOOLS_PREFERENCE)?.globalValue;
        return Array.isArray(ids) ? ids : [];
    }

    choose(ids: string[]): Promise<void> {
        return this.preferences.set(EXTRA_TOOLS_PREFERENCE, ids, PreferenceScope.User);
    }

    getTools(): Tool[] {
        return this.given.map(toZidTool);
    }

    protected refresh(): void {
        const chosen = this.available.filter(tool => this.chosenIds.includes(tool.id));
        if (chosen.length !== this.given.length || chosen.some(tool => !this.given.includes(tool))) {
            this.given = chosen;
            this.changed.fire();
        }
    }
}
