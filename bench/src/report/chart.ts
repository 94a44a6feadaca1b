import { describeIdentity } from '../engine/identity';
import { RunResult, setsOf } from './result';
import { summarize, Summary } from './summary';
import { figure } from './tables';

const LABEL_WIDTH = 200;
const BAR_WIDTH = 200;
const PANEL_WIDTH = 280;
const ROW_HEIGHT = 28;
const TOP = 36;
const NOTE_HEIGHT = 16;
const STYLE = `
text { font: 13px system-ui, sans-serif; fill: #1f2328 } .title { font-weight: 600 } .note { font-size: 10px; fill: #59636e }
.paper { fill: #ffffff } .bar { fill: #8c959f } .first { fill: #0969da }
@media (prefers-color-scheme: dark) { text { fill: #e6edf3 } .note { fill: #9198a1 } .paper { fill: #0d1117 } .first { fill: #4493f8 } }`;

interface Row {
    label: string;
    summary: Summary;
    /** Whether it belongs to the first run's agent. */
    first: boolean;
}

/** Tasks solved and time taken, as an SVG with one row for each run and set. Its notes name every engine that the runs used. */
export function chart(runs: RunResult[]): string {
    const rows = runs.flatMap(({ agent, tasks }) => setsOf(tasks).map((set): Row =>
        ({ label: `${agent}, ${set}`, summary: summarize(tasks.filter(task => task.set === set)), first: agent === runs[0].agent })));
    const slowest = Math.max(...rows.map(row => perTask(row.summary)));
    const engines = [...new Set(runs.map(run => describeIdentity(run.identity)))];
    const notes = [
        ...engines.length > 1 ? ['These runs used different engines, models or devices.'] : [],
        ...engines.flatMap(engine => engine.split(/; (?=model|device)/)),
        `repeats: ${[...new Set(runs.map(run => run.repeats))].join(', ')}`
    ];
    const bottom = TOP + rows.length * ROW_HEIGHT + NOTE_HEIGHT;
    const [width, height] = [LABEL_WIDTH + 2 * PANEL_WIDTH, bottom + notes.length * NOTE_HEIGHT];
    return [
        `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img">`,
        `<title>Tasks solved and laptop seconds</title><style>${STYLE}</style><rect class="paper" width="100%" height="100%"/>`,
        text(LABEL_WIDTH, 22, 'Tasks solved', 'title'),
        text(LABEL_WIDTH + PANEL_WIDTH, 22, 'Laptop seconds a task', 'title'),
        ...rows.flatMap((row, index) => {
            const { solved, tasks } = row.summary;
            const y = TOP + index * ROW_HEIGHT;
            return [
                text(10, y + 14, row.label, 'label'),
                bar(LABEL_WIDTH, y, solved / tasks, `${Number(solved.toFixed(1))} of ${tasks}`, row),
                bar(LABEL_WIDTH + PANEL_WIDTH, y, perTask(row.summary) / slowest || 0, figure(perTask(row.summary)), row)
            ];
        }),
        ...notes.map((note, index) => text(10, bottom + index * NOTE_HEIGHT, note, 'note')),
        '</svg>\n'
    ].join('\n');
}

function perTask({ laptopSeconds, tasks }: Summary): number {
    return laptopSeconds / tasks;
}

function bar(x: number, y: number, share: number, caption: string, { first }: Row): string {
    const width = Math.round(share * BAR_WIDTH);
    return `<rect class="${first ? 'first' : 'bar'}" x="${x}" y="${y}" width="${width}" height="18" rx="2"/>` +
        text(x + width + 6, y + 14, caption, 'value');
}

function text(x: number, y: number, content: string, kind: string): string {
    return `<text class="${kind}" x="${x}" y="${y}">${content.replace(/[&<>]/g, character => `&#${character.charCodeAt(0)};`)}</text>`;
}
