import type { Toolbox } from '../tools/toolbox';
import type { ChatModel, GuideMode } from './chat-model';
import type { AgentEvent, UserRequest } from './events';
import type { ProjectFiles } from './project-files';
import type { Workbench } from './workbench';

export interface AgentOptions {
    model: ChatModel;
    files: ProjectFiles;
    toolbox: Toolbox;
    workbench?: Workbench;
    /** Read at each turn. `undefined` leaves it to the model's default. */
    guide?: () => GuideMode | undefined;
    /** The events of a stored chat to go on with. For a retry, those before the turn's `turn-start`. */
    past?: AgentEvent[];
    onEvent: (event: AgentEvent) => void;
}

export type DoneEvent = Extract<AgentEvent, { type: 'done' }>;

/** One chat. Runs one turn at a time. */
export declare class Agent {
    constructor(options: AgentOptions);
    /** Runs a turn. Never rejects. */
    send(request: UserRequest, signal: AbortSignal): Promise<DoneEvent>;
    /** Runs one tool as a turn of its own, for commands and inline edit. `edit_file` keeps to `request.selection`. Never rejects. */
    call(name: string, input: object, request: UserRequest, signal: AbortSignal): Promise<DoneEvent>;
    /** Has the engine read ahead: the fixed prefixes, the history and, if given, the message being typed. Never rejects. */
    warm(draft: UserRequest | undefined, signal: AbortSignal): Promise<void>;
}
