import assert from 'node:assert/strict';
import { Guide } from '../guide';
import { editorStep } from './editor-step';

const PATHS = ['src/cart.js', 'notes line 2'];
const COMMANDS = { explorer: 'Hide Explorer', minimap: 'Show Minimap' };

async function step(text, replies, more = {}) {
    const asked = [];
    const calls = await editorStep({ kind: 'ide', targets: [], isSure: true }, {
        turn: { request: { text } },
        briefing: {},
        carriedOut: [],
        workbench: {
            viewCommandNamed: words => words === 'show minimap' ? { label: 'Show Minimap' } : undefined,
            findCommands: async words => Object.entries(COMMANDS).filter(([word]) => words.includes(word)).map(([id, label]) => ({ id, label }))
        },
        files: {
            locate: async path => ({ path, kind: PATHS.includes(path) ? 'file' : path === 'src/lib' ? 'folder' : 'missing' }),
            findFiles: async ({ containing }) => ({ paths: PATHS.filter(path => containing.some(part => path.includes(part))) })
        },
        model: {
            async ask(request) {
                const reply = replies[asked.push(request) - 1];
                return { stop: { reason: 'end' }, ...typeof reply === 'string' ? { text: reply } : reply };
            }
        },
        ...more
    });
    return { grammars: asked.map(({ grammar }) => grammar), calls: calls?.map(call => [call.name, JSON.parse(call.arguments)]) };
}

describe('editorStep', () => {
    it('offers the commands that fit, and always none', async () => {
        const { grammars, calls } = await step('no more explorer', ['run Hide Explorer']);
        assert.match(grammars[0], /^root ::= "run" " " \("Hide Explorer"\) \|.*\| "none"$/m);
        assert.doesNotMatch(grammars[0], /"open"|"folder"/);
        assert.deepEqual(calls, [['command', { name: 'Hide Explorer' }]]);
    });

    it('does not ask the model about a view command that is named in full', async () => {
        assert.deepEqual(await step('show minimap', []), { grammars: [], calls: [['command', { name: 'Show Minimap' }]] });
    });

    it('searches once more with the words of the model', async () => {
        const { grammars, calls } = await step('affiche la carte', ['search show minimap', 'run Show Minimap']);
        assert.doesNotMatch(grammars[0], /"run"/);
        assert.doesNotMatch(grammars[1], /"search"/);
        assert.deepEqual(calls, [['command', { name: 'Show Minimap' }]]);
    });

    it('opens only files that exist, at lines that the user gave', async () => {
        const { grammars, calls } = await step('cart at 12, not gone.js', ['open src/cart.js line 12']);
        assert.ok(grammars[0].includes('"open" " " ("src/cart.js") (" line " ("12"))?'));
        assert.deepEqual(calls, [['open_file', { path: 'src/cart.js', line: 12 }]]);
    });

    it('takes "it" for the file just written, or the one of the turn before', async () => {
        const written = { name: 'write_file', arguments: '{"path":"src/cart.js"}' };
        for (const more of [{ carriedOut: [written] }, { briefing: { earlier: 'What is in cart.js?' } }]) {
            assert.ok((await step('show it', ['none'], more)).grammars[0].includes('"open" " " ("src/cart.js")'));
        }
    });

    it('yields the other tools', async () => {
        assert.deepEqual((await step('mark "a + b"', ['find a + b'])).calls, [['find_in_editor', { query: 'a + b' }]]);
        assert.deepEqual((await step('Taste zum Sichern?', ['key save'])).calls, [['list_shortcuts', { filter: 'save' }]]);
        assert.deepEqual((await step('work in src/lib', ['folder src/lib'])).calls, [['open_folder', { path: 'src/lib' }]]);
    });

    it('leaves the turn to a plain round at none, in doubt, after a failure and without an IDE', async () => {
        const doubt = { text: 'run Hide Explorer', tokens: [{ likeliest: [{ text: 'run', probability: 0.4 }, { text: 'none', probability: 0.4 }] }] };
        for (const reply of ['none', doubt, { text: 'run Hide', stop: { reason: 'length' } }]) {
            assert.equal((await step('explorer', [reply])).calls, undefined);
        }
        assert.deepEqual(await step('explorer', [], { workbench: undefined }), { grammars: [], calls: undefined });
    });
});

describe('the way to the editor step', () => {
    async function firstStep(namesCommand, sorted) {
        const purposes = [];
        const ask = async ({ purpose }) => {
            purposes.push(purpose);
            return { stop: { reason: 'end' }, ...purpose === 'sort' ? sorted : { text: 'run Hide Explorer' } };
        };
        const { type } = await new Guide({
            turn: { request: { text: 'hide the explorer' } },
            model: { ask },
            briefing: { namedFiles: async () => [] },
            files: { findFiles: async () => ({ paths: [] }) },
            workbench: { namesCommand: () => namesCommand, viewCommandNamed() { }, findCommands: async () => [{ label: 'Hide Explorer' }] }
        }).next();
        return [...purposes, type];
    }

    it('needs no sorting for a request that plainly names a command', async () => {
        assert.deepEqual(await firstStep(true), ['editor', 'calls']);
    });

    it('is open to a request that the sorter only leans to take for the editor', async () => {
        const tokens = [{ likeliest: [{ text: 'ide', probability: 0.2 }, { text: 'run', probability: 0.19 }] }];
        assert.deepEqual(await firstStep(false, { text: 'ide', tokens }), ['sort', 'editor', 'calls']);
    });
});
