import { codicon, KeybindingRegistry } from '@theia/core/lib/browser';
import { nls } from '@theia/core/lib/common/nls';
import { inject, injectable } from '@theia/core/shared/inversify';
import * as React from '@theia/core/shared/react';
import { GettingStartedWidget } from '@theia/getting-started/lib/browser/getting-started-widget';

const AGENT_COMMANDS = ['zid.chat.focus', 'zid.engine.pickModel', 'zid.chat.history'];

@injectable()
export class WelcomeWidget extends GettingStartedWidget {

    @inject(KeybindingRegistry)
    protected readonly keybindings!: KeybindingRegistry;

    protected override render(): React.ReactNode {
        return <div className='gs-container'>
            <div className='gs-content-container zid-welcome'>
                <header>
                    <div className='zid-logo' />
                    <div>
                        <h1>{this.applicationName} <span className='gs-sub-header'>{this.applicationInfo?.version}</span></h1>
                        <p>{nls.localize('zid/product/tagline', 'An IDE whose coding agent runs wholly on your own computer.')}</p>
                    </div>
                </header>
                <div className='zid-welcome-sections'>
                    {this.renderStart()}
                    {this.renderAgent()}
                    {this.renderRecentWorkspaces()}
                    {this.renderSettings()}
                </div>
            </div>
            <div className='gs-preference-container'>{this.renderPreferences()}</div>
        </div>;
    }

    /** With `--ai=off` these commands do not show, and neither does the section. */
    protected renderAgent(): React.ReactNode {
        const commands = AGENT_COMMANDS.filter(id => this.commandRegistry.isVisible(id));
        return commands.length > 0 && <div className='gs-section'>
            <h3 className='gs-section-header'><i className={codicon('comment-discussion')} />{nls.localize('zid/product/agent', 'Agent')}</h3>
            {commands.map(id => this.renderCommand(id))}
        </div>;
    }

    protected renderCommand(id: string): React.ReactNode {
        const [keybinding] = this.keybindings.getKeybindingsForCommand(id);
        return <div className='gs-action-container' key={id}>
            <button className='zid-welcome-action' onClick={() => this.commandRegistry.executeCommand(id)}>
                {this.commandRegistry.getCommand(id)?.label}
            </button>
            {keybinding && <span className='gs-action-details'>{this.keybindings.acceleratorFor(keybinding, '+').join(' ')}</span>}
        </div>;
    }
}
