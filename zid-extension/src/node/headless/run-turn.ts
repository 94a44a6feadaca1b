import { nls } from '@theia/core/lib/common/nls';
import { realpathSync, statSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import type { Agent } from '../../common/agent/agent';
import { ChatRecorder } from '../../common/protocol/chat-recorder';
import { messageOf } from '../../common/tools/tool-error';
import { ChatStore } from '../chats/chat-store';
import { Engine } from '../engine/engine';
import { assembleAgent } from './assemble-agent';
import type { CommandLine } from './command-line';
import { EXIT_CODES, UsageError } from './exit-codes';
import { spelledOut } from './printable';
import { readPrompt } from './read-prompt';
import type { Streams, Terminal } from './terminal';
import { TerminalApprover } from './terminal-approver';
import { TurnPrinter } from './turn-printer';
import { readUserSettings } from './user-settings';

export async function runTurn(commandLine: CommandLine, stdin: Streams['stdin'], terminal: Terminal, signal: AbortSignal): Promise<number> {
    const folder = workspaceFolder(commandLine.workspace);
    const text = await readPrompt(commandLine.words, stdin, signal);
    const recorder = await openChat(folder, commandLine.continue, terminal);
    const { alwaysConfirm, guide, engine: settings } = readUserSettings();
    const printer = new TurnPrinter(terminal);
    const engine = new Engine({ url: commandLine.engineUrl });
    try {
        engine.start(settings);
        const agent = await assembleAgent({
            folder,
            approver: new TerminalApprover(commandLine.approve, terminal),
            alwaysConfirm,
            model: engine,
            guide: () => commandLine.guide ?? guide,
            past: [...recorder.events],
            onEvent: event => {
                recorder.record(event);
                return commandLine.json ? terminal.print(`${spelledOut(JSON.stringify(event))}\n`) : printer.show(event);
            }
        });
        await prepare(engine, agent, terminal, signal);
        const { outcome } = await agent.send({ text, plan: commandLine.plan || undefined }, signal);
        return EXIT_CODES[outcome];
    } finally {
        await Promise.all([recorder.flush(), engine.stop()]);
    }
}

/** An engine of our own starts empty, but takes the fixed prompts from disk once it has read them. */
async function prepare(engine: Engine, agent: Agent, terminal: Terminal, signal: AbortSignal): Promise<void> {
    terminal.status(nls.localize('zid/headless/waiting', 'Waiting for the engine…'));
    // The turn reports a failure.
    await engine.traits(signal).catch(() => undefined);
    if (!engine.attached) {
        terminal.status(nls.localize('zid/headless/warming', 'Preparing the model. This is slow only the first time…'));
        await agent.warm(undefined, signal);
    }
}

function workspaceFolder(given: string): string {
    if (!statSync(given, { throwIfNoEntry: false })?.isDirectory()) {
        throw new UsageError(nls.localize('zid/headless/noFolder', 'The workspace "{0}" is not a folder.', given));
    }
    return realpathSync(given);
}

async function openChat(folder: string, goOn: boolean, terminal: Terminal): Promise<ChatRecorder> {
    const store = new ChatStore();
    const workspace = pathToFileURL(folder).href;
    const stored = goOn ? await store.loadLatest(workspace) : undefined;
    if (goOn && !stored) {
        throw new UsageError(nls.localize('zid/headless/noChat', 'There is no chat to continue in {0}.', folder));
    }
    let warned = false;
    return new ChatRecorder(store, workspace, stored, error => {
        if (!warned) {
            terminal.note(nls.localize('zid/headless/notSaved', 'The chat could not be saved: {0}', messageOf(error)), 'yellow');
        }
        warned = true;
    });
}
