import { CommandContribution, CommandRegistry, ContributionProvider, PreferenceService } from '@theia/core';
import { AbstractViewContribution, ApplicationShell, CommonCommands, Widget, WidgetManager } from '@theia/core/lib/browser';
import { inject, injectable, named } from '@theia/core/shared/inversify';
import { EditorCommands } from '@theia/editor/lib/browser';

/** What a toggle command flips, so that it can be set one way instead. */
export interface ViewSwitch {
    isOn(): boolean;
    set(on: boolean): Promise<unknown>;
}

const TOGGLE_TERMINAL = 'workbench.action.terminal.toggleTerminal';
/** Theia registers one of these for each view container that a VS Code extension declares. */
const TOGGLE_PLUGIN_VIEW = /^plugin\.view-container\.(.+)\.toggle$/;
const TERMINAL_FACTORY = 'terminal';

@injectable()
export class ViewSwitches {
    @inject(ApplicationShell) protected readonly shell!: ApplicationShell;
    @inject(WidgetManager) protected readonly widgets!: WidgetManager;
    @inject(CommandRegistry) protected readonly commands!: CommandRegistry;
    @inject(PreferenceService) protected readonly preferences!: PreferenceService;
    @inject(ContributionProvider) @named(CommandContribution) protected readonly contributions!: ContributionProvider<CommandContribution>;

    /** The switches that change only the view, by the id of their toggle command. */
    ofViews(): Map<string, ViewSwitch> {
        const views = this.contributions.getContributions().filter(contribution => contribution instanceof AbstractViewContribution);
        return new Map([
            ...views.flatMap(view => view.toggleCommand ? [[view.toggleCommand.id, this.ofView(view)] as const] : []),
            ...this.commands.commandIds.filter(id => TOGGLE_PLUGIN_VIEW.test(id)).map(id => [id, this.ofPluginView(id)] as const),
            [TOGGLE_TERMINAL, this.ofTerminal()],
            [CommonCommands.TOGGLE_LEFT_PANEL.id, this.ofPanel('left')],
            [CommonCommands.TOGGLE_RIGHT_PANEL.id, this.ofPanel('right')],
            [CommonCommands.TOGGLE_BOTTOM_PANEL.id, this.ofPanel('bottom')],
            [CommonCommands.TOGGLE_STATUS_BAR.id, this.ofPreference('workbench.statusBar.visible', true, false)],
            [EditorCommands.TOGGLE_WORD_WRAP.id, this.ofPreference('editor.wordWrap', 'on', 'off')]
        ]);
    }

    /** The switch of any command that reports its state, as a check mark in a menu does. One of several choices does too, but is no toggle. */
    ofCommand(id: string): ViewSwitch | undefined {
        if (!/toggle|auto/i.test(id) || !this.commands.getAllHandlers(id).some(handler => handler.isToggled)) {
            return undefined;
        }
        return { isOn: () => this.commands.isToggled(id), set: () => this.commands.executeCommand(id) };
    }

    protected ofView(view: AbstractViewContribution<Widget>): ViewSwitch {
        return this.ofWidget(() => this.widgets.getWidgets(view.effectiveWidgetId), () => view.openView({ reveal: true }));
    }

    protected ofPluginView(toggleId: string): ViewSwitch {
        const id = toggleId.replace(TOGGLE_PLUGIN_VIEW, 'plugin-view-container:$1');
        const attached = (): Widget[] => this.shell.widgets.filter(widget => widget.id === id && widget.isAttached);
        return this.ofWidget(attached, () => attached().length ? this.shell.revealWidget(id) : this.commands.executeCommand(toggleId));
    }

    protected ofTerminal(): ViewSwitch {
        const terminals = (): Widget[] => this.widgets.getWidgets(TERMINAL_FACTORY).filter(terminal => this.shell.getAreaFor(terminal) === 'bottom');
        // Theia's toggle opens the panel, but leaves whichever tab was in front.
        return this.ofWidget(terminals, () => {
            const [first] = terminals();
            return first ? this.shell.revealWidget(first.id) : this.commands.executeCommand(TOGGLE_TERMINAL);
        });
    }

    protected ofWidget(widgets: () => Widget[], show: () => Promise<unknown>): ViewSwitch {
        const shown = (): Widget | undefined => widgets().find(widget => widget.isVisible && widget.isAttached);
        return { isOn: () => shown() !== undefined, set: on => on ? show() : this.hide(shown()!) };
    }

    protected hide(widget: Widget): Promise<unknown> {
        const area = this.shell.getAreaFor(widget);
        return area && ApplicationShell.isSideArea(area) ? this.shell.collapsePanel(area) : this.shell.closeWidget(widget.id);
    }

    protected ofPanel(area: ApplicationShell.Area): ViewSwitch {
        return { isOn: () => this.shell.isExpanded(area), set: async on => on ? this.shell.expandPanel(area) : this.shell.collapsePanel(area) };
    }

    protected ofPreference(name: string, on: string | boolean, off: string | boolean): ViewSwitch {
        return { isOn: () => this.preferences.get(name) !== off, set: value => this.preferences.updateValue(name, value ? on : off) };
    }
}
