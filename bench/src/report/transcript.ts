import { WireMessage } from '../engine/exchange';
import { MeteredTurn } from '../task-runner';

const LONGEST_GRAMMAR = 1500;

/** Every request of these turns as the model saw it. Messages in `known`, such as the fixed prompts, are counted and not repeated. */
export function transcript(turns: MeteredTurn[], known: MeteredTurn[] = []): string {
    const seen = new Set(known.flatMap(turn => turn.exchanges).flatMap(({ request }) => request.messages ?? []).map(show));
    return turns.map(({ prompt, exchanges, calls, outcome, answer, stderr }) => [
        `=== USER: ${prompt}`,
        ...exchanges.flatMap(({ request, reply, cached, read, written }) => {
            const messages = (request.messages ?? [{ role: 'raw', content: request.prompt }]).map(show);
            const firstNew = messages.findIndex((message, index) => !seen.has(message) || index === messages.length - 1);
            messages.forEach(message => seen.add(message));
            return [
                `\n--- request: ${cached} cached, ${read} read, ${written} written; ${request.tools?.length ?? 0} tools, ${firstNew} earlier messages`,
                ...messages.slice(firstNew),
                ...request.grammar ? [`[grammar] ${request.grammar.slice(0, LONGEST_GRAMMAR)}`] : [],
                `[REPLY] ${reply}`
            ];
        }),
        '',
        ...calls.map(call => `=== CALL: ${call.name} ${call.arguments}`),
        `=== ${outcome.toUpperCase()}: ${answer}`,
        stderr && `=== STDERR: ${stderr}`
    ].join('\n')).join('\n');
}

function show({ role, content, tool_calls: calls }: WireMessage): string {
    return `[${role}] ${typeof content === 'string' ? content : JSON.stringify(content ?? '')}${calls ? JSON.stringify(calls) : ''}`;
}
