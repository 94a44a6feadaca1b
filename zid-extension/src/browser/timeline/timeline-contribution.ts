import { CommandRegistry, MenuModelRegistry } from '@theia/core';
import { AbstractViewContribution, FrontendApplicationContribution } from '@theia/core/lib/browser';
import { inject, injectable } from '@theia/core/shared/inversify';
import { EngineState } from '../setup/engine-state';
import { AgentTimelineWidget } from './timeline-widget';

@injectable()
export class AgentTimelineContribution extends AbstractViewContribution<AgentTimelineWidget> implements FrontendApplicationContribution {
    @inject(EngineState) protected readonly engine!: EngineState;

    constructor() {
        super({
            widgetId: AgentTimelineWidget.ID,
            widgetName: AgentTimelineWidget.LABEL,
            // The chat is on the right, and both are to be seen at once.
            defaultWidgetOptions: { area: 'left', rank: 900 },
            toggleCommandId: 'zid.timeline.toggle'
        });
    }

    async initializeLayout(): Promise<void> {
        if (!this.engine.aiOff) {
            await this.openView();
        }
    }

    /** A layout that was stored while the AI was on still has the view. */
    onDidInitializeLayout(): void {
        if (this.engine.aiOff) {
            this.tryGetWidget()?.close();
        }
    }

    override registerCommands(commands: CommandRegistry): void {
        if (!this.engine.aiOff) {
            super.registerCommands(commands);
        }
    }

    override registerMenus(menus: MenuModelRegistry): void {
        if (!this.engine.aiOff) {
            super.registerMenus(menus);
        }
    }
}
