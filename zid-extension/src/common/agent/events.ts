import type { ChatMessage, PromptProgress, Stop, ToolCall, Usage } from './chat-model';
import type { LineRange } from './project-files';

/** What the user sends. */
export interface UserRequest {
    text: string;
    activeFile?: string;
    selection?: LineRange & { path: string };
    /** Have the model write its steps before it acts. */
    plan?: boolean;
}

export interface Excerpt extends LineRange {
    path: string;
    /** Whole lines, joined by `\n`. */
    text: string;
}

export interface ChangeSummary {
    path: string;
    kind: 'created' | 'edited' | 'moved' | 'deleted';
    /** Where a moved file was. */
    from?: string;
    added: number;
    removed: number;
}

export type Outcome = 'answered' | 'cancelled' | 'cut-off' | 'gave-up' | 'failed';

/** Every turn begins with `turn-start` and ends with `done`. All events are plain JSON. */
export type EventBody =
    | { type: 'turn-start'; turnId: string; request: UserRequest }
    | { type: 'excerpts'; excerpts: Excerpt[] }
    /** Something the user should know, which the model does not see. */
    | { type: 'notice'; text: string }
    | { type: 'request-start'; purpose: string }
    | ({ type: 'progress' } & PromptProgress)
    /** A piece of prose for the user. A piece after any other event but `progress` begins a new block. */
    | { type: 'text'; text: string }
    /** The block of `text` in progress turned out to be a tool call, or is being written anew. */
    | { type: 'text-withdrawn' }
    /** A piece of the plan. */
    | { type: 'plan'; text: string }
    | { type: 'request-end'; purpose: string; stop: Stop; usage: Usage; reply: string }
    | { type: 'call-start'; call: ToolCall; source: 'guided' | 'plain' | 'user' }
    | { type: 'approval-asked'; callId: string; title: string; reason: string }
    | { type: 'approval-answered'; callId: string; allowed: boolean }
    | { type: 'call-end'; callId: string; ok: boolean; title: string; output: string; paths: string[]; changes: ChangeSummary[] }
    /** The model's history grew by this message. These events alone bring a stored chat back for the model. */
    | { type: 'message'; message: ChatMessage }
    | {
        type: 'done';
        outcome: Outcome;
        /** The answer, which `text` events have already delivered; for `failed`, the cause, which they have not. */
        text: string;
        /** The net effect of the whole turn. */
        changes: ChangeSummary[];
        contextUsed: number;
        contextSize: number;
    };

/** `time` is in milliseconds since 1970. */
export type AgentEvent = EventBody & { time: number };

export type Emit = (event: EventBody) => void;
