import { Value } from '@sinclair/typebox/value';
import assert from 'node:assert/strict';
import { toZidTool } from './foreign-tool';

const parameters = { properties: { city: { type: 'string', description: 'Where' }, days: { type: 'integer' } }, required: ['city'] };
const weather = handler => toZidTool({ id: 'mcp_my server_weather', name: 'weather', parameters, handler });
const prepare = (tool, signal = new AbortController().signal) => tool.prepare({ city: 'Łódź' }, { signal });

describe('toZidTool', () => {
    it('keeps the schema, under a name that no tool of zid has', () => {
        const tool = weather(undefined);
        assert.equal(tool.name, 'ext_mcp_my_server_weather');
        assert.deepEqual(JSON.parse(JSON.stringify(tool.input)), { type: 'object', ...parameters });
        assert.deepEqual([{ city: 'Ulm' }, { days: 2 }].map(input => Value.Check(tool.input, input)), [true, false]);
    });

    it('asks, showing the arguments, and calls nothing before that', async () => {
        const inputs = [];
        const call = await prepare(weather(async input => (inputs.push(input), { content: [{ type: 'text', text: 'Rain' }, { type: 'image' }] })));
        assert.ok(call.danger);
        assert.match(call.detail, /Łódź/);
        assert.deepEqual(inputs, []);
        assert.equal(await call.run(), 'Rain\n[image left out]');
        assert.deepEqual(inputs, ['{"city":"Łódź"}']);
    });

    it('fails with the tool, and bounds its output', async () => {
        await assert.rejects((await prepare(weather(async () => ({ content: [{ type: 'error', data: 'No such city' }] })))).run(), /No such city/);
        assert.match(await (await prepare(weather(async () => 'x'.repeat(9000)))).run(), /^x{8000}\n\[1000 more/);
    });

    it('ends on Stop even if the tool does not', async () => {
        const stop = new AbortController();
        let token;
        const running = (await prepare(weather((_, context) => new Promise(() => token = context.cancellationToken)), stop.signal)).run();
        stop.abort();
        await assert.rejects(running, /stopped/);
        assert.ok(token.isCancellationRequested);
    });
});
