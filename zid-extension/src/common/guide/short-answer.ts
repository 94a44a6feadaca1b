import type { TurnModel, TurnReply } from '../agent/turn-model';
import { alternate, shown, teach } from './examples';

const NOT_SHOWN = 'Not shown';

export const ANSWER_PREFIX = teach(
    `Answer the question from the lines shown, briefly, in the question's language. Say "${NOT_SHOWN}" only if the lines have nothing to do with it.`,
    [
        `${shown('net/pool.py, lines 14-15', 'def connect(host, size=None):', '    size = size or 12')}Question: How big is the pool unless I say?`,
        '12 connections (net/pool.py:15).',
        `${shown('todo.txt, line 90 (the last line)', 'ask about the blue van')}Question: print the last line of todo.txt`,
        '`ask about the blue van`',
        `${shown('main.go, lines 3-4', 'import "os"', 'var verbose = false')}Question: Which database does main.go use?`,
        NOT_SHOWN,
        `${shown('src/auth/hash.ts, line 8', 'export function checkPassword(user, text) {')}Question: Wo wird das Passwort geprüft?`,
        'In `checkPassword`, src/auth/hash.ts:8.',
        `${shown('cart.rs, lines 30-31', 'if items.len() > 40 {', '    return Err(Full);')}Question: When is a cart full?`,
        'With more than 40 items (cart.rs:30).'
    ]
);

/**
 * Asks for a fact from the excerpts. With the tool list in view, a small model calls for those very lines, or protests that it cannot see them.
 * `undefined` if they do not hold it, or the engine refuses: then the model may read further.
 */
export async function askShortAnswer(
    model: TurnModel,
    facts: string,
    question: string,
    show: (text: string) => void
): Promise<TurnReply | undefined> {
    let text = '';
    let held = true;
    const messages = [...ANSWER_PREFIX, ...alternate([`${facts}\nQuestion: ${question}`])];
    const reply = await model.ask({ purpose: 'answer', messages, temperature: 0 }, piece => {
        text = (text + piece).trimStart();
        if (!held || !(NOT_SHOWN.startsWith(text) || text.startsWith(NOT_SHOWN))) {
            show(held ? text : piece);
            held = false;
        }
    });
    if (held && reply.stop.reason === 'end' && text && !text.startsWith(NOT_SHOWN)) {
        show(text);
        held = false;
    }
    return held && reply.stop.reason !== 'cancelled' ? undefined : { ...reply, text: held ? '' : text };
}
