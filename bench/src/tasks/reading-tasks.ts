import { createHash } from 'node:crypto';
import { Task, TINY_PROJECT } from './task';

const SIZES_IN_KB = [4, 8, 16, 28, 40];

/** Asks for the first, middle and last line of generated files. Every line holds a value that cannot be guessed. */
export function readingTasks(): Task[] {
    return SIZES_IN_KB.flatMap(size => {
        const file = `src/routes-${size}.js`;
        const values: string[] = [];
        let text = '';
        while (text.length < size * 1024) {
            values.push(createHash('sha256').update(`${size}/${values.length}`).digest('hex').slice(0, 8));
            text += `router.get('/orders/${values.at(-1)}', (request, response) => response.json(store.find(request.query)));\n`;
        }
        const middle = Math.ceil(values.length / 2);
        const places: [string, string, number][] = [
            ['first', 'the first line', 1], ['middle', `line ${middle}`, middle], ['last', 'the last line', values.length]
        ];
        return places.map(([place, words, line]) => ({
            id: `reading-${size}k-${place}`,
            kind: `${place}-line`,
            ...TINY_PROJECT,
            files: { [file]: text },
            prompt: `What is ${words} of ${file}?`,
            check: { answer: values[line - 1], unchanged: true },
            solution: { answer: text.split('\n')[line - 1] }
        }));
    });
}
