import { Exchange, WireMessage } from '../engine/exchange';
import { MeteredTurn } from '../task-runner';

const LONGEST_GRAMMAR = 1500;

/** Requests as the model saw them, for reading. The fixed prompts, and messages that a task has sent before, are counted and not repeated. */
export class Transcript {
    private fixed = '';

    ofFixedPrompts(exchanges: Exchange[]): string {
        this.fixed = describe(exchanges, () => false);
        return this.fixed;
    }

    ofRequests(exchanges: Exchange[], seen: Set<string> = new Set()): string {
        return describe(exchanges, message => {
            const known = seen.has(message) || this.fixed.includes(message.replace(/^\[\w+\] /, ''));
            seen.add(message);
            return known;
        });
    }

    ofTurns(turns: MeteredTurn[]): string {
        const seen = new Set<string>();
        return turns.map(({ prompt, exchanges, calls, outcome, answer, stderr }) => [
            `=== USER: ${prompt}`,
            this.ofRequests(exchanges, seen),
            ...calls.map(call => `=== CALL: ${call.name} ${call.arguments}`),
            `=== ${outcome.toUpperCase()}: ${answer}`,
            stderr && `=== STDERR: ${stderr}`
        ].join('\n')).join('\n');
    }
}

function describe(exchanges: Exchange[], isKnown: (message: string) => boolean): string {
    return exchanges.map(({ request, reply, cached, read, written }) => {
        const messages = (request.messages ?? [{ role: 'raw', content: request.prompt }]).map(show);
        const known = [...messages.map(isKnown).slice(0, -1), false].indexOf(false);
        return [
            `--- request: ${cached} cached, ${read} read, ${written} written; ${request.tools?.length ?? 0} tools, ${known} known messages`,
            ...messages.slice(known),
            ...request.grammar ? [`[grammar] ${request.grammar.slice(0, LONGEST_GRAMMAR)}`] : [],
            `[REPLY] ${reply}\n`
        ].join('\n');
    }).join('\n');
}

function show({ role, content, tool_calls: calls }: WireMessage): string {
    return `[${role}] ${typeof content === 'string' ? content : JSON.stringify(content ?? '')}${calls ? JSON.stringify(calls) : ''}`;
}
