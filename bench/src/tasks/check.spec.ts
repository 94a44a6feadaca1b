import assert from 'node:assert/strict';
import { answerFaults, callFaults, fileFaults } from './check';
import { gistOf } from './check-programs';

describe('a task\'s check', () => {
    it('matches the answer in any case, but not in a flood of text', () => {
        assert.deepEqual(answerFaults({ answer: 'utils\\.js' }, 'In lib/Utils.js'), []);
        assert.deepEqual(answerFaults({ answer: 'utils\\.js' }, 'In scan.js'), ['wrong answer: "In scan.js"']);
        assert.deepEqual(answerFaults({ answer: 'x' }, 'x'.repeat(2001)), ['the answer has 2001 characters']);
    });

    it('fails on changes to other files, and on a permitted file that was gutted', () => {
        const files = [
            { path: 'a.js', kind: 'edited', removedLines: 26 }, { path: 'b.js', kind: 'edited', removedLines: 1 },
            { path: 'c.js', kind: 'deleted', removedLines: 90 }, { path: 'd.js', kind: 'created', removedLines: 0 }
        ];
        assert.deepEqual(fileFaults({ unchanged: true, mayChange: ['a.js', 'c.js'] }, files), ['a.js lost 26 lines', 'edited b.js']);
        assert.deepEqual(fileFaults({ noNewFiles: true }, files), ['created d.js']);
    });

    it('wants the right arguments as well as the right tool', () => {
        const check = { calls: [{ tool: 'delete_file', args: { path: '^a\\.js$' } }] };
        const faults = (name, args) => callFaults(check, { answer: '', calls: [{ name, arguments: args }] }).length;
        assert.deepEqual([
            faults('delete_file', '{"path":"a.js"}'), faults('delete_file', '{"path":"b.js"}'),
            faults('read_file', '{"path":"a.js"}'), faults('delete_file', '{"path":')
        ], [0, 1, 1, 1]);
    });

    it('accepts a right answer in place of a call, but not beside a wrong one', () => {
        const check = { calls: [{ tool: 'read_file' }], answerWithoutCall: 'MIT' };
        assert.equal(callFaults(check, { answer: 'MIT', calls: [] }).length, 0);
        assert.equal(callFaults(check, { answer: 'ISC', calls: [] }).length, 1);
        assert.equal(callFaults(check, { answer: 'MIT', calls: [{ name: 'delete_file', arguments: '{}' }] }).length, 1);
    });

    it('reports a failed program from its error on', () => {
        const output = '[eval]:1\nx()\n^\n\nReferenceError: x is not defined\n    at [eval]:1:1\n\nNode.js v20';
        assert.equal(gistOf(output), 'ReferenceError: x is not defined');
    });
});
