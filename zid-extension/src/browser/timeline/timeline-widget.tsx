import { CommandService, MessageService, nls } from '@theia/core';
import { codicon, Message, ReactWidget } from '@theia/core/lib/browser';
import { inject, injectable, postConstruct } from '@theia/core/shared/inversify';
import * as React from '@theia/core/shared/react';
import { FileService } from '@theia/filesystem/lib/browser/file-service';
import { ChatService } from '../chat/chat-service';
import { asNotificationText } from '../notification-text';
import { ProjectPaths } from '../project/project-paths';
import { EditorArea } from '../workbench/editor-area';
import { TimelineEntries, TimelineEntry } from './timeline-entries';
import { OpenPath, TimelineRow } from './timeline-row';

/** How many rows are drawn at first, and how many more each click on "earlier" adds. */
const PAGE = 100;

@injectable()
export class AgentTimelineWidget extends ReactWidget {
    static readonly ID = 'zid-timeline';
    static readonly LABEL = nls.localize('zid/timeline/title', 'Agent Timeline');

    @inject(ChatService) protected readonly chat!: ChatService;
    @inject(ProjectPaths) protected readonly paths!: ProjectPaths;
    @inject(EditorArea) protected readonly area!: EditorArea;
    @inject(FileService) protected readonly disk!: FileService;
    @inject(CommandService) protected readonly commands!: CommandService;
    @inject(MessageService) protected readonly messages!: MessageService;

    protected entries = new TimelineEntries();
    /** Counts the chats shown, so that a row's folding does not pass to another chat's row. */
    protected generation = 0;

    @postConstruct()
    protected init(): void {
        this.id = AgentTimelineWidget.ID;
        this.title.label = this.title.caption = AgentTimelineWidget.LABEL;
        this.title.iconClass = codicon('pulse');
        this.title.closable = true;
        this.scrollOptions = undefined;
        this.toDispose.pushAll([
            this.chat.onDidReset(() => this.reload()),
            this.chat.onDidEmit(event => this.entries.add(event) && this.isVisible && this.update())
        ]);
        this.reload();
    }

    protected reload(): void {
        this.entries = new TimelineEntries(this.chat.events);
        this.generation++;
        this.update();
    }

    protected override onAfterShow(message: Message): void {
        super.onAfterShow(message);
        this.update();
    }

    protected override onActivateRequest(message: Message): void {
        super.onActivateRequest(message);
        this.node.tabIndex = -1;
        (this.node.querySelector<HTMLElement>('.zid-timeline') ?? this.node).focus();
    }

    protected readonly openPath: OpenPath = async (path, line) => {
        const uri = this.paths.toUri(path);
        const stat = uri && await this.disk.resolve(uri).catch(() => undefined);
        if (!stat) {
            void this.messages.info(nls.localize('zid/timeline/gone', '{0} does not exist.', asNotificationText(path)));
        } else if (stat.isDirectory) {
            await this.commands.executeCommand('navigator.reveal', stat.resource);
        } else {
            await this.area.open(stat.resource, line, 'activate');
        }
    };

    protected render(): React.ReactNode {
        return <Timeline key={this.generation} entries={this.entries.all} openPath={this.openPath} />;
    }
}

function Timeline({ entries, openPath }: { entries: readonly TimelineEntry[]; openPath: OpenPath }): React.ReactElement {
    const [shown, setShown] = React.useState(PAGE);
    const first = Math.max(0, entries.length - shown);
    return <div className='zid-timeline' role='region' aria-label={AgentTimelineWidget.LABEL} tabIndex={0} data-rows={entries.length}>
        <div>
            {!entries.length && <p>{nls.localize('zid/timeline/empty', 'Each model request and tool call of the chat will appear here.')}</p>}
            {first > 0 && <button className='theia-button secondary' data-action='earlier' onClick={() => setShown(shown + PAGE)}>
                {nls.localize('zid/timeline/earlier', 'Show earlier ({0})', first)}
            </button>}
            <ol>{entries.slice(first).map((entry, index) => <TimelineRow key={first + index} entry={entry} openPath={openPath} />)}</ol>
        </div>
    </div>;
}
