import { once } from 'node:events';
import { mkdir, writeFile } from 'node:fs/promises';
import { connect, createServer } from 'node:net';
import * as path from 'node:path';
import { pipeline } from 'node:stream';
import { outputOf } from '../programs';
import { sandboxed } from '../sandbox';
import { cachedFolder } from '../tasks/packages';
import { collectEvents, Contender, TurnOrder, TurnRecord } from './contender';

const VERSION = '1.11.0';
const NODE = { name: `node-linux-${process.arch}`, version: '22.22.0' };
/** pi takes this much off the window before it sets `max_tokens`, so the window is declared that much larger. */
const MARGIN = 4096;
const REPLY_RESERVE = 768;
/** Inside the sandbox, which has a network of its own. */
const PORT = 8080;

interface PiEvent {
    type: string;
    toolName?: string;
    args?: object;
    message?: { role: string; stopReason?: string; errorMessage?: string; content: { text?: string }[] };
}

/** The pi coding agent. It runs shell commands unasked, so it gets a sandbox whose only way out leads to the engine. */
export async function pi(contextSize: number): Promise<Contender> {
    const installed = await cachedFolder(`pi-${VERSION}-node-${NODE.version}`, folder => outputOf('npm', [
        'install', '--prefix', folder, '--ignore-scripts', '--no-audit', '--no-fund',
        `@earendil-works/pi-coding-agent@${VERSION}`, `${NODE.name}@${NODE.version}`
    ], { cwd: folder }));
    const turn = (order: TurnOrder): Promise<TurnRecord> => runTurn(path.join(installed, 'node_modules'), contextSize, order);
    return {
        name: `pi ${VERSION}`,
        turn,
        async warmUp(order) {
            const { outcome, answer, stderr } = await turn({ ...order, prompt: 'Hello! Answer with one word.', continues: false });
            if (outcome === 'crashed' || outcome === 'failed') {
                throw new Error(`pi ${outcome}: ${answer}\n${stderr}`);
            }
        }
    };
}

async function runTurn(modules: string, contextSize: number, { prompt, continues, workspace, engineUrl, signal }: TurnOrder): Promise<TurnRecord> {
    const { folder, home } = workspace;
    await configure(home, contextSize);
    const socket = path.join(home, 'engine.sock');
    const bridge = createServer(client => pipeline(client, connect(Number(new URL(engineUrl).port), '127.0.0.1'), client, () => undefined));
    await once(bridge.listen(socket), 'listening');
    try {
        const relay = path.join(__dirname, 'relay.cjs');
        const command = sandboxed([
            path.join(modules, NODE.name, 'bin', 'node'), relay, socket, String(PORT),
            path.join(modules, '@earendil-works/pi-coding-agent/dist/bundle/cli.js'),
            '--offline', '--mode', 'json', '--provider', 'local', '--model', 'model', ...continues ? ['--continue'] : [], prompt
        // Its system prompt names the working folder, which must be the same each time for the engine's cache to hold.
        ], { folder, shownAs: '/project', home, readable: [modules, relay], env: { PI_OFFLINE: '1' } });
        const { events, timedOut, ...run } =
            await collectEvents<PiEvent>(['bwrap', ...command], process.env, signal, event => event.type === 'message_update');
        const last = events.findLast(event => event.type === 'message_end' && event.message?.role === 'assistant')?.message;
        return {
            ...run,
            events,
            answer: last?.errorMessage ?? last?.content.map(part => part.text ?? '').join('') ?? '',
            outcome: timedOut ? 'timed-out' : outcomeOf(last),
            calls: events.filter(event => event.type === 'tool_execution_start')
                .map(event => ({ name: event.toolName ?? '', arguments: JSON.stringify(event.args) }))
        };
    } finally {
        bridge.close();
    }
}

function outcomeOf(last: PiEvent['message']): string {
    return last ? { error: 'failed', length: 'cut-off' }[last.stopReason ?? ''] ?? 'answered' : 'crashed';
}

async function configure(home: string, contextSize: number): Promise<void> {
    const folder = path.join(home, '.pi', 'agent');
    const model = { id: 'model', contextWindow: contextSize + MARGIN, maxTokens: contextSize };
    const local = { baseUrl: `http://127.0.0.1:${PORT}/v1`, api: 'openai-completions', apiKey: 'none', models: [model] };
    const settings = { httpIdleTimeoutMs: 0, compaction: { reserveTokens: REPLY_RESERVE + MARGIN, keepRecentTokens: contextSize / 4 } };
    await mkdir(folder, { recursive: true });
    await writeFile(path.join(folder, 'models.json'), JSON.stringify({ providers: { local } }));
    await writeFile(path.join(folder, 'settings.json'), JSON.stringify(settings));
}
