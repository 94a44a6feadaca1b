import assert from 'node:assert/strict';
import { sandboxedChatOn } from '../../agent/test/chat-on-disk';
import { runStep } from './run-step';

const commandFor = async text => JSON.parse((await runStep({}, { shell: {}, part: { text } }))?.[0].arguments ?? '{}').command;

describe('a request to run a command', () => {
    it('gives the command as it is spelled out', async () => {
        const requests = ['Run npm test.', 'run `a | b` and explain', 'Run git add . and tell me', 'Führe go vet ./... aus', 'run ./x.sh -v, please'];
        assert.deepEqual(await Promise.all(requests.map(commandFor)), ['npm test', 'a | b', 'git add .', 'go vet ./...', './x.sh -v']);
    });

    it('is left to the model where the command is not clear', async () => {
        for (const request of ['Run the tests', 'Do not run npm test', 'Run npm test in the web folder', 'Run git commit -m "a and b"']) {
            assert.equal(await commandFor(request), undefined, request);
        }
    });

    it('asks first, and lets the model speak of the result', async function () {
        this.timeout(30_000);
        const chat = await sandboxedChatOn({ 'a.txt': 'x' }, { sort: ['run'], chat: ['One file.'] }) ?? this.skip();
        assert.equal((await chat.send('Run ls')).text, 'One file.');
        assert.deepEqual(chat.approvals.map(({ tool }) => tool), ['run_shell']);
        assert.match(chat.model.asked('chat')[0].messages.at(-1).content, /a\.txt/);
    });
});
